// The messages between the page and its session, which session/session.hpp describes.
// Big integers travel as decimal strings.

/** @typedef {{x: bigint, y: bigint}} Cell */
/** @typedef {{x: bigint, y: bigint, width: bigint, height: bigint}} Bounds */
/** @typedef {{x: string, y: string, width: string, height: string}} BoundsText */

/**
 * @typedef {object} Status
 * @property {number} revision Changes whenever the pattern does.
 * @property {string} generation
 * @property {string} population
 * @property {?BoundsText} bounds
 * @property {?BoundsText} selection
 * @property {boolean} playing
 * @property {boolean} busy Whether a poll may bring more.
 * @property {boolean} slow
 * @property {boolean} inquiring
 * @property {number} speed The power of two of the generations a second.
 * @property {boolean} doubling
 * @property {boolean} edited Since the last save.
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {boolean} canStepBack
 */

/**
 * @typedef {object} About
 * @property {number} number Changes whenever the rest does.
 * @property {string} name
 * @property {string} author
 * @property {string[]} comments
 * @property {string} rule
 * @property {?number[]} colors As 0xRRGGBB, if the rule has its own.
 * @property {string[]} stateNames
 * @property {boolean} hasForecast
 * @property {string} grid As Golly's suffix.
 * @property {number} gridWidth 0 if it is infinite.
 * @property {number} gridHeight
 */

/** @typedef {{infobox?: [string, string][], count?: number, matches?: BoundsText[]}} Answer */
/** @typedef {{patterns: {name: string, description: string, cells: number[][]}[], mostBytes: number}} Menus */

/**
 * @typedef {object} Reply
 * @property {Uint8Array} bytes
 * @property {Status} [status]
 * @property {About} [about]
 * @property {Answer} [answer]
 * @property {Menus} [menus]
 * @property {number} [state] That which a flip gave its cell.
 * @property {string[]} [notices]
 * @property {string} [error]
 */

/** @typedef {{do: string} & Record<string, string | number | bigint | boolean>} Request */
/** @typedef {(request: Uint8Array) => Promise<Uint8Array>} Transport */

/**
 * @param {?BoundsText} text
 * @returns {?Bounds}
 */
export function boundsOf(text) {
  return text && {
    x: BigInt(text.x),
    y: BigInt(text.y),
    width: BigInt(text.width),
    height: BigInt(text.height),
  };
}

/**
 * @param {Request} request
 * @param {Uint8Array} bytes
 */
function encode(request, bytes) {
  const json = JSON.stringify(request, (_, value) => typeof value === "bigint" ? String(value) : value);
  const line = new TextEncoder().encode(`${json}\n`);
  const message = new Uint8Array(line.length + bytes.length);
  message.set(line);
  message.set(bytes, line.length);
  return message;
}

/**
 * @param {Uint8Array} message
 * @returns {Reply}
 */
function decode(message) {
  const end = message.indexOf(10);
  const fields = JSON.parse(new TextDecoder().decode(message.subarray(0, end)));
  return { ...fields, bytes: message.subarray(end + 1) };
}

/** Sends requests one at a time, so that they are done in order. */
export class Link {
  /** @param {Transport} transport */
  constructor(transport) {
    this.transport = transport;
    /** @type {Promise<unknown>} */
    this.last = Promise.resolve();
  }

  /**
   * A broken connection is a reply with an error, like any other failure.
   * @param {Request} request
   * @param {Uint8Array} bytes
   * @returns {Promise<Reply>}
   */
  send(request, bytes = new Uint8Array()) {
    const error = "Vivace does not answer; it may be busy, or have been stopped";
    const reply = this.last
      .then(() => this.transport(encode(request, bytes)))
      .then(decode)
      .catch(() => ({ error, bytes: new Uint8Array() }));
    this.last = reply;
    return reply;
  }
}
