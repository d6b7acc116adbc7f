/** @import { ChartSpec } from "page/chart.js" */
/** @import { Pause, Worker } from "page/data.js" */
import { LiveChart } from "page/chart.js";
import { button, el, fill } from "page/dom.js";
import { human, moment, words } from "page/format.js";
import { facts, hint } from "page/parts.js";

/**
 * @param {Worker[]} workers
 * @param {number} length of the pause, in milliseconds
 * @returns {ChartSpec}
 */
function workersChart(workers, length) {
  const lane = Math.max(Math.min(150 / workers.length, 22), 1);
  const steps = [
    ["Copying", "blue"],
    ["Stealing", "orange"],
    ["Terminating", "grey"],
  ];
  return {
    title: "Workers",
    x: { label: "Time into the pause", unit: "ms", max: length },
    y: { label: "Worker", unit: "count", lanes: workers.map((_, i) => `${i}`) },
    height: 52 + lane * workers.length,
    series: steps.map(([name, colour], step) => ({
      name,
      colour,
      style: "spans",
      size: Math.max(lane * 0.7, 1),
      points: workers
        .map((times, y) => {
          const x = times.slice(0, step + 1).reduce((sum, ms) => sum + ms);
          const ms = times[step + 1];
          return { x, end: x + ms, y, describe: () => [`Worker ${y}`, `${name}: ${human("ms", ms)}`] };
        })
        .filter(({ x, end }) => end > x),
    })),
  };
}

/** @param {Pause} pause */
function pauseFacts({ start, ms, predicted_ms, cause, used, eden_regions, copied, promoted, ...pause }) {
  const expected = predicted_ms === undefined ? "" : `, predicted ${human("ms", predicted_ms)}`;
  return facts([
    ["At", moment(start)],
    ["Length", human("ms", ms) + expected],
    ["Cause", cause],
    ["Trouble", pause.upgraded ? "Ended as a Full GC" : pause.evacuation_failed && "Evacuation failed"],
    ["Heap", used?.map((size) => human("bytes", size)).join(" → ")],
    ["Eden", eden_regions && `${eden_regions[0]} regions, next ${eden_regions[1]}`],
    ["Copied", copied ? human("bytes", copied) : undefined],
    ["Promoted", promoted ? human("bytes", promoted) : undefined],
  ]);
}

/**
 * A card that explains one pause.
 * @param {Pause[]} pauses in the order of time
 * @param {(pause: Pause) => void} onStep to the one before or after
 */
export function pauseDetail(pauses, onStep) {
  let index = 0;
  const title = el("h3");
  const text = el("div");
  const workers = new LiveChart(workersChart([], 1));
  const previous = button("←", () => onStep(pauses[index - 1]), "Previous pause");
  const next = button("→", () => onStep(pauses[index + 1]), "Next pause");
  const heading = el("div", { class: "heading" }, title, el("span", { class: "group" }, previous, next));
  const element = el("div", { class: "card", id: "pause" }, heading, text, workers.element);

  /** @param {Pause} pause */
  function show(pause) {
    index = pauses.indexOf(pause);
    previous.disabled = index === 0;
    next.disabled = index === pauses.length - 1;
    title.textContent = `${words(pause.kind)} pause${pause.id < 0 ? "" : `, GC(${pause.id})`}`;
    const why = pause.reason && el("p", { class: "reason" }, el("strong", {}, "Why: "), pause.reason);
    fill(text, hint("Click a pause in the chart to see it here."), pauseFacts(pause), why);
    workers.element.hidden = !pause.workers;
    if (pause.workers) workers.show(workersChart(pause.workers, pause.ms));
  }
  return { element, show };
}
