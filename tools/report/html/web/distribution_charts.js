// Charts of a whole run's pauses and survival.
/** @import { Clock } from "page/clock.js" */
/** @import { Curve, Pairs, Survival } from "page/data.js" */
/** @import { Series } from "page/series.js" */
import { chart } from "page/chart.js";
import { human, plain } from "page/format.js";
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
    hint: "What pauses leave of the worst window of each length.",
    x: { label: "Window", unit: "ms", log: true },
    y: { label: "Program runs", unit: "share", max: 1 },
    legend: runs.filter(({ curve }) => curve.length > 0).length > 1,
    series: runs.map(({ curve, ...look }) => ({ ...look, style: "line", points: pointsOf(curve) })),
  });
}

/**
 * @param {Curve[]} curves the simulated one first
 * @returns {Series[]}
 */
function survivalSeries(curves) {
  return curves.map(({ name, points }, i) => ({
    name,
    style: "line",
    points: pointsOf(points),
    ...(i === 0
      ? { colour: "ink", size: points.length > 300 ? 1 : 2.25 }
      : { colour: palette[(i - 1) % palette.length], dashed: i % 2 === 0 }),
  }));
}

/**
 * @param {Survival} survival
 * @param {Clock} clock
 * @param {number} height
 */
export function survivalCharts({ by_age, over_time, kept, ages_in_cycles }, clock, height = 220) {
  /** @param {Curve[]} curves */
  const any = (curves) => curves.some(({ points }) => points.length > 0);
  const byAge =
    any(by_age) &&
    chart({
      title: "By age",
      hint: ages_in_cycles
        ? "Of the young objects that one cycle finds alive at an age, the share that the next finds alive."
        : "The share of an eden region that survives, as a mean over pauses. Age 0 is the region filled last.",
      x: { label: ages_in_cycles ? "Age (cycles)" : "Age (regions)", unit: "count" },
      y: { label: "Survives", unit: "share" },
      height,
      series: survivalSeries(by_age),
    });
  const overTime =
    any(over_time) &&
    chart({
      title: "Over time",
      hint: "What survived each collection, and what was expected to.",
      x: clock,
      y: { label: "Survivors", unit: "bytes" },
      height,
      series: survivalSeries(over_time),
    });
  const besideLog =
    any(kept) &&
    chart({
      title: "Beside the log",
      hint: "All that each young pause kept, as far as a GC log tells.",
      x: clock,
      y: { label: "Kept", unit: "bytes" },
      height,
      series: survivalSeries(kept),
    });
  return [overTime, byAge, besideLog].filter(Boolean).map((figure) => card(figure));
}
