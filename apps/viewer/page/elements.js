// Small helps with the DOM. Text is only ever added as text, so a file's comments cannot be markup.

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
 * Leaves the DOM alone if the text is the same, which keeps a selection in it, and a reader quiet.
 * @param {HTMLElement} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) {
    target.textContent = text;
  }
}

/**
 * A blank context in CSS pixels, with as many real ones as the screen has.
 * @param {HTMLCanvasElement} canvas
 */
export function fittedContext(canvas) {
  const width = Math.round(canvas.clientWidth * devicePixelRatio);
  const height = Math.round(canvas.clientHeight * devicePixelRatio);
  if (canvas.width !== width || canvas.height !== height) {
    Object.assign(canvas, { width, height });
  }
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, width, height);
  return context;
}
