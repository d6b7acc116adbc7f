/** @import { Frames, Region } from "page/film.js" */
import { el, fill, onWidth } from "page/dom.js";
import { holdsObjects } from "page/film.js";
import { human, moment, words } from "page/format.js";
import { drawRegion, labs, legendEntries } from "page/region_look.js";
import { colour, onTheme } from "page/theme.js";

/**
 * Sizes a canvas in the screen's own pixels, which keeps small cells sharp.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width in those pixels
 * @param {number} height
 */
function penFor(canvas, width, height) {
  Object.assign(canvas, { width, height });
  canvas.style.width = `${width / devicePixelRatio}px`;
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/**
 * The heap as rows of cells.
 * @param {number} count of regions
 * @param {(index: number) => void} onPick
 */
export function regionGrid(count, onPick) {
  const canvas = el("canvas", { role: "img", "aria-label": "The regions of the heap" });
  const element = el("div", { class: "regions" }, canvas);
  let [pitch, columns] = [1, 1];
  /** @type {{regions: Region[], picked?: number}} */
  let shown = { regions: [] };

  function draw() {
    const width = element.clientWidth * devicePixelRatio;
    if (width === 0) return;
    const area = width * Math.min(width * 0.55, 330 * devicePixelRatio);
    pitch = Math.floor(Math.max(2, Math.min(Math.sqrt(area / count), 32 * devicePixelRatio)));
    columns = Math.floor(width / pitch);
    const pen = penFor(canvas, columns * pitch, Math.ceil(count / columns) * pitch);
    const size = pitch - (pitch < 4 ? 0 : Math.ceil(pitch / 14));
    /** @type {(index: number) => [number, number]} */
    const corner = (index) => [(index % columns) * pitch, Math.floor(index / columns) * pitch];
    for (const [index, region] of shown.regions.entries()) drawRegion(pen, region, ...corner(index), size);
    if (shown.picked === undefined) return;
    pen.strokeStyle = colour("red");
    pen.lineWidth = 2 * devicePixelRatio;
    pen.strokeRect(...corner(shown.picked), size, size);
  }
  onWidth(element, draw);
  onTheme(draw);
  canvas.addEventListener("click", ({ offsetX, offsetY }) => {
    const [column, row] = [offsetX, offsetY].map((at) => Math.floor((at * devicePixelRatio) / pitch));
    if (row * columns + column < count) onPick(row * columns + column);
  });

  /** @param {typeof shown} frame */
  const show = (frame) => {
    shown = frame;
    draw();
  };
  return { element, show };
}

/** @param {Region} region */
function swatch(region) {
  const canvas = el("canvas", { class: "swatch" });
  const size = Math.round(14 * devicePixelRatio);
  drawRegion(penFor(canvas, size, size), region, 0, 0, size);
  return canvas;
}

/**
 * Every look of a region, with how many have it now.
 * @param {boolean} g1
 * @param {Partial<Record<Region["kind"], string>>} [ownNames] of the only kinds to list
 */
export function regionLegend(g1, ownNames) {
  const [kinds, marks] = legendEntries(g1);
  const own = kinds.map((entry) => ({ ...entry, name: ownNames?.[entry.sample.kind] ?? "" }));
  const groups = [ownNames ? own.filter(({ name }) => name) : kinds, marks].map((entries) =>
    entries.map((entry) => ({ ...entry, item: el("li"), count: el("b") })),
  );
  const paint = () => {
    for (const { item, sample, name, count } of groups.flat())
      fill(item, swatch(sample), el("span", {}, name), count);
  };
  paint();
  onTheme(paint);
  const lists = groups.map((entries) => el("ul", {}, ...entries.map(({ item }) => item)));

  /** @param {Region[]} regions */
  const show = (regions) => {
    for (const { item, holds, count } of groups.flat()) {
      const total = regions.filter(holds).length;
      count.textContent = human("count", total);
      item.classList.toggle("none", total === 0);
    }
  };
  return { element: el("div", { class: "region-legend" }, ...lists), show };
}

/** @param {Region} region */
function describeRegion(region) {
  if (!holdsObjects(region)) return words(region.kind);
  const regular = region.kind === "mixed" || labs.some(({ field }) => field === region.kind);
  const levels = [
    { field: /** @type {const} */ ("used"), name: "used" },
    { field: /** @type {const} */ ("live"), name: "live" },
    ...labs,
  ]
    .filter(({ field }) => region[field] > 0 || field === "used")
    .map(({ field, name }) => `${region[field]}% ${name}`);
  const age = region.age > 0 ? `, age ${region.age}` : "";
  return `${regular ? "Regular" : words(region.kind)}, ${region.old ? "old" : "young"}${age}: ${levels.join(", ")}`;
}

/**
 * Each change of one region, as a list in which a click goes to that frame.
 * @param {Frames} frames
 * @param {number} index
 * @param {(frame: number) => void} goTo
 */
export function regionHistory(frames, index, goTo) {
  const changes = frames.times
    .map((time, frame) => ({ time, frame, region: frames.region(frame, index) }))
    .map((change) => ({ ...change, text: describeRegion(change.region) }))
    .filter(({ text }, frame, all) => text !== all[frame - 1]?.text);
  const items = changes.map(({ time, frame, region, text }) => {
    const entry = el("button", { type: "button" }, swatch(region), el("time", {}, moment(time)), text);
    entry.addEventListener("click", () => goTo(frame));
    return el("li", {}, entry);
  });
  const list = el("ol", {}, ...items);

  /** @param {number} now a frame */
  const show = (now) => {
    const current = changes.findLastIndex(({ frame }) => frame <= now);
    for (const [i, item] of items.entries()) item.classList.toggle("picked", i === current);
    list.scrollTop = items[current].offsetTop - list.clientHeight / 2;
  };
  return { element: el("div", { class: "history" }, el("h3", {}, `History of region ${index}`), list), show };
}
