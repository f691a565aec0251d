// Builds a viewer inside an element. The browser's page and the notebook's widget both use this.
import { actions, setSpeed } from "./actions.js";
import { App } from "./app.js";
import { attachDialogs } from "./dialogs.js";
import { element } from "./elements.js";
import { attachFiles } from "./files.js";
import { setIcon } from "./icons.js";
import { attachKeys } from "./keys.js";
import layout from "./layout.html";
import { hideMessages } from "./panel.js";
import { attachPointer } from "./pointer.js";
import { Link } from "./protocol.js";

/** @param {App} app */
function attachButtons(app) {
  for (const button of app.root.querySelectorAll("button")) {
    if (!button.dataset.do) {
      continue;
    }
    const [label, keys, run] = actions[button.dataset.do];
    button.title = keys.length > 0 ? `${label} (${keys[0]})` : label;
    if (button.dataset.icon) {
      button.setAttribute("aria-label", label);
    }
    button.addEventListener("click", (event) => {
      hideMessages(app);
      // After a click with the mouse, Space should play the pattern, and not press this button again.
      if (event.detail > 0) {
        app.part("board").focus();
      }
      run(app);
      app.schedule();
    });
  }
  const speed = /** @type {HTMLInputElement} */ (app.part("speed"));
  speed.addEventListener("input", () => setSpeed(app, speed.valueAsNumber));
  const states = /** @type {HTMLSelectElement} */ (app.part("states"));
  states.addEventListener("change", () => {
    app.penState = states.selectedIndex + 1;
    app.schedule();
  });
}

/**
 * Follows the board's size. The pattern is fitted in the view when the board first has a size,
 * which in a notebook may be long after it is built.
 * @param {App} app
 */
function attachSize(app) {
  const { canvas } = app.board;
  let isFitted = false;
  new ResizeObserver(() => {
    if (canvas.clientWidth > 0) {
      Object.assign(app.camera, { width: canvas.clientWidth, height: canvas.clientHeight });
      if (!isFitted) {
        app.fit();
      }
      isFitted = true;
      app.schedule();
    }
  }).observe(canvas);
}

/**
 * @param {HTMLElement} host
 * @param {import("./protocol.js").Transport} transport
 * @param {boolean} isLight
 */
export async function mount(host, transport, isLight) {
  const link = new Link(transport);
  const { status, about, menus, error } = await link.send({ do: "menus" });
  if (!status || !about || !menus) {
    host.append(String(error));
    return null;
  }
  const root = element("div", [], isLight ? "vivace light" : "vivace");
  root.innerHTML = layout;
  host.append(root);
  for (const target of /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("[data-icon]"))) {
    setIcon(target, String(target.dataset.icon));
  }
  const app = new App(root, link, { status, about, menus });
  attachButtons(app);
  attachDialogs(app);
  attachFiles(app);
  attachKeys(app, host);
  attachPointer(app, () => host.contains(document.activeElement));
  attachSize(app);
  app.setStatus(status);
  return app;
}
