// Lets a test program run as WebAssembly under Node.js, on the machine's own files.
/* global addToLibrary */
/* eslint no-unused-vars: ["error", { "argsIgnorePattern": "^_" }] */
addToLibrary({
  // Emscripten's own `poll` fails on such a file, which is always ready.
  __syscall_poll: (_streams, count, _timeout) => count,
  // The environment names the shard.
  __syscall_poll__deps: ["$ENV"],
  __syscall_poll__postset: "Object.assign(ENV, process.env);",
});
