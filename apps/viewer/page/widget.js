// The viewer in a notebook, over anywidget's messages.
import { resetForNewPattern } from "./files.js";
import { mount } from "./mount.js";
import { hideMessages } from "./panel.js";

/** @typedef {(content: {id?: string, opened?: boolean}, buffers: DataView[]) => void} Listener */

/**
 * @typedef {object} Model
 * @property {(content: object, callbacks: undefined, buffers: ArrayBufferLike[]) => void} send
 * @property {(event: string, listener: Listener) => void} on
 */

// Jupyter's server drops a message of over 10 MiB, so a request goes in pieces.
const PIECE_BYTES = 4 * 2 ** 20;
// How long to wait for a reply, in milliseconds. A message can be lost, and a kernel does not
// answer while it is running a notebook cell.
const TIME_LIMIT = 30000;

/**
 * Every view of a widget receives every reply, so each request has a random id.
 * @param {Model} model
 * @param {() => void} catchUp Called when a request is answered after its time limit.
 * @returns {import("./protocol.js").Transport}
 */
function transportOver(model, catchUp) {
  /** @type {Map<string, (reply: Uint8Array) => void>} */
  const awaited = new Map();
  model.on("msg:custom", ({ id = "" }, buffers) => {
    const deliver = awaited.get(id);
    if (deliver) {
      awaited.delete(id);
      deliver(new Uint8Array(buffers[0].buffer, buffers[0].byteOffset, buffers[0].byteLength));
    }
  });
  return (request) => new Promise((resolve, reject) => {
    const id = String(Math.random());
    const timer = setTimeout(() => {
      awaited.set(id, catchUp);
      reject(new Error("no answer in time"));
    }, TIME_LIMIT);
    awaited.set(id, (reply) => {
      clearTimeout(timer);
      resolve(reply);
    });
    const pieces = Math.ceil(request.length / PIECE_BYTES);
    for (let start = 0; start < request.length; start += PIECE_BYTES) {
      model.send({ id, pieces }, undefined, [request.slice(start, start + PIECE_BYTES).buffer]);
    }
  });
}

/** @param {{model: Model, el: HTMLElement}} widget */
async function show({ model, el }) {
  // Jupyter takes keys for its own commands, unless the focused element itself has this attribute.
  el.addEventListener("focusin", ({ target }) => {
    /** @type {HTMLElement} */ (target).dataset.lmSuppressShortcuts = "true";
  });
  /** @type {?import("./app.js").App} */
  let app = null;
  // Builds the viewer, or refreshes it. A busy kernel may answer the first request too late, and
  // then this is called again to build the viewer.
  async function catchUp() {
    if (app) {
      hideMessages(app);
      app.frameKey = "";
      await app.send({ do: "poll" });
    } else {
      el.replaceChildren();
      app = await mount(el, transport, { isLight: document.body.dataset.jpThemeLight !== "false" });
    }
  }
  const transport = transportOver(model, catchUp);
  await catchUp();
  model.on("msg:custom", async ({ opened }) => {
    if (app && opened && (await app.send({ do: "poll" }))) {
      resetForNewPattern(app);
    }
  });
}

// The kernel answers only after the notebook cell has ended, so `render` must not wait for `show`.
export default { render: (/** @type {Parameters<typeof show>[0]} */ widget) => void show(widget) };
