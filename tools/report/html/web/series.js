/** @import { ChartDataset, PointStyle } from "chart.js" */
/** @import { Pairs } from "page/data.js" */
import { colour } from "page/theme.js";

/**
 * @typedef {object} Point
 * @property {number} x
 * @property {number} y
 * @property {number} [end] of a span
 * @property {number} [own] what a stacked area adds to those below it
 * @property {() => string[]} [describe] replaces the usual tooltip
 * @property {() => void} [pick] on a click
 */

/**
 * @typedef {object} Series
 * @property {string} name
 * @property {string} colour a name from the style sheet
 * @property {"line" | "area" | "stack" | "dots" | "spans"} style
 * @property {Point[]} points by rising x
 * @property {boolean} [steps] each value holds until the next
 * @property {boolean} [dashed]
 * @property {PointStyle} [shape] of dots
 * @property {number} [size] the radius of dots, or the thickness of lines and spans
 * @property {boolean} [hidden]
 */

/** @param {Pairs} pairs */
export function pointsOf(pairs) {
  return pairs.map(([x, y]) => ({ x, y }));
}

/**
 * Lays areas with the same x values on top of each other.
 * @param {{name: string, colour: string, points: Point[]}[]} layers
 * @returns {Series[]}
 */
export function stacked(layers) {
  /** @type {Point[]} */
  let below = [];
  return layers
    .filter(({ points }) => points.some(({ y }) => y > 0))
    .map((layer) => {
      below = layer.points.map(({ x, y }, i) => ({ x, y: y + (below[i]?.y ?? 0), own: y }));
      return { ...layer, style: "stack", points: below };
    });
}

/** @typedef {{from: number, to: number, columns: number, window?: boolean}} View `window`: curves go on beyond it */

/**
 * The positions of the points that are worth drawing: in each column, the lowest and the highest.
 * @param {Point[]} points
 * @param {View} view
 */
function outline(points, { from, to, columns }) {
  const first = Math.max(
    points.findLastIndex(({ x }) => x < from),
    0,
  );
  const beyond = points.findIndex(({ x }) => x > to);
  const last = beyond < 0 ? points.length - 1 : beyond;
  if (last - first < 2 * columns) return Array.from({ length: last - first + 1 }, (_, i) => first + i);

  const kept = [first];
  /** @param {number} i */
  const column = (i) => Math.floor(((points[i].x - from) / (to - from)) * columns);
  for (let i = first + 1, next = i; i < last; i = next) {
    let [low, high] = [i, i];
    for (; next < last && column(next) === column(i); next++) {
      if (points[next].y < points[low].y) low = next;
      if (points[next].y > points[high].y) high = next;
    }
    kept.push(Math.min(low, high), Math.max(low, high));
  }
  return [...kept, last];
}

/**
 * @param {Series} series
 * @param {Series[]} all of the chart
 * @param {View} view
 */
function inView(series, all, view) {
  const { points, style } = series;
  if (style === "dots" || style === "spans") {
    const seen = points.filter(({ x, end }) => (end ?? x) >= view.from && x <= view.to);
    return style === "spans" || seen.length < 2500 ? seen : outline(seen, view).map((i) => seen[i]);
  }
  // The layers of a stack keep the same points, or they would cross.
  const guide = style === "stack" ? (all.findLast((other) => other.style === "stack") ?? series) : series;
  return outline(guide.points, view).map((i) => points[i]);
}

/** @typedef {{x: number, y: number, source: Point}} Drawn */

/**
 * Moves the points on either side of the view onto its edges. The library fits its axis only to points in view.
 * @param {Drawn[]} points
 * @param {View} view
 * @param {boolean} steps
 */
function clipped(points, { from, to }, steps) {
  if (points.every(({ x }) => x < from) || points.every(({ x }) => x > to)) return [];
  return points.map((point, i) => {
    const x = Math.max(from, Math.min(point.x, to));
    const [left, right] = point.x < from ? [point, points[i + 1]] : [points[i - 1], point];
    if (x === point.x || !left || !right) return point;
    const share = steps ? 0 : (x - left.x) / (right.x - left.x || 1);
    return { ...point, x, y: left.y + share * (right.y - left.y) };
  });
}

/**
 * What the view can show of a series, in the units of its points.
 * @param {Series} series
 * @param {Series[]} all of the chart
 * @param {View} view
 * @returns {Drawn[]}
 */
export function drawnOf(series, all, view) {
  const thinnest = (view.to - view.from) / view.columns;
  const drawn = inView(series, all, view).flatMap((source) => {
    const start = { x: source.x, y: source.y, source };
    if (source.end === undefined) return [start];
    const end = { ...start, x: Math.max(source.end, source.x + thinnest) };
    return [start, end, { ...end, y: Number.NaN }];
  });
  const isCurve = series.style !== "dots" && series.style !== "spans";
  return view.window && isCurve ? clipped(drawn, view, series.steps ?? false) : drawn;
}

/**
 * A series as the chart library wants it.
 * @param {Series} series
 * @param {Drawn[]} drawn
 * @param {View} view
 * @param {{x: number, y: number}} units of the axes, in those of the points
 * @returns {ChartDataset<"scatter", Drawn[]>}
 */
export function datasetOf(series, drawn, view, units) {
  const { style } = series;
  const paint = colour(series.colour);
  const data = drawn.map(({ x, y, source }) => ({ x: x / units.x, y: y / units.y, source }));
  const common = { label: series.name, data, borderColor: paint, backgroundColor: paint };
  if (style === "dots") {
    const pointRadius = series.size ?? (data.length > 150 ? 2 : 3.5);
    const look = { pointRadius, pointHoverRadius: pointRadius + 2, pointStyle: series.shape ?? "circle" };
    return { ...common, ...look, borderWidth: series.shape === "crossRot" ? 2 : 0.5, clip: 8 };
  }
  const line = {
    ...common,
    showLine: true,
    pointRadius: data.length === 1 ? 3 : 0,
    pointHoverRadius: style === "spans" ? 0 : 3,
    stepped: series.steps ?? false,
    borderWidth: series.size ?? (data.length > view.columns ? 1 : 1.75),
    borderDash: series.dashed ? [5, 4] : [],
    borderJoinStyle: /** @type {const} */ ("bevel"),
  };
  // Dashes that jump every few pixels would hide what lies behind them.
  if (series.dashed && series.steps && data.length > view.columns / 2)
    return { ...line, borderDash: [], borderWidth: 0.5, borderColor: `${paint}66` };
  if (style === "area") return { ...line, fill: "origin", backgroundColor: `${paint}26` };
  // Lower layers come first, and the library draws the first on top.
  if (style === "stack") return { ...line, fill: "origin", borderWidth: 0 };
  return line;
}
