// Gives a test program that runs as WebAssembly the environment of Node.js, which names its shard.
/* global Module, ENV, process */
Module.preRun = () => Object.assign(ENV, process.env);
