// The tests read their settings from the environment, which Emscripten would invent.
/* global Module, ENV, process */
Module.preRun = () => {
  if (typeof ENV !== "undefined") Object.assign(ENV, process.env);
};
