// The address's fragment says what is shown, so that views can be linked to and history works.

/** @typedef {Record<string, string | number | null | undefined>} Parameters */

/** Leaves out the parameters that have no value. @param {Parameters} parameters */
export function encode(parameters) {
  const given = Object.entries(parameters).filter(([, value]) => (value ?? "") !== "");
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
}

/** @returns {Record<string, string | undefined>} */
export function here() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** @param {string} view @param {Parameters} parameters */
export function addressOf(view, parameters = {}) {
  return `#${encode({ view, ...parameters })}`;
}

/** The current address, with some parameters changed. @param {Parameters} changes */
export function nearby(changes) {
  return `#${encode({ ...here(), ...changes })}`;
}

/** Moves a token out of the address, so that a copied link does not give it away. */
export function keepToken() {
  const given = here().token;
  if (given === undefined) return;
  sessionStorage.setItem("token", given);
  history.replaceState(null, "", nearby({ token: null }));
}

export function token() {
  return sessionStorage.getItem("token");
}
