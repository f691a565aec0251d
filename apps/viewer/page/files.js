// Opening and saving files and built-in patterns, and the clipboard. A file is sent to the session
// as bytes, never as a path.
import { element } from "./elements.js";
import { hideMessages, showMessage } from "./panel.js";

/** @typedef {import("./app.js").App} App */

// The browser denies its clipboard to a page that is not served securely, as some notebooks are
// not. Copy and Paste then use this text instead.
let ownClipboard = "";

/**
 * Resets the chart, the panel, the cursor and the view for a pattern that has just been opened.
 * @param {App} app
 */
export function resetForNewPattern(app) {
  app.chart.points = app.chart.points.slice(-1);
  app.part("panel").hidden = true;
  app.cursor = null;
  app.fit();
}

/**
 * @param {App} app
 * @param {import("./protocol.js").Request} request
 * @param {Blob} [blob]
 */
async function sendWith(app, request, blob = new Blob()) {
  hideMessages(app);
  // The 4096 bytes leave room for the request's line of JSON.
  if (blob.size > app.menus.mostBytes - 4096) {
    const limit = app.menus.mostBytes / 2 ** 20;
    showMessage(app, "error", `that is over ${limit} MiB; compress it with gzip, or give it to \`vivace view\``);
    return null;
  }
  const bytes = await blob.arrayBuffer().catch(() => showMessage(app, "error", "that file cannot be read"));
  return bytes ? app.send(request, new Uint8Array(bytes)) : null;
}

/**
 * @param {App} app
 * @param {import("./protocol.js").Request} request
 * @param {Blob} [file]
 */
export async function open(app, request, file) {
  const isOpened = await sendWith(app, request, file) !== null;
  if (isOpened) {
    resetForNewPattern(app);
  }
  return isOpened;
}

/**
 * Opens the rule files among some files, and then the first of the others.
 * @param {App} app
 * @param {File[]} files
 */
async function openFiles(app, files) {
  const rules = files.filter(({ name }) => /\.(rule|table|tree)$/i.test(name));
  for (const file of rules) {
    if (!(await sendWith(app, { do: "openRule", name: file.name }, file))) {
      return;
    }
  }
  const file = files.find((each) => !rules.includes(each));
  if (file) {
    await open(app, { do: "open", name: file.name }, file);
  }
}

/**
 * The reply's bytes are the file.
 * @param {App} app
 * @param {string} format
 * @returns {Promise<import("./protocol.js").Reply>}
 */
export async function fileOf(app, format) {
  if (format !== "html" || !app.offers.page) {
    return app.ask({ do: "save", format, isLight: app.root.classList.contains("light") });
  }
  const page = await app.offers.page();
  return page === null
    ? { error: "the pattern is too large for a page; save it as a macrocell file", bytes: new Uint8Array() }
    : { ...await app.ask({ do: "saved" }), bytes: new TextEncoder().encode(page) };
}

/**
 * @param {Uint8Array} bytes
 * @param {string} name
 */
export function download(bytes, name) {
  const link = element("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}

/**
 * Returns whether the cells are now safe on a clipboard.
 * @param {App} app
 */
export async function copy(app) {
  const reply = await app.send({ do: "copy" });
  if (reply) {
    ownClipboard = new TextDecoder().decode(reply.bytes);
    try {
      await navigator.clipboard.writeText(ownClipboard);
      showMessage(app, "notice", "Copied as RLE");
    } catch {
      showMessage(app, "notice", "The browser's clipboard is closed, so only the Paste button has this copy");
    }
  }
  return reply !== null;
}

/**
 * Pastes at the keyboard's cursor, or else at the mouse, or else in the middle of the view.
 * @param {App} app
 * @param {string} text
 */
export async function pasteText(app, text) {
  const { camera } = app;
  const wasEmpty = app.status.population === "0";
  const place = app.cursor || camera.cellAt(app.pointer || camera.middle);
  if (await sendWith(app, { do: "paste", ...place }, new Blob([text]))) {
    app.tool = "marquee";
    if (wasEmpty && app.selection && camera.zoomFor(app.selection) < camera.zoom) {
      app.fit();
    }
  }
}

/** @param {App} app */
export async function paste(app) {
  let text = ownClipboard;
  try {
    text = await navigator.clipboard.readText();
  } catch {
    if (!text) {
      showMessage(app, "error", "the browser will not show its clipboard; press Ctrl+V instead");
      return;
    }
  }
  await pasteText(app, text);
}

/** @param {App} app */
export function attachFiles(app) {
  const input = /** @type {HTMLInputElement} */ (app.part("file"));
  input.addEventListener("change", async () => {
    await openFiles(app, [...input.files || []]);
    input.value = "";
  });
  const stage = /** @type {HTMLElement} */ (app.part("board").parentElement);
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    app.root.addEventListener(type, (event) => {
      event.preventDefault();
      event.stopPropagation();
      stage.classList.toggle("dropping", type === "dragover");
      openFiles(app, type === "drop" && event.dataTransfer ? [...event.dataTransfer.files] : []);
    });
  }
}
