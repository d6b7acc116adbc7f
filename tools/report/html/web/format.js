/** @import { Unit } from "page/data.js" */

/** @typedef {{name: string, size: number, from?: number}} Scale `from`: how many it takes to be worth using */

const sizes = ["B", "KiB", "MiB", "GiB", "TiB"].map((name, power) => ({ name, size: 1024 ** power }));
const seconds = [
  { name: "µs", size: 1e-6 },
  { name: "ms", size: 1e-3 },
  { name: "s", size: 1 },
  { name: "min", size: 60, from: 2 },
  { name: "h", size: 3600, from: 2 },
];

/** @type {Record<Unit, Scale[]>} */
const scales = {
  count: [{ name: "", size: 1 }],
  share: [{ name: "%", size: 0.01 }],
  s: seconds,
  ms: seconds.map((scale) => ({ ...scale, size: scale.size * 1000 })),
  bytes: sizes,
  bytes_per_s: sizes.map(({ name, size }) => ({ name: `${name}/s`, size })),
};

/**
 * The unit in which a value reads best.
 * @param {Unit} unit
 * @param {number} value
 * @returns {Scale}
 */
export function scaleFor(unit, value) {
  const typical = Math.abs(value) || 1;
  return scales[unit].findLast(({ size, from }) => typical >= size * (from ?? 0.9995)) ?? scales[unit][0];
}

const digits = Array.from(
  { length: 7 },
  (_, most) => new Intl.NumberFormat("en", { maximumFractionDigits: most }),
);

/**
 * @param {number} value
 * @param {number} decimals at most
 */
export function plain(value, decimals = 6) {
  return digits[Math.max(0, Math.min(decimals, 6))].format(value);
}

/**
 * Three digits or so, as the command line prints them.
 * @param {Unit} unit
 * @param {number | null | undefined} value
 */
export function human(unit, value) {
  if (value === null || value === undefined) return "–";
  const { name, size } = scaleFor(unit, value);
  const decimals = 2 - Math.floor(Math.log10(Math.abs(value / size) || 1));
  if (unit === "share") return `${plain(value / size, Math.min(decimals, 2))}%`;
  return `${plain(value / size, decimals)} ${name}`.trim();
}

/**
 * @param {Unit} unit
 * @param {number} value
 */
export function signed(unit, value) {
  return `${value > 0 ? "+" : value < 0 ? "−" : ""}${human(unit, Math.abs(value))}`;
}

/**
 * Such as "+12%", or "×3.2" for a great rise.
 * @param {number} before
 * @param {number} after
 */
export function change(before, after) {
  if (before === after) return "same";
  if (before === 0) return "new";
  return after >= 2 * before ? `×${human("count", after / before)}` : signed("share", after / before - 1);
}

/**
 * A point in a run, exact enough to find it in the log.
 * @param {number} time in seconds
 */
export function moment(time) {
  return `${time.toFixed(3)} s${time < 120 ? "" : ` (${human("s", time)})`}`;
}

/**
 * "concurrent_start" as "Concurrent start".
 * @param {string} key
 */
export function words(key) {
  return key.charAt(0).toUpperCase() + key.slice(1).replaceAll(/[_-]/g, " ");
}

/**
 * Such as "1 region" and "2 regions".
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${plain(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @type {Record<string, string>} */
let pauseNames = {};

/** @param {Record<string, string>} names that the page's collector has for kinds of pause */
export function namePauses(names) {
  pauseNames = names;
}

/** @param {string} kind */
export function pauseName(kind) {
  return words(pauseNames[kind]?.toLowerCase() ?? kind);
}
