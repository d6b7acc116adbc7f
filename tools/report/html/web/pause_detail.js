/** @import { ChartSpec } from "page/chart.js" */
/** @import { Pause, UsualPause, Worker } from "page/data.js" */
import { LiveChart } from "page/chart.js";
import { button, el, enable, fill } from "page/dom.js";
import { counted, human, moment, pauseName, words } from "page/format.js";
import { facts, hint } from "page/parts.js";
import { copiedIn, steps, whyThisLong } from "page/pause_steps.js";

/**
 * @param {Worker[]} workers
 * @param {number} length of the pause, in milliseconds
 * @param {boolean} copies and does little else
 * @returns {ChartSpec}
 */
function workersChart(workers, length, copies) {
  const lane = Math.max(Math.min(150 / workers.length, 22), 1);
  const activities = [
    [copies ? "Copying" : "Working", "blue"],
    ["Stealing", "orange"],
    ["Waiting", "grey"],
  ];
  const last = Math.max(...workers.map((times) => times.reduce((sum, ms) => sum + ms)));
  const shifts = workers.map(([start, busy, stealing]) => [
    start,
    busy,
    stealing,
    last - start - busy - stealing,
  ]);
  return {
    title: "Workers",
    hint: "Each bar adds up one GC thread's time by activity, and does not show their order.",
    x: { label: "Time into the pause", unit: "ms", max: length },
    y: { label: "Worker", unit: "count", lanes: workers.map((_, i) => `${i}`) },
    height: 52 + lane * workers.length,
    series: activities.map(([name, colour], step) => ({
      name,
      colour,
      style: "spans",
      size: Math.max(lane * 0.7, 1),
      points: shifts
        .map((times, y) => {
          const x = times.slice(0, step + 1).reduce((sum, ms) => sum + ms);
          const ms = times[step + 1];
          return { x, end: x + ms, y, describe: () => [`Worker ${y}`, `${name}: ${human("ms", ms)}`] };
        })
        .filter(({ x, end }) => end > x + 1e-6),
    })),
  };
}

/** @param {Pause} pause */
function pauseFacts(pause) {
  const { start, predicted_ms, cause, copied } = pause;
  return facts([
    ["At", moment(start)],
    ["Cause", cause],
    ["Predicted length", predicted_ms === undefined ? undefined : human("ms", predicted_ms)],
    ["To copy concurrently afterwards", copied && !copiedIn(pause) ? human("bytes", copied) : undefined],
  ]);
}

/**
 * The phases of a pause and what they had to do, beside those of the usual pause.
 * @param {Pause} pause
 * @param {UsualPause} usual
 */
function costTable(pause, usual) {
  const compared = usual.count > 1;
  /** @type {(label: string, unit: import("page/data.js").Unit, own: number | undefined, mean: number, step?: string) => HTMLElement | false} */
  const row = (label, unit, own, mean, step) =>
    own !== undefined &&
    own + mean > 0 &&
    el(
      "tr",
      step ? { class: "step", title: words(step) } : {},
      el("th", { scope: "row" }, label),
      el("td", { class: "number" }, human(unit, own)),
      compared && el("td", { class: "number" }, human(unit, mean)),
    );
  const heads = ["This pause", compared && "Usual"].map(
    (text) => text && el("th", { scope: "col", class: "number" }, text),
  );
  return el(
    "table",
    { class: "costs", "aria-label": "Phases and costs" },
    el("tr", {}, el("td"), ...heads),
    row("Length", "ms", pause.ms, usual.ms),
    ...Object.entries(steps).map(([key, { name, does }]) =>
      row(name, "ms", pause.steps && (pause.steps[key] ?? 0), usual.steps[key] ?? 0, does),
    ),
    row("Copied", "bytes", copiedIn(pause), usual.copied),
    row("Promoted", "bytes", pause.promoted, usual.promoted),
    row("Eden", "bytes", pause.eden, usual.eden),
    row("Heap before", "bytes", pause.used?.[0], usual.used[0]),
    row("Heap after", "bytes", pause.used?.[1], usual.used[1]),
    row("Workers", "count", pause.threads, usual.threads),
  );
}

/**
 * A card that explains one pause.
 * @param {Pause[]} pauses in the order of time
 * @param {Record<string, UsualPause>} usualByKind
 * @param {boolean} simulated
 * @param {(pause: Pause) => void} onStep to the one before or after
 */
export function pauseDetail(pauses, usualByKind, simulated, onStep) {
  let index = -1;
  const [title, why, costs, more] = [el("h3"), el("p", { class: "why" }), el("div"), el("div")];
  const workers = new LiveChart(workersChart([], 1, true));
  const previous = button("←", () => onStep(pauses[index - 1]), "Previous pause");
  const next = button("→", () => onStep(pauses[index + 1]), "Next pause");
  const element = el(
    "div",
    { class: "card", id: "pause" },
    el("div", { class: "heading" }, title, el("span", { class: "group" }, previous, next)),
    why,
    el("div", { class: "columns" }, costs, el("div", { class: "rows" }, more, workers.element)),
  );

  /** @param {Pause} pause */
  function show(pause) {
    if (pause === pauses[index]) return;
    index = pauses.indexOf(pause);
    enable(previous, index > 0);
    enable(next, index < pauses.length - 1);
    title.textContent = `${pauseName(pause.kind)} pause${pause.id < 0 ? "" : `, GC(${pause.id})`}`;
    const usual = usualByKind[pause.kind] ?? usualByKind.degenerated;
    fill(why, el("strong", {}, "Why this long: "), whyThisLong(pause, usual, simulated));
    const mean =
      usual.count > 1 &&
      hint(`"Usual" is the mean of the run's ${counted(usual.count, "pause")} of this kind.`);
    fill(costs, costTable(pause, usual), mean);
    const label = pause.kind === "final_mark" ? "Why the cycle began: " : "What the collector decided: ";
    fill(
      more,
      pauseFacts(pause),
      pause.reason && el("p", { class: "reason" }, el("strong", {}, label), pause.reason),
    );
    workers.element.hidden = !pause.workers;
    if (pause.workers)
      workers.show(
        workersChart(pause.workers, pause.ms, !pause.steps?.tracing && pause.kind !== "degenerated"),
      );
  }
  return { element, show };
}
