// The viewer in a notebook, over anywidget's messages.
import { greet } from "./files.js";
import { mount } from "./mount.js";

/** @typedef {(content: {id?: string, opened?: boolean}, buffers: DataView[]) => void} Listener */

/**
 * @typedef {object} Model
 * @property {(content: object, callbacks: undefined, buffers: ArrayBufferLike[]) => void} send
 * @property {(event: string, listener: Listener) => void} on
 */

/**
 * Every view of a widget hears every reply, so each request has a name of its own.
 * @param {Model} model
 * @returns {import("./protocol.js").Transport}
 */
function transportOver(model) {
  let awaited = "";
  /** @type {(reply: Uint8Array) => void} */
  let deliver = () => {};
  model.on("msg:custom", ({ id }, buffers) => {
    if (id === awaited) {
      deliver(new Uint8Array(buffers[0].buffer, buffers[0].byteOffset, buffers[0].byteLength));
    }
  });
  return (request) => new Promise((resolve) => {
    awaited = String(Math.random());
    deliver = resolve;
    model.send({ id: awaited }, undefined, [request.buffer]);
  });
}

/** @param {{model: Model, el: HTMLElement}} widget */
async function show({ model, el }) {
  // Jupyter takes keys for its own commands, unless the very element that has the focus says no.
  el.addEventListener("focusin", ({ target }) => {
    /** @type {HTMLElement} */ (target).dataset.lmSuppressShortcuts = "true";
  });
  const app = await mount(el, transportOver(model), document.body.dataset.jpThemeLight !== "false");
  model.on("msg:custom", async ({ opened }) => {
    if (app && opened && (await app.send({ do: "poll" }))) {
      greet(app);
    }
  });
}

// The kernel answers only once its cell has run, which the notebook must not wait for.
export default { render: (/** @type {Parameters<typeof show>[0]} */ widget) => void show(widget) };
