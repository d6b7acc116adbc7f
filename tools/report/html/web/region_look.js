// How a region is drawn, and the legend that explains it.
/** @import { Region } from "page/film.js" */
import { holdsObjects, isCollected, isHumongous, isPinned } from "page/film.js";
import { colour } from "page/theme.js";

/** The ways in which bytes come into a region. */
export const labs = /** @type {const} */ ([
  { field: "tlab", name: "TLAB", inG1: "eden", colour: "mint" },
  { field: "gclab", name: "GCLAB", inG1: "survivor", colour: "purple" },
  { field: "plab", name: "PLAB", inG1: "old", colour: "blue" },
  { field: "shared", name: "Shared", inG1: "", colour: "sky" },
]);

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Region} region
 * @param {number} x
 * @param {number} y
 * @param {number} size in pixels
 */
export function drawRegion(pen, region, x, y, size) {
  /** @type {(name: string, left: number, width: number, top?: number, height?: number) => void} */
  const paint = (name, left, width, top = 0, height = 1) => {
    pen.fillStyle = colour(name);
    const from = Math.round(left * size);
    const down = Math.round(top * size);
    pen.fillRect(
      x + from,
      y + down,
      Math.min(Math.ceil(width * size), size - from),
      Math.min(Math.ceil(height * size), size - down),
    );
  };
  pen.lineWidth = Math.max(size / 14, 1);
  if (region.kind === "empty_uncommitted") {
    paint("rule", 0.4, 0.2, 0.4, 0.2);
    return;
  }
  paint("empty", 0, 1);
  if (region.kind === "trash") {
    pen.strokeStyle = colour("ink");
    pen.stroke(
      new Path2D(`M${x + 1},${y + 1}l${size - 2},${size - 2}m0,${2 - size}l${2 - size},${size - 2}`),
    );
    return;
  }
  const whole = isCollected(region) ? "yellow" : isHumongous(region) ? "orange" : undefined;
  paint(whole ?? "grey", 0, region.used / 100);
  if (!whole) {
    let left = 0;
    for (const lab of labs) {
      const width = Math.min(region[lab.field], region.used - left);
      if (width > 0) paint(lab.colour, left / 100, width / 100);
      left += width;
    }
  }
  if (region.live > 0) paint("ink", 0, region.live / 100, 0.8, 0.2);
  if (isPinned(region)) paint("red", 0.3, 0.4, 0.2, 0.4);
  if (region.old) {
    pen.fillStyle = colour("card");
    pen.fill(new Path2D(`M${x + size},${y}v${size * 0.4}l${-size * 0.4},${-size * 0.4}z`));
  }
}

/** @type {Region} */
const full = { kind: "mixed", old: false, age: 0, used: 100, live: 0, tlab: 0, gclab: 0, plab: 0, shared: 0 };

/** @typedef {{name: string, sample: Region, holds: (region: Region) => boolean}} LegendEntry */

/**
 * The first list counts each region once. A region may have several of the marks in the second.
 * @param {boolean} g1 to add G1's words
 * @returns {[kinds: LegendEntry[], marks: LegendEntry[]]}
 */
export function legendEntries(g1) {
  /** @type {(name: string, kind: Region["kind"], levels?: Partial<Region>, holds?: LegendEntry["holds"]) => LegendEntry} */
  const ofKind = (name, kind, levels = {}, holds = (region) => region.kind === kind) => ({
    name,
    sample: { ...full, kind, ...levels },
    holds,
  });
  /** @type {(name: string, levels: Partial<Region>, holds: LegendEntry["holds"]) => LegendEntry} */
  const mark = (name, levels, holds) =>
    ofKind(name, "mixed", levels, (region) => holdsObjects(region) && holds(region));
  return [
    [
      ...labs.map(({ field, name, inG1 }) =>
        ofKind(g1 && inG1 ? `${name} (${inG1})` : `${name} allocations`, field, { [field]: 100 }),
      ),
      ofKind("A mix of these", "mixed", { tlab: 33, gclab: 33, shared: 34 }),
      ofKind("Humongous", "humongous_start", {}, isHumongous),
      ofKind("Collection set", "collection_set", {}, isCollected),
      ofKind("Pinned", "pinned"),
      ofKind("Trash", "trash"),
      ofKind("Empty, committed", "empty_committed", { used: 0 }),
      ofKind("Uncommitted", "empty_uncommitted"),
    ],
    [
      mark("Partly used", { used: 50 }, ({ used }) => used < 99),
      mark("Fully used", {}, ({ used }) => used >= 99),
      mark("Partly live", { live: 33 }, ({ live }) => live > 0 && live < 99),
      mark("Fully live", { live: 100 }, ({ live }) => live >= 99),
      mark("Old generation", { old: true }, ({ old }) => old),
    ],
  ];
}
