import { button } from "page/dom.js";

const root = document.documentElement;
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const changes = new EventTarget();
/** @type {Map<string, string>} */
const colours = new Map();

/** @param {boolean} dark */
function setTheme(dark) {
  root.dataset.theme = dark ? "dark" : "light";
  colours.clear();
  changes.dispatchEvent(new Event("change"));
}
setTheme(systemIsDark.matches);
systemIsDark.addEventListener("change", () => setTheme(systemIsDark.matches));

/**
 * A colour of the style sheet as #rrggbb, for drawing on a canvas.
 * @param {string} name
 */
export function colour(name) {
  const value = colours.get(name) ?? getComputedStyle(root).getPropertyValue(`--${name}`).trim();
  colours.set(name, value);
  return value;
}

/** @param {() => void} redraw */
export function onTheme(redraw) {
  changes.addEventListener("change", redraw);
}

export function themeButton() {
  return button("◐", () => setTheme(root.dataset.theme !== "dark"), "Switch between light and dark");
}

/** For series that have no colour of their own. */
export const palette = ["blue", "orange", "green", "purple", "red", "olive", "grey", "sky"];
