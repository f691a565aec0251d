// The transport to the library in a Web Worker. All the viewers of a page share one worker, in which
// each has a session with a number.
//
// | Message  | From                 | To          |                                               |
// | request  | a viewer             | the worker  | As in session/session.hpp                     |
// | reply    | the worker           | that viewer |                                               |
// | ready    | the worker           | a viewer    | A step of several turns has ended             |
// | question | the worker           | a helper    | A new worker, for one Identify or Find        |
// | answer   | a helper             | the worker  |                                               |
// | cancel   | the worker           | this file   | Ends the session's helper                     |
// | close    | a viewer that leaves | the worker  | Ends the session                              |
import library from "library.wasm.gz";
import workerScript from "worker.js.txt";

/** @typedef {{kind: string, session: number, bytes?: Uint8Array}} Message */
/** @typedef {(error: string, failures: number) => unknown} OnRestart It is told how many came in a row. */

/**
 * @typedef {object} Listeners
 * @property {() => unknown} onReady Called when a poll would show a new generation.
 * @property {OnRestart} onRestart Called if the session has been lost, and an empty one is in its place.
 */

/**
 * @typedef {object} Client
 * @property {?(reply: Uint8Array) => void} deliver Takes the reply to the request that is under way.
 * @property {?Worker} helper
 * @property {Listeners} listeners
 */

// A worker that fails within this many milliseconds has probably failed on the work that was restored.
const LEAST_LIFE = 2000;

const workerUrl = URL.createObjectURL(new Blob([workerScript], { type: "text/javascript" }));

/** @type {Map<number, Client>} */
const clients = new Map();
let lastSession = 0;
/** @type {?Worker} */
let worker = null;
let hasAnswered = false;
let failures = 0;
let lastFailure = 0;

/** @param {string} error */
const failure = (error) => new TextEncoder().encode(`${JSON.stringify({ error })}\n`);

/**
 * @param {(message: Message) => void} receive
 * @param {(error: string) => void} fail
 */
function startWorker(receive, fail) {
  const started = new Worker(workerUrl);
  started.onmessage = ({ data }) => receive(data);
  started.onerror = (event) => {
    event.preventDefault();
    stopWorker(started);
    fail(/stack|recursion/.test(event.message)
      ? "the pattern reaches too far for a browser, whose limit is about 2^1000 cells"
      : "out of memory");
  };
  started.postMessage(library);
  return started;
}

/** @param {?Worker} target */
function stopWorker(target) {
  if (target) {
    target.onmessage = target.onerror = null;
    target.terminate();
  }
}

/** @param {Message} message */
function post(message) {
  worker = worker || startWorker(route, restart);
  worker.postMessage(message, message.bytes ? [message.bytes.buffer] : []);
}

/** @param {Message} message */
function route({ kind, session, bytes = new Uint8Array() }) {
  const client = clients.get(session);
  hasAnswered = true;
  if (client && kind === "reply") {
    settle(client, bytes);
  } else if (client && kind === "ready") {
    client.listeners.onReady();
  } else if (client) {
    stopWorker(client.helper);
    client.helper = kind === "question" ? startHelper(session, bytes) : null;
  }
}

/**
 * @param {Client} client
 * @param {Uint8Array} reply
 */
function settle(client, reply) {
  const { deliver } = client;
  client.deliver = null;
  if (deliver) {
    deliver(reply);
  }
}

/**
 * @param {number} session
 * @param {Uint8Array} question
 */
function startHelper(session, question) {
  /** @param {Uint8Array} [bytes] */
  const finish = (bytes) => {
    stopWorker(helper);
    post({ kind: "answer", session, bytes });
  };
  const helper = startWorker(({ bytes }) => finish(bytes), (error) => finish(failure(error)));
  helper.postMessage({ kind: "question", session, bytes: question }, [question.buffer]);
  return helper;
}

/**
 * The library reports a lack of memory itself, except within GMP or on the browser's own stack.
 * Those end the worker, and with it every session.
 * @param {string} cause
 */
function restart(cause) {
  const error = hasAnswered
    ? cause
    : "Vivace cannot start here. It needs a browser from 2023 or later, and a site whose content security policy "
      + "allows WebAssembly and a worker.";
  failures = performance.now() - lastFailure < LEAST_LIFE ? failures + 1 : 1;
  lastFailure = performance.now();
  worker = null;
  for (const client of clients.values()) {
    stopWorker(client.helper);
    settle(client, failure(error));
    client.listeners.onRestart(error, failures);
  }
}

/**
 * Begins a session.
 * @param {Listeners} listeners
 * @param {AbortSignal} [signal] Ends the session.
 * @returns {import("../page/protocol.js").Transport}
 */
export function connect(listeners, signal) {
  const session = ++lastSession;
  /** @type {Client} */
  const client = { deliver: null, helper: null, listeners };
  clients.set(session, client);
  if (signal) {
    signal.addEventListener("abort", () => {
      stopWorker(client.helper);
      clients.delete(session);
      post({ kind: "close", session });
    });
  }
  return (bytes) => new Promise((resolve) => {
    client.deliver = resolve;
    if (clients.has(session)) {
      post({ kind: "request", session, bytes });
    }
  });
}
