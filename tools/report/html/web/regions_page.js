/** @import { RegionsPage } from "page/data.js" */
import { chart } from "page/chart.js";
import { Clock, zoomControls } from "page/clock.js";
import { el } from "page/dom.js";
import { Frames, isCollected, isHumongous } from "page/film.js";
import { human } from "page/format.js";
import { card, hint, section, tiles } from "page/parts.js";
import { Player } from "page/player.js";
import { labs } from "page/region_look.js";
import { stacked } from "page/series.js";
import { heapChart, lanesChart } from "page/time_charts.js";

/**
 * The used heap, in the colours of the region player.
 * @param {Frames} frames
 * @param {Clock} clock
 */
export function useChart(frames, clock) {
  const percentages = frames.times.map((_, frame) => {
    const sums = { humongous: 0, collected: 0, trash: 0, tlab: 0, gclab: 0, plab: 0, shared: 0 };
    for (const region of frames.regions(frame)) {
      if (region.kind === "trash") sums.trash += region.used;
      else if (isCollected(region)) sums.collected += region.used;
      else if (isHumongous(region)) sums.humongous += region.used;
      else {
        sums.tlab += region.tlab;
        sums.gclab += region.gclab;
        sums.plab += region.plab;
        sums.shared += region.shared;
      }
    }
    return sums;
  });
  const layers = /** @type {const} */ ([
    { field: "humongous", name: "Humongous", colour: "orange" },
    ...labs.toReversed(),
    { field: "collected", name: "Collection set", colour: "yellow" },
    { field: "trash", name: "Trash", colour: "grey" },
  ]);
  const series = stacked(
    layers.map(({ field, name, colour }) => {
      const points = percentages.map((sums, i) => ({
        x: frames.times[i],
        y: (sums[field] * frames.film.region_size) / 100,
      }));
      return { name, colour, points };
    }),
  );
  return chart({
    title: "Regions by use",
    x: clock,
    y: { label: "Used", unit: "bytes" },
    series,
  });
}

/** @param {RegionsPage} page */
export async function regionsPage({ film, used, live, committed, chosen_time }) {
  const frames = await Frames.unpack(film);
  const clock = new Clock(frames.times[0], Math.max(frames.times.at(-1) ?? 0, used.at(-1)?.[0] ?? 0));
  const charts = card(
    heapChart({ used, live, committed, end: clock.end }, clock),
    useChart(frames, clock),
    lanesChart("Collector", frames.lanes(), clock),
    hint("Live is what the collector's last marking found. A phase is drawn until the next snapshot."),
  );
  const player = new Player(frames, clock);
  clock.seek(chosen_time);
  /** @param {RegionsPage["used"]} sizes */
  const peak = (sizes) => human("bytes", Math.max(...sizes.map(([, size]) => size)));
  return [
    tiles([
      { label: "Length", value: human("s", clock.end - clock.start) },
      { label: "Heap", value: human("bytes", film.regions * film.region_size) },
      { label: "Peak used", value: peak(used) },
      { label: "Peak live", value: peak(live) },
    ]),
    section("Timeline", zoomControls(clock), el("div", { class: "split even" }, charts, player.element)),
  ];
}
