// The keyboard: shortcuts, a cursor for drawing and selecting, and the help that lists them.
import { actions, groups } from "./actions.js";
import { element } from "./elements.js";
import { pasteText } from "./files.js";
import { hideMessages } from "./panel.js";
import { boundsBetween } from "./pointer.js";

/** @typedef {import("./app.js").App} App */
/** @typedef {import("./protocol.js").Cell} Cell */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PAN_PIXELS = 48;

/** @type {Record<string, [string, string][]>} */
const CURSOR_HELP = {
  Looking: [["Move about", "Arrows"]],
  Drawing: [["With a tool, move the cursor", "Arrows"], ["Flip the cell there", "Enter"]],
  Selection: [["Select from the cursor", "Shift+Arrows"], ["Move the cells", "Ctrl+Arrows"], ["Done", "Enter"]],
};

/**
 * The key's name, as the table of actions spells it. Cmd counts as Ctrl.
 * @param {KeyboardEvent} event
 */
function nameOf({ key, ctrlKey, metaKey, shiftKey, altKey }) {
  const name = key === " " ? "Space" : key.replace(/^.$/, (letter) => letter.toUpperCase());
  // On some keyboards a bracket is typed with AltGr, which the browser reports as Ctrl and Alt.
  if (altKey) {
    return /^[^\p{L}\p{N}]$/u.test(key) ? name : "";
  }
  return ctrlKey || metaKey ? `Ctrl+${shiftKey ? "Shift+" : ""}${name}` : name;
}

class Cursor {
  /** @param {App} app */
  constructor(app) {
    this.app = app;
    /** @type {?Cell} Where a selection with Shift began. */
    this.anchor = null;
  }

  get cell() {
    return this.app.cursor || this.app.camera.cellAt(this.app.camera.middle);
  }

  /**
   * @param {[number, number]} direction
   * @param {KeyboardEvent} event
   */
  move([east, south], { shiftKey, ctrlKey, metaKey }) {
    const { app, cell } = this;
    // When the view is zoomed out, one press moves by a whole sample.
    const [x, y] = [east, south].map((step) => BigInt(step) << BigInt(app.camera.zoomOut));
    app.follows = "nothing";
    if (ctrlKey || metaKey) {
      app.send({ do: "move", x, y });
    } else if (app.tool === "hand" && !shiftKey) {
      app.camera.pan(east * PAN_PIXELS, south * PAN_PIXELS);
    } else {
      this.anchor = shiftKey ? (app.cursor && this.anchor) || cell : null;
      app.cursor = { x: cell.x + x, y: cell.y + y };
      app.camera.keepNear({ ...app.cursor, width: 1n, height: 1n }, 0.4);
      if (this.anchor) {
        app.tool = "marquee";
        app.send({ do: "select", ...boundsBetween(this.anchor, app.cursor) });
      }
    }
  }

  flip() {
    const { app } = this;
    // After a paste, Enter is meant to put the cells down.
    if (app.selection) {
      app.send({ do: "deselect" });
      return;
    }
    app.cursor = this.cell;
    app.send({ do: "draw", ...app.cursor, state: app.tool === "eraser" ? 0 : app.penState });
  }
}

/**
 * Whether the control that has the focus needs this key, which is then not a shortcut.
 * @param {KeyboardEvent} event
 */
function isForControl({ target, key }) {
  const control = /** @type {Element} */ (target);
  if (control.closest("dialog") || control.matches("select, input:not([type=range])")) {
    return true;
  }
  const movesIt = control.matches("input, .panel > div") && /^(Arrow|Page|Home|End)/.test(key);
  return movesIt || (control.matches("button") && (key === " " || key === "Enter"));
}

/**
 * @param {App} app
 * @param {Cursor} cursor
 * @param {KeyboardEvent} event
 * @returns {?(() => unknown)}
 */
function effectOf(app, cursor, event) {
  const name = nameOf(event);
  const action = Object.values(actions).find(([, keys]) => keys.includes(name));
  // Ctrl+V is left to the browser, whose paste event gives the clipboard without a permission.
  // Ctrl+C is left to the browser if the user has selected text.
  if (action === actions.paste || (action === actions.copy && String(getSelection()) !== "")) {
    return null;
  }
  if (event.key in ARROWS && !event.altKey) {
    return () => cursor.move(ARROWS[event.key], event);
  }
  if (name === "Enter") {
    return () => cursor.flip();
  }
  return action ? () => action[2](app) : null;
}

/** @param {App} app */
function fillHelp(app) {
  for (const [title, group] of Object.entries(groups)) {
    const listed = Object.values(group).flatMap(([label, keys]) => keys.slice(0, 1).map((key) => [label, key]));
    const rows = [...listed, ...(CURSOR_HELP[title] || [])]
      .map(([label, key]) => element("p", [label, element("kbd", [key])]));
    app.part("keys").append(element("section", [element("h3", [title]), ...rows]));
  }
}

/**
 * @param {App} app
 * @param {HTMLElement} scope The viewer takes keys and pastes while the focus is in this element.
 * @param {AbortSignal} [signal] Says when the viewer has gone.
 */
export function attachKeys(app, scope, signal) {
  const cursor = new Cursor(app);
  fillHelp(app);
  scope.addEventListener("keydown", (event) => {
    const effect = isForControl(event) ? null : effectOf(app, cursor, event);
    if (effect || isForControl(event)) {
      event.stopPropagation();
    }
    if (effect) {
      event.preventDefault();
      hideMessages(app);
      effect();
      app.schedule();
    }
  });
  // The browser sends a paste event to the text selection, which may be outside `scope`.
  document.addEventListener("paste", (event) => {
    const focus = /** @type {Document | ShadowRoot} */ (scope.getRootNode()).activeElement;
    if (event.clipboardData && focus && scope.contains(focus) && !focus.closest("dialog, form")) {
      event.preventDefault();
      event.stopPropagation();
      pasteText(app, event.clipboardData.getData("text/plain"));
    }
  }, { capture: true, signal });
}
