// Figures as text.

const whole = new Intl.NumberFormat("en");
const rounded = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** @param {number | string} value Text, beyond 2^53. */
export function count(value) {
  return whole.format(BigInt(value));
}

/** @param {number} value @param {string} one @param {string} many */
export function counted(value, one, many = `${one}s`) {
  return `${count(value)} ${value === 1 ? one : many}`;
}

/** @param {number} value @param {number} step @param {string[]} units */
function scaled(value, step, units) {
  let unit = 0;
  for (; value >= 999.5 && unit < units.length - 1; unit++) value /= step;
  return `${rounded.format(value)} ${units[unit]}`;
}

/** @param {number} value */
export function bytes(value) {
  if (value < 1024) return `${count(value)} B`;
  return scaled(value, 1024, ["B", "KiB", "MiB", "GiB", "TiB"]);
}

/** @param {number} nanoseconds */
export function duration(nanoseconds) {
  return scaled(nanoseconds, 1000, ["ns", "µs", "ms", "s"]);
}

/** @param {number} share From 0 to 1. */
export function percent(share) {
  return `${Math.round(share * 100)}%`;
}

/** @param {number} part @param {number} all */
export function shareOf(part, all) {
  return all > 0 ? part / all : 0;
}

/** The fewest digits that give the same field back. @param {number} value @param {string} kind */
export function fieldNumber(value, kind) {
  if (Object.is(value, -0)) return "-0";
  for (let digits = 1; kind === "f32" && digits <= 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === Math.fround(value)) return String(short);
  }
  return String(value);
}
