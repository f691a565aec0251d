// Updates the controls and read-outs to match the viewer's state.
import { element, setText } from "./elements.js";
import { setIcon } from "./icons.js";
import { grouped, shortened } from "./numbers.js";

/** @typedef {import("./app.js").App} App */

// Up to 2^5 generations a second, every generation gets a frame.
const FULL_FRAME_RATE = 5;
// Numbers up to 2^128 are shown in full.
const MOST_DIGITS = 39;

/**
 * @param {App} app
 * @param {string} action
 */
const buttonFor = (app, action) => app.find(`[data-do="${action}"]`);

/** @param {import("./protocol.js").Status} status */
function paceOf({ speed, doubling }) {
  const power = speed - FULL_FRAME_RATE;
  if (doubling) {
    return `doubling, 2^${Math.max(power, 0)}`;
  }
  return power <= 0 ? `${2 ** speed} a second` : `${power <= 10 ? grouped(2 ** power) : `2^${power}`} a frame`;
}

/** @param {App} app */
function placeOf({ camera, cursor, pointer }) {
  const power = -camera.zoom;
  const cells = power < 20 ? Number((2 ** power).toPrecision(3)).toLocaleString("en-US") : `2^${Math.round(power)}`;
  const scale = power <= 0 ? `${Number(camera.cellPixels.toFixed(1))}:1` : `1:${cells}`;
  const cell = cursor || (pointer && camera.cellAt(pointer));
  return cell ? `x ${shortened(cell.x)}   y ${shortened(cell.y)}     ${scale}` : scale;
}

/** @param {App} app */
function showButtons(app) {
  const { status } = app;
  const pressed = { follow: app.follows === "all", lesson: app.isLessonOn, chart: !app.part("chart").hidden };
  for (const [action, isPressed] of Object.entries(pressed)) {
    buttonFor(app, action).setAttribute("aria-pressed", String(isPressed));
  }
  for (const tool of ["hand", "pen", "eraser", "marquee"]) {
    buttonFor(app, tool).setAttribute("aria-pressed", String(app.tool === tool));
  }
  // The buttons only look disabled. The attribute `disabled` would take the keyboard's focus away.
  const enabled = { undo: status.canUndo, redo: status.canRedo, back: status.canStepBack };
  for (const [action, isEnabled] of Object.entries(enabled)) {
    buttonFor(app, action).setAttribute("aria-disabled", String(!isEnabled));
  }
  const play = buttonFor(app, "play");
  const label = status.playing || status.slow ? "Pause" : "Play";
  if (play.getAttribute("aria-label") !== label) {
    play.setAttribute("aria-label", label);
    play.title = `${label} (Space)`;
    setIcon(play, label.toLowerCase());
  }
}

/** @param {App} app */
export function showStatus(app) {
  const { status, selection } = app;
  showButtons(app);
  app.part("title").classList.toggle("edited", status.edited);
  for (const name of /** @type {const} */ (["generation", "population"])) {
    setText(app.part(name), shortened(status[name], MOST_DIGITS));
    app.part(name).classList.toggle("long", status[name].length > 12);
  }
  const slider = /** @type {HTMLInputElement} */ (app.part("speed"));
  if (!slider.matches(":active")) {
    const top = Number(slider.max);
    slider.valueAsNumber = status.doubling ? top : Math.min(status.speed, top - 1);
  }
  slider.setAttribute("aria-valuetext", paceOf(status));
  setText(app.part("pace"), paceOf(status));
  setText(app.part("working"), status.slow || status.querying ? "Working…" : "");
  setText(app.part("place"), placeOf(app));
  setText(app.part("selectionSize"), selection ? `${shortened(selection.width)} × ${shortened(selection.height)}` : "");
  const { legend } = app.about;
  setText(app.part("legendNote"), legend && app.frame && app.frame.isLesson ? legend[0] : "Zoom in to see this.");
  app.part("selection").hidden = !status.selection;
  app.part("legend").hidden = !app.isLessonOn;
  app.part("hint").hidden = status.population !== "0" || status.canUndo || app.tool !== "hand";
  app.part("penState").hidden = app.about.stateNames.length <= 2 || app.tool !== "pen";
  app.part("swatch").style.background = `rgb(${app.palette.states[app.penState].join()})`;
  app.part("board").classList.toggle("drawing", app.tool !== "hand");
}

/** @param {App} app */
export function showAbout(app) {
  const { name, rule, grid, stateNames, legend } = app.about;
  setText(app.part("title"), name || "Untitled");
  setText(app.part("rule"), rule + grid);
  app.isLessonOn = app.isLessonOn && legend !== null;
  for (const line of /** @type {NodeListOf<HTMLElement>} */ (app.root.querySelectorAll("[data-fate]"))) {
    const text = legend ? legend[Number(line.dataset.fate)] : "";
    line.hidden = text === "";
    line.replaceChildren(line.children[0], text);
  }
  app.penState = Math.min(app.penState, stateNames.length - 1);
  const states = /** @type {HTMLSelectElement} */ (app.part("states"));
  states.replaceChildren(
    ...stateNames.map((text, state) => element("option", [`State ${state}${text && `: ${text}`}`])).slice(1),
  );
  states.selectedIndex = app.penState - 1;
}
