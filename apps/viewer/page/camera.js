// Which cells the board shows. The centre of the view is a pair of big integers, in units of 2^-16
// of a cell. So the view moves as smoothly 2^100 cells from the origin as it does at the origin.
// All pixels here are CSS pixels.
import { clamp, log2 } from "./numbers.js";

/** @typedef {import("./protocol.js").Bounds} Bounds */
/** @typedef {import("./protocol.js").Cell} Cell */
/** @typedef {{x: number, y: number}} Pixel */
/** @typedef {{x: bigint, y: bigint, columns: number, rows: number, zoomOut: number}} Viewport */

const FRACTION_BITS = 16n;
// The limits of the zoom. The furthest puts the widest possible pattern in one pixel. The nearest
// makes a cell 128 pixels wide.
const FURTHEST = -4096;
const NEAREST = 7;
const NEAREST_FIT = 5;
// Positions are clamped to this many pixels, which is off any screen but within a canvas's range.
const FAR_OFF = 1e5;

export class Camera {
  constructor() {
    this.x = 0n;
    this.y = 0n;
    this.width = 1;
    this.height = 1;
    /** A cell is 2^zoom pixels wide. */
    this.zoom = 4;
    /** @type {?{zoom: number, about: Pixel}} The target of an animated zoom that is under way. */
    this.glide = null;
  }

  get cellPixels() {
    return 2 ** this.zoom;
  }

  /** A sample is a square with a side of 2^zoomOut cells. It covers at least one pixel. */
  get zoomOut() {
    return Math.max(Math.ceil(-this.zoom), 0);
  }

  get middle() {
    return { x: this.width / 2, y: this.height / 2 };
  }

  /**
   * Converts a length in pixels to the units of the centre. The method `pixels` is the inverse.
   * @param {number} pixels
   */
  span(pixels) {
    const samples = pixels * 2 ** (Number(FRACTION_BITS) - this.zoom - this.zoomOut);
    return BigInt(Math.round(samples)) << BigInt(this.zoomOut);
  }

  /** @param {bigint} span */
  pixels(span) {
    const samples = Number(span >> BigInt(this.zoomOut));
    return clamp(samples * 2 ** (this.zoom + this.zoomOut - Number(FRACTION_BITS)), -FAR_OFF, FAR_OFF);
  }

  /**
   * @param {Pixel} pixel
   * @returns {Cell}
   */
  cellAt(pixel) {
    return {
      x: (this.x + this.span(pixel.x - this.width / 2)) >> FRACTION_BITS,
      y: (this.y + this.span(pixel.y - this.height / 2)) >> FRACTION_BITS,
    };
  }

  /**
   * The pixel at the cell's top-left corner.
   * @param {Cell} cell
   * @returns {Pixel}
   */
  pixelOf(cell) {
    return {
      x: this.width / 2 + this.pixels((cell.x << FRACTION_BITS) - this.x),
      y: this.height / 2 + this.pixels((cell.y << FRACTION_BITS) - this.y),
    };
  }

  /**
   * @param {Bounds} bounds
   * @returns {[number, number, number, number]} Left, top, width and height.
   */
  rectangleOf(bounds) {
    const first = this.pixelOf(bounds);
    const last = this.pixelOf({ x: bounds.x + bounds.width, y: bounds.y + bounds.height });
    return [first.x, first.y, last.x - first.x, last.y - first.y];
  }

  /**
   * @param {number} east
   * @param {number} south
   */
  pan(east, south) {
    this.x += this.span(east);
    this.y += this.span(south);
  }

  /**
   * @param {number} zoom
   * @param {Pixel} about The cell under this pixel stays where it is.
   */
  zoomTo(zoom, about) {
    const { x, y } = this.middle;
    this.pan(about.x - x, about.y - y);
    this.zoom = clamp(zoom, FURTHEST, NEAREST);
    this.pan(x - about.x, y - about.y);
  }

  /**
   * Starts an animated zoom. Each call of `advance` then moves closer to its target.
   * @param {number} change
   * @param {Pixel} about
   */
  glideBy(change, about) {
    const zoom = (this.glide ? this.glide.zoom : this.zoom) + change;
    this.glide = { zoom: clamp(zoom, FURTHEST, NEAREST), about };
  }

  /** @param {number} share The share of the remaining zoom to cover now. */
  advance(share) {
    if (this.glide) {
      const { zoom, about } = this.glide;
      const arrives = Math.abs(zoom - this.zoom) < 0.02;
      this.zoomTo(arrives ? zoom : this.zoom + (zoom - this.zoom) * share, about);
      this.glide = arrives ? null : this.glide;
    }
  }

  /**
   * The zoom at which a rectangle fits in the view, clear of the controls. A cell that is larger
   * than a pixel gets a whole number of pixels.
   * @param {Bounds} bounds
   */
  zoomFor(bounds) {
    const across = Math.log2(Math.max(this.width - 150, this.width / 2)) - log2(bounds.width);
    const down = Math.log2(this.height * (this.height < 400 ? 0.92 : 0.8)) - log2(bounds.height);
    const zoom = Math.min(across, down, NEAREST_FIT);
    return zoom > 0 ? Math.log2(Math.floor(2 ** zoom)) : Math.max(zoom, FURTHEST);
  }

  /** @param {Bounds} bounds */
  center(bounds) {
    this.x = (2n * bounds.x + bounds.width) << (FRACTION_BITS - 1n);
    this.y = (2n * bounds.y + bounds.height) << (FRACTION_BITS - 1n);
    this.glide = null;
  }

  /** @param {Bounds} bounds */
  fit(bounds) {
    this.center(bounds);
    this.zoom = this.zoomFor(bounds);
  }

  /**
   * Moves the view just enough to bring its centre near the centre of `bounds`. The two may differ
   * by `slack` times the view's size. With no slack, a ship's changing outline would shake the view.
   * @param {Bounds} bounds
   * @param {number} slack
   */
  keepNear(bounds, slack) {
    const { x, y, glide } = this;
    this.center(bounds);
    this.pan(
      clamp(this.pixels(x - this.x), -slack * this.width, slack * this.width),
      clamp(this.pixels(y - this.y), -slack * this.height, slack * this.height),
    );
    this.glide = glide;
  }

  /** @param {Bounds} bounds */
  shows(bounds) {
    const [left, top, width, height] = this.rectangleOf(bounds);
    return left >= 0 && top >= 0 && left + width <= this.width && top + height <= this.height;
  }

  /** The centre in cells, and the zoom, as in `12.5,-3,4`. */
  text() {
    /** @param {bigint} place */
    const decimal = (place) => {
      const hundredths = ((place < 0n ? -place : place) * 100n + (1n << (FRACTION_BITS - 1n))) >> FRACTION_BITS;
      const fraction = String(Number(hundredths % 100n) / 100).slice(1);
      return `${place < 0n ? "-" : ""}${hundredths / 100n}${fraction}`;
    };
    return [decimal(this.x), decimal(this.y), Number(this.zoom.toFixed(4))].join();
  }

  /**
   * The inverse of `text`. Returns false, and does nothing, for any other text.
   * @param {string} text
   */
  read(text) {
    const parts = text.split(",", 4).map((part) => part.trim());
    if (parts.length !== 3 || !parts.every((part) => /^-?\d{1,1250}(\.\d{1,9})?$/.test(part))) {
      return false;
    }
    [this.x, this.y] = parts.slice(0, 2).map((part) => {
      const [whole, fraction = ""] = part.split(".");
      return (BigInt(whole + fraction) << FRACTION_BITS) / 10n ** BigInt(fraction.length);
    });
    this.zoom = clamp(Number(parts[2]), FURTHEST, NEAREST);
    this.glide = null;
    return true;
  }

  /**
   * The samples that cover the view. Samples line up with the squares of the pattern's quadtree,
   * which begin at x = 0 and y = 1, modulo their side.
   * @returns {Viewport}
   */
  viewport() {
    const { zoomOut } = this;
    const bits = BigInt(zoomOut);
    const corner = this.cellAt({ x: 0, y: 0 });
    const samplePixels = 2 ** (this.zoom + zoomOut);
    return {
      x: (corner.x >> bits) << bits,
      y: (((corner.y - 1n) >> bits) << bits) + 1n,
      columns: Math.ceil(this.width / samplePixels) + 2,
      rows: Math.ceil(this.height / samplePixels) + 2,
      zoomOut,
    };
  }
}
