// Emscripten gives a program an invented environment; the tests read their settings from the real one.
Module.preRun = () => {
  if (typeof ENV !== "undefined") Object.assign(ENV, process.env);
};
