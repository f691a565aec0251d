// The Web Worker. It passes messages to and from main.cpp, and between them lets the sessions step.
import createLibrary from "library.js";
import { fromBase64 } from "../web/base64.js";

/** @typedef {import("../web/engine.js").Message} Message */

/** @type {(message: Message) => void} */
const post = (message) => postMessage(message, { transfer: message.bytes ? [message.bytes.buffer] : [] });

/** @param {string} text The WebAssembly module, gzipped and in base 64. */
async function load(text) {
  const gzipped = /** @type {ReadableStream} */ (new Response(fromBase64(text)).body);
  const wasmBinary = await new Response(gzipped.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  return createLibrary({ wasmBinary, send: (kind, session, bytes) => post({ kind, session, bytes }) });
}

/** @param {import("library.js").Library} library */
function serve(library) {
  /** @type {Set<number>} The sessions that may have work to do, in the order of their turns. */
  const waiting = new Set();
  /** @type {Set<number>} Those of them whose last turn did not finish their work. */
  const unfinished = new Set();
  // A message to itself lets the page's messages in between two turns. A timer would waste 4 ms.
  const turns = new MessageChannel();
  turns.port1.onmessage = () => {
    const [session] = waiting;
    waiting.delete(session);
    if (library._work(session)) {
      waiting.add(session);
      unfinished.add(session);
    } else if (unfinished.delete(session)) {
      post({ kind: "ready", session });
    }
    if (waiting.size > 0) {
      turns.port2.postMessage(null);
    }
  };
  return (/** @type {Message} */ { kind, session, bytes = new Uint8Array() }) => {
    const start = library._room_for(bytes.length) >>> 0;
    library.HEAPU8.set(bytes, start);
    library[`_on_${kind}`](session);
    if (waiting.size === 0) {
      turns.port2.postMessage(null);
    }
    waiting.add(session);
  };
}

// The first message is the library.
onmessage = ({ data }) => {
  const serving = load(data).then(serve);
  onmessage = (event) => serving.then((receive) => receive(event.data)).catch(reportError);
};
