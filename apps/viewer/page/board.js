// Draws the board. The last frame received is redrawn at the camera's present position, so panning
// and zooming never wait for the session.
import { fittedContext } from "./elements.js";

/** @typedef {import("./app.js").App} App */
/** @typedef {import("./protocol.js").Bounds} Bounds */

// Grid lines would hide cells of fewer pixels than this.
const LEAST_CELL_FOR_GRID_LINES = 6;

export class Board {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.samples = document.createElement("canvas");
    this.image = new ImageData(1, 1);
    /** @type {unknown[]} The frame and the palette from which `samples` was painted. */
    this.source = [];
  }

  /** @param {App} app */
  draw(app) {
    const { camera, palette, frame } = app;
    const context = fittedContext(this.canvas, camera);
    context.fillStyle = palette.css("beyond");
    context.fillRect(0, 0, camera.width, camera.height);
    const grid = new Path2D();
    grid.rect(...gridRectangle(app));
    context.fillStyle = palette.css("ground");
    context.fill(grid);
    if (frame && !frame.isLesson) {
      context.imageSmoothingEnabled = false;
      context.drawImage(this.paintedSamples(frame, palette), ...frame.rectangle(camera));
    }
    context.save();
    context.clip(grid);
    drawGridLines(context, app);
    context.restore();
    if (frame && frame.isLesson) {
      frame.drawLesson(context, camera, palette);
    }
    outline(context, app, app.matches, "mark", 3);
    outline(context, app, app.selection ? [app.selection] : [], "select", 0);
    outline(context, app, app.cursor ? [{ ...app.cursor, width: 1n, height: 1n }] : [], "mark", 0);
  }

  /**
   * @param {import("./frame.js").Frame} frame
   * @param {import("./palette.js").Palette} palette
   */
  paintedSamples(frame, palette) {
    if (this.source[0] !== frame || this.source[1] !== palette) {
      const { columns, rows } = frame.viewport;
      if (this.image.width !== columns || this.image.height !== rows) {
        this.image = new ImageData(columns, rows);
        Object.assign(this.samples, { width: columns, height: rows });
      }
      frame.paintOn(this.image, palette);
      /** @type {CanvasRenderingContext2D} */ (this.samples.getContext("2d")).putImageData(this.image, 0, 0);
      this.source = [frame, palette];
    }
    return this.samples;
  }
}

/**
 * @param {App} app
 * @returns {[number, number, number, number]}
 */
function gridRectangle({ camera, grid }) {
  const [left, top, width, height] = camera.rectangleOf(grid);
  return [
    grid.width ? left : 0,
    grid.height ? top : 0,
    grid.width ? width : camera.width,
    grid.height ? height : camera.height,
  ];
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {App} app
 */
function drawGridLines(context, { camera, palette }) {
  const side = camera.cellPixels;
  if (side < LEAST_CELL_FOR_GRID_LINES) {
    return;
  }
  const first = camera.pixelOf(camera.cellAt({ x: 0, y: 0 }));
  /** @param {number} place */
  const sharp = (place) => Math.round(place * devicePixelRatio) / devicePixelRatio;
  context.fillStyle = palette.css("grid");
  for (let x = first.x; x < camera.width; x += side) {
    context.fillRect(sharp(x), 0, 1, camera.height);
  }
  for (let y = first.y; y < camera.height; y += side) {
    context.fillRect(0, sharp(y), camera.width, 1);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {App} app
 * @param {Bounds[]} regions
 * @param {string} color
 * @param {number} margin In pixels.
 */
function outline(context, { camera, palette }, regions, color, margin) {
  context.beginPath();
  for (const region of regions) {
    const [left, top, width, height] = camera.rectangleOf(region);
    context.rect(left - margin, top - margin, width + 2 * margin, height + 2 * margin);
  }
  context.fillStyle = `${palette.css(color)}22`;
  context.strokeStyle = palette.css(color);
  context.lineWidth = 1.5;
  context.fill();
  context.stroke();
}
