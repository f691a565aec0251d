// The messages between the page and its session, which session/session.hpp describes.
// Big integers travel as decimal strings.

/** @typedef {{x: bigint, y: bigint}} Cell */
/** @typedef {{x: bigint, y: bigint, width: bigint, height: bigint}} Bounds */
/** @typedef {{x: string, y: string, width: string, height: string}} BoundsText */

/**
 * @typedef {object} Status
 * @property {number} revision Changes whenever the pattern does.
 * @property {number} editRevision Changes whenever the pattern does, except by running. It is 0 in a new session.
 * @property {string} editGeneration The generation of that change.
 * @property {string} generation
 * @property {string} population
 * @property {?BoundsText} bounds
 * @property {?BoundsText} selection
 * @property {boolean} playing
 * @property {boolean} busy Whether the session is playing or working, so that the page should poll it.
 * @property {boolean} slow Whether the present step has taken long enough to show "Working".
 * @property {boolean} querying Whether Identify or Find is running.
 * @property {number} speed The pattern plays at 2^speed generations a second.
 * @property {boolean} doubling
 * @property {boolean} edited Whether there are unsaved edits.
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {boolean} canStepBack
 */

/**
 * @typedef {object} About
 * @property {number} number Changes whenever any other field does.
 * @property {string} name
 * @property {string} author
 * @property {string[]} comments
 * @property {string} rule
 * @property {?number[]} colors As 0xRRGGBB, if the rule has its own.
 * @property {string[]} stateNames
 * @property {?string[]} legend As `forecast_legend`, if the lesson suits the rule.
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
 * @property {number} [state] The new state of the cell that a flip changed.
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
   * A broken connection gives a reply with an `error`, as any other failure does.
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
