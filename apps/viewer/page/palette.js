// The colours of the theme, which come from the style sheet, and the colours of the rule's states.

/** @typedef {[number, number, number]} Color */

/**
 * @param {number} value As 0xRRGGBB.
 * @returns {Color}
 */
const channels = (value) => [value >> 16, (value >> 8) & 255, value & 255];

/**
 * @param {Color} from
 * @param {Color} to
 * @param {number} share
 */
const mixed = (from, to, share) =>
  /** @type {Color} */ (from.map((value, index) => Math.round(value + (to[index] - value) * share)));

/**
 * Packs a colour as an ImageData holds it on a little-endian machine.
 * @param {Color} color
 */
const pixelOf = ([red, green, blue]) => 0xff000000 | (blue << 16) | (green << 8) | red;

/** @param {Color} color */
const lightnessOf = ([red, green, blue]) => 0.3 * red + 0.59 * green + 0.11 * blue;

// A rule's colours are meant for a dark background. The light theme darkens them to this lightness.
const PALEST = 190;

export class Palette {
  /**
   * @param {HTMLElement} root
   * @param {?number[]} ruleColors
   */
  constructor(root, ruleColors) {
    const style = getComputedStyle(root);
    /** @type {Record<string, string>} Reading a style again would make the browser work out the whole page's. */
    const known = {};
    /** @type {(name: string) => string} */
    this.css = (name) => (known[name] = known[name] || style.getPropertyValue(`--${name}`).trim());
    this.font = style.fontFamily;
    /** @type {(name: string) => Color} */
    const themed = (name) => channels(parseInt(this.css(name).slice(1), 16));
    const [ground, sparse, cell, dense] = ["ground", "sparse", "cell", "dense"].map(themed);
    const palest = lightnessOf(ground) > PALEST ? PALEST : 255;
    this.states = (ruleColors ? ruleColors.map(channels) : [ground, cell]).map((color) =>
      mixed([0, 0, 0], color, palest / Math.max(lightnessOf(color), palest)));

    // The pixel for each sample, at the index state * 256 + detail. `cells` is for samples of one
    // cell, and `squares` is for larger samples.
    this.cells = new Uint32Array(256 * this.states.length);
    this.squares = new Uint32Array(256 * this.states.length);
    for (let index = 256; index < this.cells.length; index += 1) {
      const color = this.states[index >> 8];
      const density = (index & 255) / 255;
      const shade = density < 0.5 ? mixed(sparse, cell, 2 * density) : mixed(cell, dense, 2 * density - 1);
      this.cells[index] = pixelOf(color);
      this.squares[index] = pixelOf(ruleColors ? mixed(ground, color, 0.6 + 0.4 * density) : shade);
    }
  }
}
