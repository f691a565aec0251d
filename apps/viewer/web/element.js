// <vivace-life>, a viewer in someone else's page. Its shadow tree keeps the two pages' styles apart.
import { element } from "../page/elements.js";
import { LINK_TIME, openFields } from "./address.js";
import { mountOnWorker } from "./keeper.js";
import { pageOf } from "./standalone.js";

/** @param {string} text As it stands between the tags, where its lines may be indented alike. */
function unindented(text) {
  const lines = text.replace(/^\s*\n|\s+$/g, "").split("\n");
  const indent = lines.reduce((least, line) => line.trim() ? Math.min(least, line.search(/\S/)) : least, Infinity);
  return lines.map((line) => line.slice(indent)).join("\n");
}

/** @param {HTMLElement} target Its `<br>` ends a line, whether or not a line end follows. */
function textOf(target) {
  const copy = element("div");
  copy.append(...[...target.childNodes].map((node) => node.cloneNode(true)));
  copy.querySelectorAll("br").forEach((lineEnd) => lineEnd.replaceWith("\0"));
  return (copy.textContent || "").split("\0").map((part, index) => index ? part.replace(/^ *\n/, "") : part).join("\n");
}

/**
 * Whether the text around an element is dark, and so its page light.
 * @param {HTMLElement} target
 */
function isOnLightPage(target) {
  // A canvas turns a colour in any notation into bytes.
  const context = /** @type {CanvasRenderingContext2D} */ (
    element("canvas").getContext("2d", { willReadFrequently: true })
  );
  context.fillStyle = getComputedStyle(target).color;
  context.fillRect(0, 0, 1, 1);
  const [red, green, blue] = context.getImageData(0, 0, 1, 1).data;
  return red + green + blue < 3 * 128;
}

/** @param {CSSStyleSheet[]} styles */
export const lifeElement = (styles) => class extends HTMLElement {
  constructor() {
    super();
    this.tree = Object.assign(this.attachShadow({ mode: "open" }), { adoptedStyleSheets: styles });
    /** @type {?AbortController} */
    this.lifetime = null;
  }

  connectedCallback() {
    // While the page is being read, the element is connected before it has its text.
    if (document.readyState === "loading") {
      document.addEventListener("DOMContentLoaded", () => this.connectedCallback());
    } else if (this.isConnected && !this.lifetime) {
      this.lifetime = new AbortController();
      this.show(this.lifetime.signal);
    }
  }

  async disconnectedCallback() {
    // An element that is only being moved is back by then, and keeps its pattern.
    await Promise.resolve();
    if (!this.isConnected && this.lifetime) {
      this.lifetime.abort();
      this.lifetime = null;
    }
  }

  /** @param {AbortSignal} signal */
  async show(signal) {
    const host = element("div", [], "host");
    this.tree.replaceChildren(host);
    const theme = this.getAttribute("theme");
    const isLight = theme ? theme.toLowerCase() === "light" : isOnLightPage(this);
    const keeper = await mountOnWorker(host, { isLight, isGuest: true, isCompact: !this.hasAttribute("full"), signal });
    if (keeper) {
      keeper.app.offer({ page: () => pageOf(keeper) });
      const attributes = ["pattern", "rule", "generation", "view", "play", "lesson"]
        .filter((name) => this.hasAttribute(name))
        .map((name) => [name, this.getAttribute(name)]);
      const rle = unindented(textOf(this));
      await openFields(keeper.app, { ...Object.fromEntries(attributes), rle }, LINK_TIME);
    }
  }
};
