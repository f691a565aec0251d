// The samples of one viewport, in the format of session/frame.hpp.

/** @typedef {import("./camera.js").Camera} Camera */
/** @typedef {import("./palette.js").Palette} Palette */

// The name of the colour for each value of Forecast::Fate.
const FATES = ["faint", "underpopulated", "cell", "overpopulated", "born", "dies"];

export class Frame {
  /**
   * @param {import("./camera.js").Viewport} viewport
   * @param {Uint8Array} bytes
   * @param {boolean} isLesson
   */
  constructor(viewport, bytes, isLesson) {
    this.viewport = viewport;
    this.bytes = bytes;
    this.isLesson = isLesson;
  }

  /** @param {(index: number, state: number, detail: number) => void} visit */
  forEachSample(visit) {
    const { bytes } = this;
    for (let offset = 0, index = 0; offset < bytes.length; offset += 3, index += 1) {
      index += bytes[offset];
      visit(index, bytes[offset + 1], bytes[offset + 2]);
    }
  }

  /** @param {Camera} camera */
  rectangle(camera) {
    const { x, y, columns, rows, zoomOut } = this.viewport;
    const bits = BigInt(zoomOut);
    return camera.rectangleOf({ x, y, width: BigInt(columns) << bits, height: BigInt(rows) << bits });
  }

  /**
   * Paints one pixel for each sample. A blank sample is transparent.
   * @param {ImageData} image It must have the viewport's size.
   * @param {Palette} palette
   */
  paintOn(image, palette) {
    const pixels = new Uint32Array(image.data.buffer).fill(0);
    const colors = this.viewport.zoomOut === 0 ? palette.cells : palette.squares;
    this.forEachSample((index, state, detail) => {
      pixels[index] = colors[state * 256 + detail];
    });
  }

  /**
   * Fills each live cell, and outlines each cell that is about to be born. The colour shows what
   * will happen to the cell, and the digit counts its live neighbours.
   * @param {CanvasRenderingContext2D} context
   * @param {Camera} camera
   * @param {Palette} palette
   */
  drawLesson(context, camera, palette) {
    const [left, top] = this.rectangle(camera);
    const side = camera.cellPixels;
    const ground = palette.css("ground");
    const colors = FATES.map(palette.css);
    context.font = `600 ${Math.round(side / 2)}px ${palette.font}`;
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.lineWidth = side / 14;
    this.forEachSample((index, state, detail) => {
      const x = left + (index % this.viewport.columns) * side;
      const y = top + Math.floor(index / this.viewport.columns) * side;
      const color = colors[detail >> 4];
      context.fillStyle = context.strokeStyle = color;
      if (state !== 0) {
        context.fillRect(x + 1, y + 1, side - 1, side - 1);
        context.fillStyle = ground;
      } else if (FATES[detail >> 4] === "born") {
        context.strokeRect(x + 0.5 + side / 10, y + 0.5 + side / 10, side * 0.8, side * 0.8);
      }
      if (detail !== 0) {
        context.fillText(String(detail & 15), x + 0.5 + side / 2, y + 0.5 + side * 0.53);
      }
    });
  }
}
