// Builds a viewer inside an element. Every transport uses this.
import { actions, setSpeed } from "./actions.js";
import { App } from "./app.js";
import { attachDialogs } from "./dialogs.js";
import { element, setText } from "./elements.js";
import { attachFiles } from "./files.js";
import { setIcon } from "./icons.js";
import { attachKeys } from "./keys.js";
import layout from "./layout.html";
import { hideMessages } from "./panel.js";
import { attachPointer } from "./pointer.js";
import { Link } from "./protocol.js";
import { showStatus } from "./readouts.js";

/**
 * @typedef {object} Setting
 * @property {boolean} isLight
 * @property {boolean} [isGuest] Whether it is in a page that scrolls, even while the viewer has the focus.
 * @property {boolean} [isCompact] Whether it shows only the commonest tools, until it fills the screen.
 * @property {AbortSignal} [signal] Says when the viewer has gone.
 */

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
 * Follows the board's size, which in a notebook it may get long after it is built. A board that is
 * out of sight rests.
 * @param {App} app
 */
function attachSize(app) {
  const { canvas } = app.board;
  new ResizeObserver(() => {
    if (canvas.clientWidth > 0) {
      const wasWhole = app.showsAll();
      Object.assign(app.camera, { width: canvas.clientWidth, height: canvas.clientHeight });
      if (app.needsFit || (wasWhole && !app.showsAll())) {
        app.fit();
      }
      app.schedule();
    }
  }).observe(canvas);
  new IntersectionObserver((changes) => {
    app.isVisible = changes[changes.length - 1].isIntersecting;
    app.schedule();
  }).observe(canvas);
}

/** @param {App} app */
function makeCompact(app) {
  const update = () => {
    app.part("chart").hidden = app.root.classList.toggle("compact", !app.root.matches(":fullscreen"));
    app.needsFit = true;
  };
  update();
  app.find(".stage").after(app.part("legend"));
  app.root.addEventListener("fullscreenchange", update);
  app.find('[data-do="enlarge"]').hidden = !document.fullscreenEnabled;
  setText(app.part("hint"), "Click to draw.");
}

/**
 * @param {HTMLElement} host
 * @param {import("./protocol.js").Transport} transport
 * @param {Setting} setting
 */
export async function mount(host, transport, { isLight, isGuest = false, isCompact = false, signal }) {
  const link = new Link(transport);
  const { status, about, menus, error } = await link.send({ do: "menus" });
  if (!status || !about || !menus) {
    host.append(String(error));
    return null;
  }
  const root = element("div", [], isLight ? "vivace light" : "vivace");
  root.classList.toggle("guest", isGuest);
  root.innerHTML = layout;
  host.append(root);
  for (const target of /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("[data-icon]"))) {
    setIcon(target, String(target.dataset.icon));
  }
  const app = new App(root, link, { status, about, menus });
  attachButtons(app);
  attachDialogs(app);
  attachFiles(app);
  attachKeys(app, host, signal);
  attachPointer(app, ({ ctrlKey }) =>
    isGuest ? ctrlKey || root.matches(":fullscreen") : host.contains(document.activeElement));
  attachSize(app);
  if (isCompact) {
    makeCompact(app);
  }
  showStatus(app);
  return app;
}
