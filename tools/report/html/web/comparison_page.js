/** @import { ComparedRun, ComparisonPage, Figure, Ranged } from "page/data.js" */
/** @import { Series } from "page/series.js" */
import { chart } from "page/chart.js";
import { Clock, zoomControls } from "page/clock.js";
import { percentilesChart, utilisationChart } from "page/distribution_charts.js";
import { el } from "page/dom.js";
import { change, human, signed } from "page/format.js";
import { card, columns, flagLine, hint, section, verdict } from "page/parts.js";
import { pointsOf } from "page/series.js";
import { allPauses, goalLine, pausePoint, thinningNote } from "page/time_charts.js";

const looks = /** @type {const} */ ({
  logged: { colour: "grey", shape: "circle" },
  reproduced: { colour: "blue", shape: "rectRot" },
  changed: { colour: "orange", shape: "triangle" },
});

/**
 * The last run against the one before. What the log has is not new, even if its reproduction lacks it.
 * @param {Figure} figure
 * @param {ComparedRun[]} runs
 */
function badgeOf({ key, unit }, runs) {
  const [before, after] = runs.slice(-2).map(({ figures }) => figures[key]?.value);
  if (runs.length < 2 || before === undefined || after === undefined) return undefined;
  if (before > 0) return change(before, after);
  const logged = runs.length > 2 ? runs[0].figures[key]?.value : 0;
  if (logged > 0) return after > 0 ? `${change(logged, after)} against the log` : "only in the log";
  return after > 0 ? signed(unit, after) : "same";
}

/**
 * One figure of each run as a bar, with its range.
 * @param {Figure} figure
 * @param {ComparedRun[]} runs
 */
function figureBars({ key, label, unit }, runs) {
  const known = runs.filter(({ figures }) => figures[key]);
  const most =
    Math.max(...known.map(({ figures }) => Math.max(figures[key].value, figures[key].high ?? 0))) || 1;
  /** @type {(from: number, to: number) => string} */
  const extent = (from, to) => `left: ${(100 * from) / most}%; width: ${(100 * (to - from)) / most}%`;
  const rows = runs.map(({ name, role, figures, out_of_memory }) => {
    if (!figures[key])
      return el(
        "div",
        {},
        el("dt", {}, name),
        el("dd"),
        el("dd", { class: "hint" }, out_of_memory ? "out of memory" : "not known"),
      );
    /** @type {Ranged} */
    const { value, low = value, high = value } = figures[key];
    const bar = el("span", {
      class: "bar",
      style: `${extent(0, value)}; background: var(--${looks[role].colour})`,
    });
    const range = low < high && el("span", { class: "range", style: extent(low, high) });
    const [from, to] = [human(unit, low), human(unit, high)];
    const bounds = from !== to && el("small", {}, `${from} to ${to}`);
    return el(
      "div",
      { "data-run": role },
      el("dt", {}, name),
      el("dd", { class: "track" }, bar, range),
      el("dd", {}, el("b", {}, human(unit, value)), bounds),
    );
  });
  const badge = badgeOf({ key, label, unit }, runs);
  const heading = el(
    "div",
    { class: "heading" },
    el("h3", {}, label),
    badge && el("span", { class: "badge", title: "The change between the last two bars" }, badge),
  );
  return (
    known.length > 0 &&
    el("div", { class: "card", "data-figure": key }, heading, el("dl", { class: "bars" }, ...rows))
  );
}

/**
 * @param {ComparedRun[]} runs
 * @param {Clock} clock
 */
function overlays(runs, clock) {
  const frontFirst = runs.toReversed();
  /** @type {Series[]} */
  const used = frontFirst.map(({ name, role, trace }) => ({
    name,
    ...looks[role],
    style: role === "logged" ? "area" : "line",
    size: 1.25,
    points: pointsOf(trace.used),
  }));
  /** @type {Series[]} */
  const pauses = frontFirst.flatMap(({ name, role, trace }) => {
    const all = allPauses(trace);
    /** @param {boolean} full */
    const points = (full) =>
      all.filter(({ kind, upgraded = false }) => (kind === "full" || upgraded) === full).map(pausePoint);
    return [
      { name, ...looks[role], style: "dots", points: points(false) },
      {
        name: `${name}, Full GC`,
        ...looks[role],
        shape: "crossRot",
        size: 5,
        style: "dots",
        points: points(true),
      },
    ];
  });
  const longest = Math.max(...runs.map(({ trace }) => trace.percentiles.at(-1)?.[1] ?? 0));
  const goal = frontFirst[0].pause_goal_ms;
  if (goal !== null) pauses.push(goalLine(goal, longest, clock));
  const thinned = runs.findLast(({ trace }) => trace.thinned);
  return card(
    chart({ title: "Heap in use", x: clock, y: { label: "Size", unit: "bytes" }, height: 240, series: used }),
    chart({ title: "Pauses", x: clock, y: { label: "Length", unit: "ms" }, series: pauses }),
    hint("Each simulated curve is a single run of the scenario that fits best."),
    thinned && hint(`${thinned.name}: ${thinningNote(thinned.trace)}`),
  );
}

/** @param {ComparisonPage} page */
export function comparisonPage({ answer, severity, figures, runs }) {
  const clock = new Clock(
    Math.min(...runs.map(({ trace }) => trace.start)),
    Math.max(...runs.map(({ trace }) => trace.end)),
  );
  const styled = runs.map(({ name, role, trace }) => ({
    name,
    colour: looks[role].colour,
    dashed: role === "reproduced",
    trace,
  }));
  const percentiles = percentilesChart(
    styled.map(({ trace, ...look }) => ({
      ...look,
      percentiles: trace.percentiles,
      count: trace.pause_count,
    })),
  );
  const utilisation = utilisationChart(
    styled.map(({ trace, ...look }) => ({ ...look, curve: trace.utilisation })),
  );
  const flags = runs.filter((run) => run.flags).map((run) => flagLine(run.name, run.flags));
  return [
    verdict(severity, answer),
    section(
      "Figures",
      hint(
        "A thin line spans a range, which is meant to hold the real figure four times in five. Each badge compares the last two bars.",
      ),
      el("div", { class: "columns narrow" }, ...figures.map((figure) => figureBars(figure, runs))),
    ),
    section("Timeline", zoomControls(clock), overlays(runs, clock)),
    section("Pauses", null, columns(card(percentiles), card(utilisation))),
    flags.length > 0 && section("Flags", null, card(...flags)),
  ];
}
