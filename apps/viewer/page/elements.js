// Helpers for the DOM. They add text only as text, so a file's comments can never become markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(Node | string)[]} children
 * @param {string} className
 */
export function element(tag, children = [], className = "") {
  const made = document.createElement(tag);
  made.append(...children);
  made.className = className;
  return made;
}

/**
 * Does nothing if the text is unchanged. Setting the text again would clear the user's selection,
 * and make a screen reader repeat it.
 * @param {HTMLElement} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) {
    target.textContent = text;
  }
}

/**
 * Clears a canvas and gives it the screen's full resolution. The context draws in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 * @param {{width: number, height: number}} size Giving it saves the browser from laying out the page.
 */
export function fittedContext(canvas, size = { width: canvas.clientWidth, height: canvas.clientHeight }) {
  const width = Math.round(size.width * devicePixelRatio);
  const height = Math.round(size.height * devicePixelRatio);
  if (canvas.width !== width || canvas.height !== height) {
    Object.assign(canvas, { width, height });
  }
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, width, height);
  return context;
}
