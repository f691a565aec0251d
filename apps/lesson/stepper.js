// One method, cell by cell, on a board that the reader can change.
import { element } from "../viewer/page/elements.js";
import { nextBoard } from "./methods.js";
import { button, cellsText, grid, panel, player, setClasses } from "./parts.js";

/** @typedef {import("./methods.js").Frame} Frame */

// Time to read the sentence about a cell.
const FRAME_MILLISECONDS = 1400;

/** @param {import("./methods.js").Method} method @param {number[][]} start @returns {Frame[]} */
function framesOf(method, start) {
  const board = start.map((cells) => [...cells]);
  const frames = [{ ...method.start, board: start, note: "Press Next cell to begin, or click cells to change them." }];
  for (const frame of method.steps(board)) {
    frames.push(JSON.parse(JSON.stringify(frame)));
  }
  const right = nextBoard(start).flat();
  const wrong = board.flat().filter((value, index) => value !== right[index]).length;
  const note = wrong ? `Done. ${wrong} ${wrong === 1 ? "cell is" : "cells are"} wrong.` : "Done. Every cell is right.";
  const { counts, changes } = frames[frames.length - 1];
  return [...frames, { board, counts, changes, note }];
}

/** @param {import("./methods.js").Method} method */
export function stepper(method) {
  const start = [[0, 1, 0], [0, 0, 1], [1, 1, 1], [0, 0, 0]];
  const [rows, columns] = [start.length, start[0].length];
  let frames = framesOf(method, start);
  let shown = 0;

  const board = grid("The board", rows, columns, (row, column) => button("", () => {
    start[row][column] ^= 1;
    frames = framesOf(method, start);
    jump(0);
  }));
  const counts = grid("The counts", rows, columns, () => element("span"));
  const changes = element("p", [], "list");
  const answer = grid("The right answer", rows, columns, () => element("span"));
  const play = player(() => {
    show((shown + 1) % frames.length);
    return shown < frames.length - 1;
  }, FRAME_MILLISECONDS);
  const { section, note } = panel(method.name, [
    board.figure,
    ...frames[0].counts ? [counts.figure] : [],
    ...frames[0].changes ? [element("figure", [element("figcaption", ["The list"]), changes])] : [],
    answer.figure,
  ], [
    button("Back", () => jump(shown - 1)),
    Object.assign(button("Next cell", () => jump(shown + 1)), { className: "main" }),
    play.control,
    button("Finish", () => jump(frames.length)),
    button("Reset", () => jump(0)),
  ]);

  /** @param {number} index */
  function jump(index) {
    play.pause();
    show(Math.max(0, Math.min(index, frames.length - 1)));
  }

  /** @param {number} index */
  function show(index) {
    shown = index;
    const frame = frames[index];
    const right = nextBoard(start);
    const last = frames[frames.length - 1].board;
    /** @param {(number[] | undefined)[]} cells @param {number} row @param {number} column */
    const has = (cells, row, column) => cells.some((cell) => String(cell) === String([row, column]));
    const visited = frames.slice(0, index + 1).map((each) => each.cell);
    board.paint((cell, row, column) => {
      const value = frame.board[row][column];
      const isWrong = has(visited, row, column) && last[row][column] !== right[row][column];
      cell.replaceChildren(String(value), element("small", [method.captions ? method.captions[value] : ""]));
      cell.setAttribute("aria-label", `Row ${row}, column ${column}: ${value}${isWrong ? ", wrong" : ""}`);
      setClasses(cell, {
        [`value-${value}`]: true,
        current: has([frame.cell], row, column),
        counted: has(frame.counted || [], row, column),
        wrong: isWrong,
      });
    });
    counts.paint((cell, row, column) => {
      const count = frame.counts && frame.counts.length ? frame.counts[row][column] : null;
      cell.textContent = count === null ? "" : String(count);
      setClasses(cell, { current: has([frame.cell], row, column) });
    });
    answer.paint((cell, row, column) => {
      cell.textContent = String(right[row][column]);
      cell.className = `value-${right[row][column]}`;
    });
    changes.textContent = cellsText(frame.changes || []).replace(/ /g, "\n") || "empty";
    note.textContent = frame.note;
  }

  show(0);
  return section;
}
