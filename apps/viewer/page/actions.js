// Everything that a button or a key can do. The buttons' names, the keys and the help all come from
// the table in this file.
import { LEAST_LESSON_CELL } from "./app.js";
import { askForRule, askToSave, closeDialogs, showDialog } from "./dialogs.js";
import { element } from "./elements.js";
import { copy, paste } from "./files.js";
import { showComments, showMessage, showPanel } from "./panel.js";

/** @typedef {import("./app.js").App} App */
/** @typedef {[label: string, keys: string[], run: (app: App) => unknown]} Action */

/** @param {import("./protocol.js").Request} request */
const sends = (request) => (/** @type {App} */ app) => app.send(request);

/** @param {import("./app.js").Tool} tool */
const picks = (tool) => (/** @type {App} */ app) =>
  Object.assign(app, { tool, cursor: tool === "hand" ? null : app.cursor });

/** @param {number} change */
const zooms = (change) => (/** @type {App} */ app) => app.camera.glideBy(change, app.camera.middle);

/**
 * The slider's last notch makes the speed keep doubling, from one generation a frame.
 * @param {App} app
 * @param {number} notch
 */
export function setSpeed(app, notch) {
  const doubling = notch >= Number(/** @type {HTMLInputElement} */ (app.part("speed")).max);
  return app.send({ do: "speed", speed: doubling ? 5 : notch, doubling });
}

/** @param {number} change */
const speeds = (change) => (/** @type {App} */ app) => app.send({ do: "speed", change, doubling: false });

/**
 * @param {App} app
 * @param {"identify" | "find"} question
 */
async function startQuery(app, question) {
  showPanel(app, question === "find" ? "Searching" : "Identifying", [element("p", ["This may take some seconds."])]);
  if (!(await app.send({ do: question }))) {
    app.part("panel").hidden = true;
  }
}

/** @param {App} app */
function closePanel(app) {
  app.part("panel").hidden = true;
  app.matches = [];
  app.part("board").focus();
  return app.status.querying && app.send({ do: "cancel" });
}

/**
 * Does the first of these that applies: close the panel, stop a slow step, deselect, pick the hand.
 * @param {App} app
 */
function escape(app) {
  if (!app.part("panel").hidden) {
    return closePanel(app);
  }
  if (app.status.slow) {
    return app.send({ do: "pause" });
  }
  return app.selection ? app.send({ do: "deselect" }) : picks("hand")(app);
}

/** @param {App} app */
function toggleLesson(app) {
  const { camera } = app;
  app.isLessonOn = !app.isLessonOn && app.about.legend !== null;
  if (!app.about.legend) {
    showMessage(app, "error", "the lesson is for rules with two states, eight neighbours or fewer, and no B0");
  } else if (app.isLessonOn && camera.cellPixels < 2 * LEAST_LESSON_CELL) {
    camera.glideBy(Math.log2(2 * LEAST_LESSON_CELL) - camera.zoom, camera.middle);
  }
}

/** @param {App} app */
function toggleFollowing(app) {
  app.follows = app.follows === "all" ? "nothing" : "all";
  if (app.follows === "all" && app.status.bounds) {
    app.fit();
  }
}

/** @param {App} app */
function selectAll(app) {
  app.tool = "marquee";
  return app.status.bounds && app.send({ do: "select", ...app.status.bounds });
}

/** @param {App} app */
function toggleTheme(app) {
  app.root.classList.toggle("light");
  app.repaint();
}

/** @param {App} app */
function toggleFullScreen({ root }) {
  return root.matches(":fullscreen") ? document.exitFullscreen() : root.requestFullscreen();
}

/** @type {Record<string, Record<string, Action>>} */
export const groups = {
  Running: {
    play: ["Play", ["Space"], (app) => app.send({ do: app.status.playing || app.status.slow ? "pause" : "play" })],
    step: ["Step", ["N", "."], sends({ do: "step" })],
    back: ["Step back", ["B", ","], sends({ do: "back" })],
    reset: ["Reset", ["R"], sends({ do: "reset" })],
    faster: ["Faster", ["]"], speeds(1)],
    slower: ["Slower", ["["], speeds(-1)],
    doubling: ["Keep doubling the speed", ["}"], (app) => setSpeed(app, Infinity)],
    goTo: ["Go to a generation", ["G"], (app) => app.part("goTo").querySelectorAll("input")[0].focus()],
  },
  Looking: {
    zoomIn: ["Zoom in", ["+", "="], zooms(1)],
    zoomOut: ["Zoom out", ["-", "_"], zooms(-1)],
    farIn: ["Zoom far in", ["PageUp"], zooms(8)],
    farOut: ["Zoom far out", ["PageDown"], zooms(-8)],
    fit: ["Fit", ["F"], (app) => app.fit()],
    follow: ["Follow the pattern", ["W"], toggleFollowing],
    lesson: ["Explain the rules", ["L"], toggleLesson],
    chart: ["Chart", ["C"], (app) => app.part("chart").toggleAttribute("hidden")],
    enlarge: ["Full screen, with every tool", [], toggleFullScreen],
    identify: ["Identify", ["I"], (app) => startQuery(app, "identify")],
  },
  Drawing: {
    hand: ["Move about", ["H"], picks("hand")],
    pen: ["Draw", ["D"], picks("pen")],
    eraser: ["Erase", ["E"], picks("eraser")],
    marquee: ["Select", ["S"], picks("marquee")],
    undo: ["Undo", ["Ctrl+Z", "U"], sends({ do: "undo" })],
    redo: ["Redo", ["Ctrl+Y", "Ctrl+Shift+Z"], sends({ do: "redo" })],
  },
  Selection: {
    selectAll: ["Select all", ["Ctrl+A"], selectAll],
    cut: ["Cut", ["Ctrl+X"], async (app) => (await copy(app)) && app.send({ do: "erase" })],
    copy: ["Copy", ["Ctrl+C"], copy],
    paste: ["Paste", ["Ctrl+V"], paste],
    erase: ["Delete", ["Delete", "Backspace"], sends({ do: "erase" })],
    turn: ["Turn clockwise", ["T"], sends({ do: "transform", name: "rotate-90" })],
    flipX: ["Flip left to right", ["X"], sends({ do: "transform", name: "flip-x" })],
    flipY: ["Flip top to bottom", ["Y"], sends({ do: "transform", name: "flip-y" })],
    fill: ["Fill at random", ["5"], sends({ do: "fill", density: 0.5 })],
    find: ["Find elsewhere", ["/"], (app) => startQuery(app, "find")],
    deselect: ["Deselect", [], sends({ do: "deselect" })],
    escape: ["Close, or deselect", ["Escape"], escape],
  },
  "The pattern": {
    patterns: ["Patterns", ["P"], (app) => showDialog(app, "patterns")],
    open: ["Open", ["O", "Ctrl+O"], (app) => app.part("file").click()],
    save: ["Save", ["Ctrl+S"], (app) => askToSave(app)],
    share: ["Share", [], ({ offers }) => offers.share && offers.share()],
    rule: ["Rule and grid", ["K"], askForRule],
    about: ["Name and comments", ["A"], showComments],
    theme: ["Light or dark", ["M"], toggleTheme],
    help: ["Help", ["?"], (app) => showDialog(app, "help")],
    closePanel: ["Close the panel", [], closePanel],
    closeDialog: ["Close", [], closeDialogs],
  },
};

/** @type {Record<string, Action>} */
export const actions = Object.assign({}, ...Object.values(groups));
