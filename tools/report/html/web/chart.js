/** @import { Chart as Plot, ChartOptions, TooltipItem } from "chart.js" */
/** @import { Clock } from "page/clock.js" */
/** @import { Unit } from "page/data.js" */
/** @import { Drawn, Point, Series } from "page/series.js" */
import { attachClock } from "page/clock.js";
import { el, fill, onWidth } from "page/dom.js";
import { human, moment, plain, scaleFor } from "page/format.js";
import { datasetOf, drawnOf } from "page/series.js";
import { colour, onTheme } from "page/theme.js";

/**
 * @typedef {object} Axis
 * @property {string} label
 * @property {Unit} unit
 * @property {number} [max]
 * @property {boolean} [whole] has no ticks between whole numbers
 * @property {boolean} [tight] need not begin at zero
 * @property {boolean} [log] with ticks at the powers of ten
 * @property {(value: number) => string} [tick] names those powers
 * @property {string[]} [lanes] names for the values 0, 1, 2 and so on, from the top
 */

/**
 * @typedef {object} ChartSpec
 * @property {string} title
 * @property {string} [hint]
 * @property {Axis | Clock} x
 * @property {Axis} y
 * @property {Series[]} series
 * @property {number} [height] in pixels
 * @property {boolean} [legend] false to leave it out
 */

/** Charts on one clock line up because their vertical axes are equally wide. */
const axisWidth = 58;
const sizedByUs = /** @type {const} */ ({ responsive: false, maintainAspectRatio: false, animation: false });

/**
 * @param {Axis} axis
 * @param {number} largest
 */
function axisScale(axis, largest) {
  // Five of a unit make an axis with whole numbers on it.
  return axis.log || axis.lanes ? { name: "", size: 1 } : scaleFor(axis.unit, largest / 2.5);
}

/**
 * Minutes and hours only for a view of several, since their fractions are hard to read.
 * @param {{from: number, to: number}} view
 */
function timeScale({ from, to }) {
  return scaleFor("s", Math.min(to, Math.max(to - from, 2.5)) / 2.5);
}

/**
 * @param {Axis} axis
 * @param {{name: string, size: number}} scale
 */
function axisOptions(axis, { name, size }) {
  const { lanes, log, tick = (value) => human(axis.unit, value) } = axis;
  const options = {
    type: log ? "logarithmic" : "linear",
    beginAtZero: !axis.tight && !log,
    max: axis.max && axis.max / size,
    grid: { color: colour("grid"), borderColor: colour("rule"), tickLength: 4 },
    title: {
      display: true,
      text: name ? `${axis.label} (${name})` : axis.label,
      color: colour("muted"),
      padding: 1,
    },
    ticks: {
      color: colour("muted"),
      maxRotation: 0,
      maxTicksLimit: 9,
      autoSkipPadding: 14,
      includeBounds: false,
      ...(axis.whole && { precision: 0 }),
      callback: /** @param {number} value */ (value) => (log ? tick(value) : plain(value)),
    },
  };
  /** @typedef {{min: number, max: number, ticks: {value: number}[]}} Built */
  if (log) {
    /** @param {Built} built */
    const afterBuildTicks = (built) => {
      const powers = Array.from({ length: 24 }, (_, i) => ({ value: 10 ** (i - 8) }));
      built.ticks = powers.filter(({ value }) => value >= built.min * 0.999 && value <= built.max * 1.001);
    };
    return { ...options, bounds: "data", afterBuildTicks };
  }
  if (!lanes) return options;
  const named = lanes.some((lane) => lane.length > 3);
  return {
    ...options,
    reverse: true,
    min: named ? -0.85 : -0.6,
    max: lanes.length - (named ? 0.65 : 0.4),
    grid: { ...options.grid, drawTicks: false },
    ticks: {
      ...options.ticks,
      ...(named && { mirror: true, labelOffset: -13, padding: 2, z: 1, autoSkip: false }),
      maxTicksLimit: 12,
      callback: /** @param {number} value */ (value) => lanes[value],
    },
    afterBuildTicks: /** @param {Built} built */ (built) => {
      built.ticks = lanes.map((_, value) => ({ value }));
    },
  };
}

/**
 * @param {ChartSpec} spec
 * @param {TooltipItem<"scatter">} item
 */
function tooltipLines({ x, y }, { raw, dataset }) {
  const { source } = /** @type {Drawn} */ (raw);
  const where = "unit" in x ? `${x.label}: ${human(x.unit, source.x)}` : `at ${moment(source.x)}`;
  return source.describe?.() ?? [`${dataset.label}: ${human(y.unit, source.own ?? source.y)}`, where];
}

/**
 * @param {Series[]} all
 * @param {() => void} redraw
 */
function legendOf(all, redraw) {
  const entries = all.map((series) => {
    const look =
      series.style === "dots" ? `dot ${series.shape ?? "circle"}` : series.dashed ? "dashed" : series.style;
    const key = el("span", { class: `key ${look}`, style: `color: var(--${series.colour})` });
    if (series.style === "stack") return el("span", {}, key, series.name);
    const entry = el("button", { type: "button", "aria-pressed": `${!series.hidden}` }, key, series.name);
    entry.addEventListener("click", () => {
      series.hidden = !series.hidden;
      entry.ariaPressed = `${!series.hidden}`;
      redraw();
    });
    return entry;
  });
  return el("div", { class: "legend" }, ...entries);
}

/**
 * @param {Series[]} all
 * @param {(point: Point) => number} value
 */
function largestOf(all, value) {
  return all.reduce((most, { points }) => points.reduce((m, point) => Math.max(m, value(point)), most), 0);
}

/**
 * @param {Plot} plot
 * @param {ChartSpec} spec
 * @param {number} width
 */
function draw(plot, spec, width) {
  const shown = spec.series.filter(({ hidden }) => !hidden);
  const clock = "unit" in spec.x ? undefined : spec.x;
  /** @type {Axis} */
  const xAxis = "unit" in spec.x ? spec.x : { label: "Time", unit: "s" };
  const view = {
    from: clock?.from ?? 0,
    to: clock?.to ?? largestOf(shown, ({ x, end }) => end ?? x),
    columns: xAxis.log ? Number.POSITIVE_INFINITY : width / 1.5,
    window: clock !== undefined,
  };
  const xScale = clock ? timeScale(view) : axisScale(xAxis, view.to);
  const drawn = shown.map((series) => drawnOf(series, shown, view));
  // A view without anything in it keeps the axis of the whole run.
  const tallest =
    drawn.flat().reduce((most, { y }) => Math.max(most, Math.abs(y) || 0), 0) ||
    largestOf(shown, ({ y }) => y);
  const yScale = axisScale(spec.y, tallest);
  const datasets = shown.map((series, i) =>
    datasetOf(series, drawn[i], view, { x: xScale.size, y: yScale.size }),
  );

  const range = clock && { min: view.from / xScale.size, max: view.to / xScale.size };
  /** @param {{width: number, paddingRight: number}} built */
  const fixWidth = (built) => Object.assign(built, { width: axisWidth });
  /** @param {{paddingRight: number}} built */
  const fixPadding = (built) => Object.assign(built, { paddingLeft: 0, paddingRight: 14 });
  plot.data.datasets = datasets;
  plot.options = /** @type {ChartOptions<"scatter">} */ ({
    ...sizedByUs,
    parsing: false,
    interaction: { mode: "nearest", intersect: false, axis: "xy" },
    scales: {
      x: { ...axisOptions(xAxis, xScale), ...range, ...(clock && { afterFit: fixPadding }) },
      y: {
        ...axisOptions(spec.y, yScale),
        ...(clock && { afterFit: fixWidth, suggestedMax: tallest / yScale.size }),
      },
    },
    plugins: {
      legend: { display: false },
      tooltip: {
        displayColors: false,
        filter: (_, index) => index === 0,
        callbacks: { title: () => "", label: (item) => tooltipLines(spec, item) },
      },
    },
  });
  plot.update("none");
}

/**
 * Acts on the point under a click, if there is one to act on.
 * @param {Plot} plot
 * @param {MouseEvent} event
 */
function pickAt(plot, { offsetX, offsetY }) {
  let nearest = { distance: 16, pick: /** @type {Point["pick"]} */ (undefined) };
  for (const dataset of plot.data.datasets) {
    for (const { x, y, source } of /** @type {Drawn[]} */ (dataset.data)) {
      if (!source.pick) continue;
      const [dx, dy] = [
        plot.scales.x.getPixelForValue(x) - offsetX,
        plot.scales.y.getPixelForValue(y) - offsetY,
      ];
      if (Math.hypot(dx, dy) < nearest.distance)
        nearest = { distance: Math.hypot(dx, dy), pick: source.pick };
    }
  }
  nearest.pick?.();
  return nearest.pick !== undefined;
}

/** A chart with its title and legend. It follows its width, the theme and its clock. */
export class LiveChart {
  /** @type {Plot | undefined} */
  #plot;
  #showMoment = () => {};
  #box = el("div", { class: "plot" });
  #canvas = el("canvas", { role: "img" });
  #caption = el("figcaption");
  #spec;
  element = el("figure", {}, this.#caption, this.#box);

  /** @param {ChartSpec} spec */
  constructor(spec) {
    this.#spec = spec;
    this.#box.append(this.#canvas);
    this.show(spec);
    onWidth(this.#box, () => this.#draw());
    onTheme(() => this.#draw());
    const clock = spec.x;
    if ("unit" in clock) {
      this.#canvas.addEventListener("click", (event) => this.#plot && pickAt(this.#plot, event));
      return;
    }
    clock.on("zoom", () => this.#draw());
    const area = () => this.#plot?.chartArea ?? { left: 0, right: 1, top: 0, bottom: 0 };
    this.#showMoment = attachClock(clock, this.#box, area, (event, time) => {
      if (this.#plot && !pickAt(this.#plot, event)) clock.seek(time);
    });
  }

  /** @param {ChartSpec} spec on the same clock as before, if any */
  show(spec) {
    this.#spec = { ...spec, series: spec.series.filter(({ points }) => points.length > 0) };
    this.element.dataset.chart = spec.title;
    this.#canvas.ariaLabel = `Chart: ${spec.title}`;
    this.#box.style.height = `${spec.height ?? 220}px`;
    fill(
      this.#caption,
      el("h3", {}, spec.title),
      spec.legend !== false && legendOf(this.#spec.series, () => this.#draw()),
      spec.hint && el("p", { class: "hint" }, spec.hint),
    );
    this.#draw();
  }

  #draw() {
    const { clientWidth, clientHeight } = this.#box;
    if (clientWidth === 0) return;
    Chart.defaults.font.family = getComputedStyle(this.#box).fontFamily;
    Chart.defaults.font.size = 11;
    this.#plot ??= new Chart(this.#canvas, {
      type: "scatter",
      data: { datasets: [] },
      options: { ...sizedByUs, scales: { x: { display: false }, y: { display: false } } },
    });
    this.#plot.resize(clientWidth, clientHeight);
    draw(this.#plot, this.#spec, clientWidth);
    this.#showMoment();
  }
}

/**
 * A chart that never changes its series.
 * @param {ChartSpec} spec
 */
export function chart(spec) {
  return new LiveChart(spec).element;
}
