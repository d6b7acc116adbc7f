// Charts of a whole run's pauses and survival.
/** @import { Axis } from "page/chart.js" */
/** @import { Clock } from "page/clock.js" */
/** @import { Curve, Pairs, Survival, Unit } from "page/data.js" */
/** @import { Series } from "page/series.js" */
import { chart } from "page/chart.js";
import { el } from "page/dom.js";
import { human, moment, plain } from "page/format.js";
import { card } from "page/parts.js";
import { pointsOf } from "page/series.js";
import { palette } from "page/theme.js";

/** @typedef {{name: string, colour: string, dashed?: boolean}} Look */

/** @param {(Look & {percentiles: Pairs, count: number})[]} runs */
export function percentilesChart(runs) {
  return chart({
    title: "Percentiles",
    hint: "How long the slowest pauses are.",
    // 1 / (1 - share) on a logarithmic axis gives each further nine the same room.
    x: { label: "Percentile", unit: "count", log: true, tick: (rarity) => `${plain(100 - 100 / rarity)}%` },
    y: { label: "Length", unit: "ms" },
    legend: runs.length > 1,
    series: runs.map(({ percentiles, count, ...look }) => {
      const points = percentiles.map(([share, ms], i) => ({
        x: 1 / (1 - (percentiles[i - 1]?.[0] ?? 0)),
        y: ms,
        describe: () => [`${look.name}: ${plain(share * 100, 4)}% within ${human("ms", ms)}`],
      }));
      const longest = points.slice(-1).map((point) => ({ ...point, x: Math.max(count * 1.5, 10) }));
      return { ...look, style: "line", steps: true, points: [...points, ...longest] };
    }),
  });
}

/** @param {(Look & {curve: Pairs})[]} runs */
export function utilisationChart(runs) {
  return chart({
    title: "Minimum mutator utilisation",
    hint: "For each length of time window, the share that the program still runs in the worst such window.",
    x: { label: "Window", unit: "ms", log: true },
    y: { label: "Program runs", unit: "share", max: 1 },
    legend: runs.filter(({ curve }) => curve.length > 0).length > 1,
    series: runs.map(({ curve, ...look }) => ({ ...look, style: "line", points: pointsOf(curve) })),
  });
}

/**
 * @param {Curve} curve
 * @param {number} index 0 for the simulated one
 * @returns {Omit<Series, "points">}
 */
function survivalLook({ name, points }, index) {
  if (index === 0) return { name, style: "line", colour: "ink", size: points.length > 300 ? 1 : 2.25 };
  return { name, style: "line", colour: palette[(index - 1) % palette.length], dashed: index % 2 === 0 };
}

/**
 * One tooltip for all curves at a point.
 * @param {Curve[]} curves
 * @param {Unit} unit
 * @param {(x: number) => string} place
 * @returns {(x: number) => string[]}
 */
function sideBySide(curves, unit, place) {
  return (x) => [
    place(x),
    ...curves.flatMap(({ name, points }) => {
      const point = points.find(([own]) => own === x);
      return point ? [`${name}: ${human(unit, point[1])}`] : [];
    }),
  ];
}

/** @param {number} age */
const atAge = (age) => `Age ${age}`;
/** @param {number} time */
const atTime = (time) => `At ${moment(time)}`;

/**
 * @param {Curve[]} curves the simulated one first
 * @param {Unit} unit
 * @param {(x: number) => string} place
 * @returns {Series[]}
 */
function survivalSeries(curves, unit, place) {
  const describe = sideBySide(curves, unit, place);
  return curves.map((curve, i) => ({
    ...survivalLook(curve, i),
    points: curve.points.map(([x, y]) => ({ x, y, describe: () => describe(x) })),
  }));
}

/**
 * How far each prediction lies above the simulated survival, and where it is most wrong.
 * @param {Curve[]} curves the simulated one first
 * @param {Axis} ages
 * @param {number} height
 * @param {boolean} nameWorst
 */
function errorByAge(curves, ages, height, nameWorst) {
  const truth = new Map(curves[0].points);
  const describe = sideBySide(curves, "share", atAge);
  const series = curves
    .map((curve, i) => ({
      ...survivalLook(curve, i),
      points: curve.points
        .filter(([x]) => truth.has(x))
        .map(([x, own]) => ({ x, own, y: own - (truth.get(x) ?? 0), describe: () => describe(x) })),
    }))
    .filter(({ points }, i) => i > 0 && points.length > 0);
  const worst = series.map(({ name, points }) => {
    const { x, own } = points.reduce((most, point) => (Math.abs(point.y) > Math.abs(most.y) ? point : most));
    return el(
      "li",
      {},
      el("b", {}, name === "Predicted" ? "The prediction" : name),
      `  has its largest error at age ${x}: ${human("share", own)} against the simulated ${human("share", truth.get(x))}.`,
    );
  });
  const hint = "Predicted minus simulated. Below zero, more survives than was expected.";
  return (
    series.length > 0 &&
    card(
      chart({ title: "Error by age", hint, x: ages, y: { label: "Error", unit: "share" }, height, series }),
      nameWorst
        ? el("ul", { class: "worst" }, ...worst)
        : el(
            "p",
            { class: "hint" },
            "The answer above weighs each age by its live bytes that are not promoted.",
          ),
    )
  );
}

/**
 * @param {Survival} survival
 * @param {Clock} clock
 * @param {number} height
 */
export function survivalCharts({ by_age, over_time, kept, ages_in_cycles }, clock, height = 220) {
  /** @param {Curve[]} curves */
  const any = (curves) => curves.some(({ points }) => points.length > 0);
  /** @type {Axis} */
  const ages = { label: ages_in_cycles ? "Age (cycles)" : "Age (regions)", unit: "count", whole: true };
  const byAge =
    any(by_age) &&
    chart({
      title: "By age",
      hint: ages_in_cycles
        ? "Of the young objects that one cycle finds alive at an age, the share that the next finds alive."
        : "The share of an eden region that survives, as a mean over pauses. Age 0 is the region filled last.",
      x: ages,
      y: { label: "Survives", unit: "share" },
      height,
      series: survivalSeries(by_age, "share", atAge),
    });
  const overTime =
    any(over_time) &&
    chart({
      title: "Over time",
      hint: "What survived each collection, and what was expected to.",
      x: clock,
      y: { label: "Survivors", unit: "bytes" },
      height,
      series: survivalSeries(over_time, "bytes", atTime),
    });
  const besideLog =
    any(kept) &&
    chart({
      title: "Compared with the log",
      hint: "What each young pause copied to survivor space or promoted, as far as a GC log shows.",
      x: clock,
      y: { label: "Kept", unit: "bytes" },
      height,
      series: survivalSeries(kept, "bytes", atTime),
    });
  return [
    overTime && card(overTime),
    byAge && card(byAge),
    byAge && errorByAge(by_age, ages, height, !ages_in_cycles),
    besideLog && card(besideLog),
  ].filter(Boolean);
}
