/** @import { PointStyle } from "chart.js" */
/** @import { Clock } from "page/clock.js" */
/** @import { Lane, Pairs, Pause, Trace } from "page/data.js" */
/** @import { Point, Series } from "page/series.js" */
import { chart } from "page/chart.js";
import { human, moment, pauseName } from "page/format.js";
import { pointsOf, stacked } from "page/series.js";

/**
 * A value that holds to the end of the run.
 * @param {Pairs} pairs
 * @param {number} end
 */
function held(pairs, end) {
  const last = pairs.at(-1);
  return pointsOf(last ? [...pairs, [end, last[1]]] : []);
}

/**
 * @param {Pick<Trace, "used" | "live" | "committed" | "end">} trace
 * @param {Clock} clock
 */
export function heapChart({ used, live, committed, end }, clock) {
  return chart({
    title: "Heap",
    x: clock,
    y: { label: "Size", unit: "bytes" },
    series: [
      { name: "Live", colour: "green", style: "line", size: 2, points: pointsOf(live) },
      { name: "Used", colour: "blue", style: "area", points: pointsOf(used) },
      { name: "Committed", colour: "grey", style: "line", steps: true, points: held(committed, end) },
    ],
  });
}

/**
 * @param {Trace} trace
 * @param {Clock} clock
 */
export function generationsChart({ generations, marking_threshold, end }, clock) {
  /** @type {(name: string, colour: string, column: number) => {name: string, colour: string, points: Point[]}} */
  const layer = (name, colour, column) => ({
    name,
    colour,
    points: generations.map((row) => ({ x: row[0], y: row[column] })),
  });
  const threshold = held(marking_threshold, end);
  return chart({
    title: "Generations",
    x: clock,
    y: { label: "Size", unit: "bytes" },
    series: [
      {
        name: "Marking threshold",
        colour: "ink",
        style: "line",
        steps: true,
        dashed: true,
        size: 1.25,
        points: threshold,
      },
      ...stacked([
        layer("Old", "blue", 3),
        layer("Humongous", "orange", 4),
        layer("Survivor", "purple", 2),
        layer("Eden", "mint", 1),
      ]),
    ],
  });
}

/** Each kind differs from the others of its collector in colour or shape. @type {Record<string, [string, PointStyle]>} */
const pauseLooks = {
  full: ["red", "crossRot"],
  degenerated_to_full: ["red", "triangle"],
  degenerated: ["orange", "triangle"],
  evacuation_failed: ["orange", "triangle"],
  young: ["blue", "circle"],
  concurrent_start: ["green", "rectRot"],
  prepare_mixed: ["sky", "rect"],
  mixed: ["purple", "rect"],
  remark: ["olive", "rectRot"],
  cleanup: ["grey", "circle"],
  init_mark: ["blue", "circle"],
  final_mark: ["green", "rectRot"],
  init_update_refs: ["sky", "rect"],
  final_update_refs: ["purple", "rect"],
  final_roots: ["olive", "rectRot"],
  other: ["grey", "rect"],
};

/** @param {Pause} pause */
function lookOf({ kind, upgraded, evacuation_failed }) {
  return upgraded
    ? "degenerated_to_full"
    : evacuation_failed && kind !== "degenerated"
      ? "evacuation_failed"
      : kind;
}

/**
 * Every pause of the trace, with the Full GCs of which it has only the time and the length.
 * @param {Trace} trace
 * @returns {Pause[]}
 */
export function allPauses({ pauses, other_full_gcs }) {
  const others = other_full_gcs.map(([start, ms]) => ({ id: -1, kind: "full", cause: "", start, ms }));
  return [...pauses, ...others].sort((a, b) => a.start - b.start);
}

/**
 * @param {Pause} pause
 * @returns {Point}
 */
export function pausePoint(pause) {
  const { id, kind, ms, start } = pause;
  const describe = () => [
    `${id < 0 ? "" : `GC(${id}) `}${pauseName(kind)}: ${human("ms", ms)}`,
    `at ${moment(start)}`,
  ];
  return { x: start, y: ms, describe };
}

/**
 * A goal far above every pause would flatten them all, so it starts hidden.
 * @param {number} goal in milliseconds
 * @param {number} longest
 * @param {Clock} clock
 * @returns {Series}
 */
export function goalLine(goal, longest, { start, end }) {
  const points = [start, end].map((x) => ({ x, y: goal }));
  const name = `Goal of ${human("ms", goal)}`;
  return {
    name,
    colour: "ink",
    style: "line",
    dashed: true,
    size: 1.25,
    points,
    hidden: goal > 2.5 * longest,
  };
}

/**
 * @param {Pause[]} pauses
 * @param {number | null} goal in milliseconds
 * @param {Clock} clock
 * @param {(pause: Pause) => void} onPick
 */
export function pausesChart(pauses, goal, clock, onPick) {
  /** @type {Series[]} */
  const series = Object.entries(pauseLooks).map(([look, [colour, shape]]) => ({
    name: pauseName(look),
    colour,
    shape,
    style: "dots",
    ...(look.endsWith("full") && { size: 5 }),
    points: pauses
      .filter((pause) => lookOf(pause) === look)
      .map((pause) => ({ ...pausePoint(pause), pick: () => onPick(pause) })),
  }));
  if (goal !== null)
    series.push(
      goalLine(
        goal,
        pauses.reduce((most, { ms }) => Math.max(most, ms), 0),
        clock,
      ),
    );
  return chart({
    title: "Pauses",
    hint: "Click a pause to see why it took so long.",
    x: clock,
    y: { label: "Length", unit: "ms" },
    series,
  });
}

/** @type {Record<string, string>} */
const laneColours = {
  Marking: "blue",
  "Old marking": "sky",
  "Rebuilding remembered sets": "purple",
  Evacuating: "green",
  "Updating references": "purple",
  Stalled: "red",
  Degenerated: "orange",
  Full: "red",
};

/**
 * @param {string} title
 * @param {Lane[]} all
 * @param {Clock} clock
 */
export function lanesChart(title, all, clock) {
  const lanes = all.filter(({ spans }) => spans.length > 0);
  if (lanes.length === 0) return undefined;
  return chart({
    title,
    x: clock,
    y: { label: "", unit: "count", lanes: lanes.map(({ name }) => name) },
    height: 52 + 31 * lanes.length,
    legend: false,
    series: lanes.map(({ name, spans }, y) => ({
      name,
      colour: laneColours[name] ?? "grey",
      style: "spans",
      size: 10,
      points: spans.map(([x, end]) => ({
        x,
        end,
        y,
        describe: () => [`${name}: ${human("s", end - x)}`, `from ${moment(x)}`],
      })),
    })),
  });
}

/**
 * Tells the reader what a long run's charts leave out.
 * @param {Trace} trace
 */
export function thinningNote({ thinned, pauses, other_full_gcs, pause_count, all_full_gcs }) {
  if (!thinned) return "";
  const shown = pauses.length + other_full_gcs.length;
  const kept = `${human("count", shown)} of ${human("count", pause_count)} pauses are shown: the longest of each kind in each
    interval, the longest overall, and ${all_full_gcs ? "every Full GC" : "the longest Full GCs"}.`;
  return `This run is long, so the charts keep only the peaks and troughs of each interval. ${shown < pause_count ? kept : ""}
    Figures and percentiles count everything.`;
}
