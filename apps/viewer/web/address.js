// A link: what comes after the `#` of the page's address. docs/web.md lists its fields.
import { open } from "../page/files.js";
import { grouped, parseCount, shortened } from "../page/numbers.js";
import { showMessage } from "../page/panel.js";
import { fromBase64 } from "./base64.js";

/** @typedef {import("../page/app.js").App} App */
/** @typedef {Partial<Record<typeof KEYS[number], string>>} Fields */

// `cells` comes last. A link that was cut short then always fails its checksum.
const KEYS = /** @type {const} */ ([
  "rle", "pattern", "rule", "generation", "view", "play", "lesson", "later", "cells",
]);
// Firefox takes no longer address.
const LONGEST_LINK = 2 ** 20;
// A link may make the computer work this many milliseconds to reach its generation.
export const LINK_TIME = 10000;

/** @param {string} text */
function decoded(text) {
  // A `+` is itself, as in `:T9+1,9`. But a program that escapes `$` or `=` escapes `+` too, and may
  // write a space as one.
  const escaped = text.replace(/%(24|3D)/i.test(text) ? /&/g : /[&+]/g, encodeURIComponent);
  return String(new URLSearchParams(`text=${escaped}`).get("text"));
}

/**
 * Within the text of `rle`, an `&` that no known key follows is text. So a comment that has one loses no cells.
 * @param {string} link
 * @param {(field: string) => void} skip Is given each field that has an unknown key.
 * @returns {Fields}
 */
export function fieldsOf(link, skip = () => {}) {
  const [first, ...parts] = `&${link}`.split(new RegExp(`&(${KEYS.join("|")})(?:=|(?=&|$))`, "i"));
  first.split("&").filter(Boolean).forEach(skip);
  /** @type {Record<string, string>} */
  const fields = {};
  for (let index = 0; index < parts.length; index += 2) {
    const [key, text] = [parts[index].toLowerCase(), parts[index + 1]];
    const end = text.search(key === "rle" ? /(?<=!)&\w+=[^!]*$|$/ : /&|$/);
    text.slice(end).split("&").filter(Boolean).forEach(skip);
    fields[key] = decoded(text.slice(0, end));
  }
  return fields;
}

/** @param {Fields} fields Their values must need no escapes. */
export function linkOf(fields) {
  return KEYS.filter((key) => fields[key]).map((key) => `${key}=${fields[key]}`).join("&");
}

/** @param {string} [value] */
const isOn = (value) => value !== undefined && !/^(0|false|no|off)$/i.test(value);

/**
 * @param {App} app
 * @param {Fields} fields
 */
async function openPatterns(app, { rle = "", pattern, rule, cells, later = "" }) {
  let files = [new TextEncoder().encode(rle)];
  try {
    files = cells === undefined ? files : [cells, later].map(fromBase64);
  } catch {
    showMessage(app, "error", "this link is damaged, or was cut short");
    return false;
  }
  const named = { ...(pattern ? { pattern: pattern.trim() } : {}), ...(rule ? { rule } : {}) };
  return open(app, { do: "link", startBytes: files[0].length, ...named }, new Blob(files));
}

/**
 * Returns whether the pattern got there, with nothing done by the user meanwhile.
 * @param {App} app
 * @param {string} text
 * @param {number} time In milliseconds.
 */
async function reach(app, text, time) {
  const generation = parseCount(text);
  if (generation === null) {
    showMessage(app, "error", "the generation must be a number such as 1103, 1e6 or 2^40");
    return false;
  }
  const end = performance.now() + time;
  const { editRevision } = app.status;
  const isWorking = () => app.status.busy && !app.status.playing && app.status.editRevision === editRevision;
  await app.send({ do: "goTo", generation });
  // The viewer polls only while it can be seen.
  while (isWorking() && await app.send({ do: "poll" }) && isWorking()) {
    if (performance.now() > end) {
      await app.send({ do: "pause" });
      app.part("goTo").querySelectorAll("input")[0].value = text;
      const count = shortened(generation, 15);
      showMessage(app, "error", `generation ${count} takes long to reach; to go on, press Enter in the box "Go to"`);
    }
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  return BigInt(app.status.generation) === generation;
}

/**
 * @param {App} app
 * @param {Fields} fields
 * @param {number} time The milliseconds allowed for reaching the generation.
 * @param {() => unknown} onOpened Called once the pattern is on the board, before it is run.
 */
export async function openFields(app, fields, time, onOpened = () => {}) {
  if (!(await openPatterns(app, fields))) {
    return;
  }
  onOpened();
  const look = () => {
    app.isLessonOn = isOn(fields.lesson) && app.about.legend !== null;
    if (!app.lookAt(fields.view || "") && fields.view) {
      showMessage(app, "error", "the view must be the middle cell and the zoom, such as 20,-5,3");
    }
  };
  look();
  if (fields.generation && fields.generation !== app.status.generation) {
    if (!(await reach(app, fields.generation, time))) {
      return;
    }
    look();
  }
  if (isOn(fields.play)) {
    // Otherwise a ship would have left before the reader had looked.
    if (!fields.view && app.follows === "nothing") {
      app.follows = "ship";
    }
    await app.send({ do: "play" });
  }
}

/**
 * Opens a link that may come from anyone.
 * @param {App} app
 * @param {string} link
 * @param {() => unknown} onOpened As for `openFields`.
 */
export async function openLink(app, link, onOpened) {
  if (link.length > LONGEST_LINK) {
    showMessage(app, "error", `a link may have at most ${grouped(LONGEST_LINK)} characters`);
    return;
  }
  let unknown = "";
  const fields = fieldsOf(link, (field) => (unknown = unknown || field));
  if (fields.rle || fields.pattern || fields.cells || (fields.rule && !fields.later)) {
    await openFields(app, fields, LINK_TIME, onOpened);
    if (unknown) {
      showMessage(app, "notice", `The link has a part that Vivace does not know: ${unknown.slice(0, 40)}`);
    }
  } else {
    showMessage(app, "error", "this link names no pattern; write #rle=bo$2bo$3o! or #pattern=glider");
  }
}
