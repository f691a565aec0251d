// What the lesson's live boards are made of.
import { element } from "../viewer/page/elements.js";

/** @param {string} label @param {() => void} action */
export function button(label, action) {
  return Object.assign(element("button", [label]), { type: "button", onclick: action });
}

/** @param {number[][]} cells */
export const cellsText = (cells) => cells.map((cell) => `(${cell.join(",\u00a0")})`).join(" ");

/**
 * A grid with its caption.
 * @template {HTMLElement} Cell
 * @param {string} caption
 * @param {number} rows
 * @param {number} columns
 * @param {(row: number, column: number) => Cell} makeCell
 */
export function grid(caption, rows, columns, makeCell) {
  const cells = Array.from({ length: rows }, (_, row) => Array.from({ length: columns }, (_, at) => makeCell(row, at)));
  const box = element("div", cells.flat(), "grid");
  box.style.setProperty("--columns", String(columns));
  const figure = element("figure", [element("figcaption", [caption]), box]);
  figure.setAttribute("aria-label", caption);
  /** @param {(cell: Cell, row: number, column: number) => void} paintCell */
  const paint = (paintCell) => cells.forEach((line, row) => line.forEach((cell, at) => paintCell(cell, row, at)));
  return { figure, paint };
}

/** @param {HTMLElement} target @param {Record<string, boolean>} classes */
export function setClasses(target, classes) {
  target.className = Object.keys(classes).filter((name) => classes[name]).join(" ");
}

/**
 * A button that calls `advance` again and again, until that returns false.
 * @param {() => boolean} advance
 * @param {number} milliseconds
 */
export function player(advance, milliseconds) {
  let timer = 0;
  const pause = () => {
    clearInterval(timer);
    timer = 0;
    control.textContent = "Play";
  };
  const tick = () => advance() || pause();
  const control = button("Play", () => {
    if (timer) {
      pause();
    } else {
      control.textContent = "Pause";
      timer = setInterval(tick, milliseconds);
      tick();
    }
  });
  return { control, pause };
}

/** @param {string} name @param {HTMLElement[]} figures @param {HTMLElement[]} controls */
export function panel(name, figures, controls) {
  const note = element("p", [], "note");
  note.setAttribute("role", "status");
  const section = element("section", [element("div", figures, "boards"), element("div", controls, "controls"), note]);
  section.setAttribute("aria-label", name);
  return { section, note };
}
