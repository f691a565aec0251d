// Brief messages, and the panel that shows the pattern's comments, identity or matches.
import { element, setText } from "./elements.js";
import { grouped } from "./numbers.js";
import { boundsOf } from "./protocol.js";

/** @typedef {import("./app.js").App} App */

// How long a message stays, in milliseconds. A click or a key hides it sooner.
const MESSAGE_TIMES = { notice: 5000, error: 15000 };

/** @type {WeakMap<HTMLElement, number>} */
const timers = new WeakMap();

/**
 * @param {App} app
 * @param {"notice" | "error"} kind
 * @param {string} text
 */
export function showMessage(app, kind, text) {
  const toast = app.part(kind);
  toast.hidden = false;
  setText(toast, text);
  clearTimeout(timers.get(toast));
  timers.set(toast, setTimeout(() => Object.assign(toast, { hidden: true }), MESSAGE_TIMES[kind]));
}

/** @param {App} app */
export function hideMessages(app) {
  app.part("notice").hidden = app.part("error").hidden = true;
}

/**
 * @param {App} app
 * @param {string} title
 * @param {Node[]} content
 */
export function showPanel(app, title, content) {
  app.part("panel").hidden = false;
  setText(app.part("panelTitle"), title);
  app.part("panelBody").replaceChildren(...content);
}

/** @param {App} app */
export function showComments(app) {
  const { name, author, comments } = app.about;
  const lines = [author && `By ${author}`, comments.join("\n")].filter(Boolean);
  const texts = lines.length > 0 ? lines : ["This pattern has no comments."];
  showPanel(app, name || "Untitled", texts.map((text) => element("p", [text])));
}

/**
 * @param {App} app
 * @param {number} count
 */
function showMatches(app, count) {
  const { matches } = app;
  const next = element("button", ["Show the next"], "primary");
  let shown = 0;
  next.addEventListener("click", () => {
    app.follows = "nothing";
    app.camera.center(matches[shown % matches.length]);
    shown += 1;
    app.schedule();
  });
  const marked = matches.length < count ? ` The first ${grouped(matches.length)} are marked.` : "";
  const note = element("p", [`In any orientation and phase, with dead cells all round.${marked}`]);
  showPanel(app, `${grouped(count)} ${count === 1 ? "match" : "matches"}`, count > 0 ? [note, next] : [note]);
}

/**
 * @param {App} app
 * @param {import("./protocol.js").Answer} answer
 */
export function showAnswer(app, { infobox, matches = [], count = 0 }) {
  if (infobox) {
    const rows = infobox.flatMap(([label, value]) => [element("dt", [label]), element("dd", [value])]);
    showPanel(app, "Identity", [element("dl", rows)]);
  } else {
    app.matches = matches.flatMap((match) => boundsOf(match) || []);
    showMatches(app, count);
  }
}
