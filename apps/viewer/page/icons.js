// Line drawings on a grid of 20 x 20.

/** @type {Record<string, string>} */
const paths = {
  glider: "M7.3 1h5.4v5.4H7.3zM13.6 7.3H19v5.4h-5.4zM1 13.6h5.4V19H1zM7.3 13.6h5.4V19H7.3zM13.6 13.6H19V19h-5.4z",
  patterns: "M3.5 3.5h5v5h-5zM11.5 3.5h5v5h-5zM3.5 11.5h5v5h-5zM11.5 11.5h5v5h-5z",
  open: "M2.5 15.5v-11h5l2 2h8v9z",
  save: "M10 3v10M6 9l4 4 4-4M4 16.5h12",
  share: "M8.5 11.5a3.2 3.2 0 0 0 4.6 0l3-3a3.2 3.2 0 0 0-4.6-4.6l-.9.9M11.5 8.5a3.2 3.2 0 0 0-4.6 0l-3 3a3.2 3.2 0 0 0 4.6 4.6l.9-.9",
  enlarge: "M12 3.5h4.5V8M16.5 3.5l-5 5M8 16.5H3.5V12M3.5 16.5l5-5",
  theme: "M16.5 12A7 7 0 0 1 8 3.5a7 7 0 1 0 8.5 8.5z",
  help: "M10 2.5a7.5 7.5 0 1 0 0 15 7.5 7.5 0 0 0 0-15zM7.8 8a2.2 2.2 0 1 1 3.3 1.9c-.7.4-1.1.8-1.1 1.5M10 14v.1",
  hand: "M10 2.5v15M2.5 10h15M7.8 4.7 10 2.5l2.2 2.2M7.8 15.3l2.2 2.2 2.2-2.2M4.7 7.8 2.5 10l2.2 2.2M15.3 7.8l2.2 2.2-2.2 2.2",
  pen: "M3.5 16.5l1-4 9-9 3 3-9 9zM11.5 5.5l3 3",
  eraser: "M7 16.5 3 12.5l8.5-9 5.5 5.5-7.5 7.5zM7 8.3l5.4 5.3M9.5 16.5h7",
  marquee: "M3.5 6V3.5H6M14 3.5h2.5V6M16.5 14v2.5H14M6 16.5H3.5V14M9 3.5h2M9 16.5h2M3.5 9v2M16.5 9v2",
  undo: "M7 4 3.5 7.5 7 11M3.5 7.5H12a4.2 4.2 0 0 1 0 8.5H8",
  redo: "M13 4l3.5 3.5L13 11M16.5 7.5H8A4.2 4.2 0 0 0 8 16h4",
  paste: "M7 4H4.5v13.5h11V4H13M7 2.5h6v3H7z",
  plus: "M10 4.5v11M4.5 10h11",
  minus: "M4.5 10h11",
  fit: "M3.5 7.5v-4h4M12.5 3.5h4v4M16.5 12.5v4h-4M7.5 16.5h-4v-4M8.5 8.5h3v3h-3z",
  follow: "M10 4.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11zM10 2v4.5M10 13.5V18M2 10h4.5M13.5 10H18",
  lesson: "M10 4l8 4-8 4-8-4zM5.5 10v4c2.5 2.2 6.5 2.2 9 0v-4",
  chart: "M3.5 3.5v13h13M6.5 12.5l3-4.5 2.5 2.5 4-5.5",
  identify: "M3 3h6.5l8 8-6.5 6.5-8-8zM6.7 6.7v.1",
  cut: "M6.5 3l6.2 10M13.5 3 7.3 13M5.8 12.5a2.2 2.2 0 1 0 .1 0zM14.1 12.5a2.2 2.2 0 1 0 .1 0z",
  copy: "M7.5 7.5h9v9h-9zM12.5 4.5v-1h-9v9h1",
  bin: "M3.5 5.5h13M8 5.5V3h4v2.5M5.5 5.5l.7 11.5h7.6l.7-11.5",
  turn: "M16 7.5A6.5 6.5 0 1 0 16.4 11M16.5 3v4.5H12",
  flipX: "M10 2.5v15M7 6v8H2.5zM13 6v8h4.5z",
  flipY: "M2.5 10h15M6 7h8V2.5zM6 13h8v4.5z",
  dice: "M3.5 3.5h13v13h-13zM7 7v.1M13 7v.1M10 10v.1M7 13v.1M13 13v.1",
  find: "M8.8 3.3a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11zM13 13l4 4",
  close: "M5.5 5.5l9 9M14.5 5.5l-9 9",
  reset: "M4 7.5A6.5 6.5 0 1 1 3.6 11M3.5 3v4.5H8",
  back: "M15 4.5v11L8 10zM5 4.5v11",
  step: "M5 4.5v11l7-5.5zM15 4.5v11",
  play: "M6.5 4v12L16 10z",
  pause: "M5.5 4.5h2.2v11H5.5zM12.3 4.5h2.2v11h-2.2z",
};

/**
 * Replaces an element's drawing. If the element has none, the drawing becomes its first child.
 * @param {HTMLElement} element
 * @param {string} path
 */
function setDrawing(element, path) {
  if (!element.querySelector("svg")) {
    element.insertAdjacentHTML("afterbegin", '<svg viewBox="0 0 20 20" aria-hidden="true"><path/></svg>');
  }
  /** @type {Element} */ (element.querySelector("path")).setAttribute("d", path);
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 */
export function setIcon(element, name) {
  setDrawing(element, paths[name]);
}

/**
 * @param {HTMLElement} element
 * @param {number[][]} cells Pairs [x, y], none of them negative.
 */
export function setThumbnail(element, cells) {
  const [width, height] = [0, 1].map((axis) => Math.max(0, ...cells.map((cell) => cell[axis])) + 1);
  const side = 20 / Math.max(width, height, 7);
  const square = `h${0.9 * side}v${0.9 * side}h${-0.9 * side}z`;
  const squares = cells.map(([x, y]) => `M${10 + (x - width / 2) * side} ${10 + (y - height / 2) * side}${square}`);
  setDrawing(element, squares.join(""));
}
