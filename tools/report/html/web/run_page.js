/** @import { Pause, RunPage } from "page/data.js" */
import { Clock, zoomControls } from "page/clock.js";
import { percentilesChart, survivalCharts, utilisationChart } from "page/distribution_charts.js";
import { choice, el } from "page/dom.js";
import { Frames } from "page/film.js";
import { flameGraph, meaningOf, plainView } from "page/flame.js";
import { counted, human, namePauses, pauseName } from "page/format.js";
import { card, columns, facts, findingList, flagLine, hint, section, tiles, verdict } from "page/parts.js";
import { pauseDetail } from "page/pause_detail.js";
import { Player } from "page/player.js";
import { useChart } from "page/regions_page.js";
import { tableCard } from "page/table.js";
import {
  allPauses,
  generationsChart,
  heapChart,
  lanesChart,
  pausesChart,
  thinningNote,
} from "page/time_charts.js";

/** @param {RunPage} page */
function outcome({ summary, findings, answer }) {
  if (answer)
    return verdict(findings.find(({ severity }) => severity !== "note")?.severity ?? "fine", answer);
  const elapsed = human("s", summary.elapsed_s);
  if (summary.outcome !== "completed") return verdict("trouble", [`OutOfMemoryError after ${elapsed}.`]);
  const troubles = /** @type {const} */ ([
    ["forced_full_gcs", "Full GC"],
    ["degenerated_gcs", "degenerated GC"],
  ])
    .filter(([key]) => summary[key])
    .map(([key, name]) => counted(summary[key] ?? 0, name));
  const worst = findings.find((finding) => finding.severity !== "note");
  const ending =
    troubles.length > 0
      ? `, with ${troubles.join(" and ")}.`
      : worst
        ? `. ${worst.title}.`
        : ", with no sign of trouble.";
  const paused = `The program was paused for ${human("share", summary.pause_share)} of the time, at most ${human("ms", summary.pause_max_ms)} at once.`;
  return verdict(worst?.severity ?? "fine", [
    `Completed in ${elapsed}${ending}`,
    summary.pauses ? paused : "The heap never had to be collected.",
  ]);
}

/** @param {RunPage} page */
function headline({ summary, figures, answer }) {
  const withoutGoal = summary.cycles ? "stall_total_ms" : "pause_total_ms";
  const waiting = summary.pause_goal_ms === null ? withoutGoal : "pauses_over_goal";
  const keys = [
    "collections",
    "full_gcs",
    summary.latency_p99_ms ? "latency_p99_ms" : "pause_p99_ms",
    "pause_max_ms",
    waiting,
    "gc_cpu_share",
    "heap_after_gc_bytes",
    "allocation_rate_bytes_per_s",
  ];
  return tiles(
    keys.flatMap((wanted) =>
      figures
        .filter(({ key }) => key === wanted && (summary[key] !== null || !answer))
        .map(({ key, label, unit }) => ({
          key,
          label,
          value: human(unit, summary[key]),
          alarm: key === "full_gcs" && Boolean(summary.forced_full_gcs),
        })),
    ),
  );
}

/**
 * @param {RunPage} page
 * @param {Clock} clock
 * @param {Frames} frames
 */
function timeline({ trace, summary, answer }, clock, frames) {
  const pauses = allPauses(trace);
  const detail = pauseDetail(pauses, trace.usual, !answer, pick);
  const player = frames.times.length > 0 ? new Player(frames, clock, pauses) : undefined;
  /** @param {Pause} pause */
  function pick(pause) {
    clock.seek(pause.start);
    detail.show(pause);
    player?.showPause(pause);
  }
  if (pauses.length > 0) {
    clock.on("seek", () =>
      detail.show(pauses.findLast(({ start }) => start <= (clock.now ?? 0)) ?? pauses[0]),
    );
    pick(pauses.reduce((longest, pause) => (pause.ms > longest.ms ? pause : longest)));
  }
  const charts = card(
    heapChart(trace, clock),
    trace.generations.length > 0
      ? generationsChart(trace, clock)
      : player && useChart(frames, trace.used, clock),
    lanesChart("Concurrent work and stalls", trace.lanes, clock),
    pauses.length > 0 && pausesChart(pauses, summary.pause_goal_ms, clock, pick),
    trace.thinned && hint(thinningNote(trace)),
  );
  const left = el("div", { class: "rows" }, charts, pauses.length > 0 && detail.element);
  const element = section(
    "Timeline",
    zoomControls(clock),
    player ? el("div", { class: "split" }, left, player.element) : left,
  );
  /** @param {number} time */
  const show = (time) => {
    const around = Math.min(
      (trace.end - trace.start) / 8,
      (20 * (trace.end - trace.start)) / (pauses.length + 1),
    );
    clock.zoom(time - around, time + around);
    const pause = pauses.find(({ start }) => start === time);
    if (pause) pick(pause);
    else clock.seek(time);
    element.scrollIntoView();
  };
  return { element, show };
}

/** @param {RunPage} page */
function pauseStatistics({ trace }) {
  const percentiles = percentilesChart([
    { name: "Pauses", colour: "blue", percentiles: trace.percentiles, count: trace.pause_count },
  ]);
  const utilisation = utilisationChart([
    { name: "Counting pauses", colour: "blue", curve: trace.utilisation },
    { name: "Counting stalls too", colour: "red", dashed: true, curve: trace.utilisation_with_stalls },
  ]);
  const kinds = tableCard({
    title: "By kind",
    hint: "",
    columns: [
      { label: "Kind" },
      { label: "Count", unit: "count" },
      { label: "Total", unit: "ms" },
      { label: "Mean", unit: "ms" },
      { label: "Longest", unit: "ms" },
    ],
    rows: trace.kinds.map(([kind, count, total, longest]) => [
      pauseName(kind),
      count,
      total,
      total / count,
      longest,
    ]),
  });
  return section("Pauses", null, columns(card(percentiles), card(utilisation), kinds));
}

/** @param {RunPage} page */
function allocation({ flame: { measures, frames } }) {
  const graph = flameGraph(frames, plainView(0));
  const meaning = hint(meaningOf(measures[0]));
  const chooser = choice("Bytes", measures, 0, (measure) => {
    meaning.textContent = meaningOf(measures[measure]);
    graph.show(plainView(measure));
  });
  return section("Allocation", chooser, meaning, graph.element);
}

/** @param {RunPage} page */
export async function runPage(page) {
  const { trace, summary, figures } = page;
  namePauses(page.pause_names);
  const clock = new Clock(trace.start, trace.end);
  const overTime = timeline(page, clock, await Frames.unpack(page.film));
  const survival = survivalCharts(page.survival, clock);
  const known = figures.filter(({ key }) => summary[key] !== null);
  return [
    outcome(page),
    headline(page),
    findingList(page.findings, overTime.show),
    overTime.element,
    trace.pause_count > 0 && pauseStatistics(page),
    survival.length > 0 && section("Survival", null, columns(...survival)),
    page.flame.frames.length > 1 && allocation(page),
    section(
      "All figures",
      null,
      card(
        facts(known.map(({ key, label, unit }) => [label, human(unit, summary[key])])),
        page.flags && flagLine("JVM flags", page.flags),
      ),
    ),
  ];
}
