/** @import { Pairs, RegionsPage } from "page/data.js" */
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
 * The bytes of a frame, by what they are used for. When the heap shrinks, they go in this order.
 * @param {Frames} frames
 * @param {number} frame
 */
function usesIn(frames, frame) {
  const sums = { trash: 0, collected: 0, tlab: 0, gclab: 0, shared: 0, plab: 0, humongous: 0 };
  const percent = frames.film.region_size / 100;
  for (const region of frames.regions(frame)) {
    if (region.kind === "trash") sums.trash += region.used * percent;
    else if (isCollected(region)) sums.collected += region.used * percent;
    else if (isHumongous(region)) sums.humongous += region.used * percent;
    else for (const { field } of labs) sums[field] += region[field] * percent;
  }
  return sums;
}

/**
 * Shares out each point of the heap's curve. The frames alone are too far apart to draw lines between.
 * @param {Frames} frames
 * @param {Pairs} used
 */
function usesOverTime(frames, used) {
  let frame = 0;
  let sums = usesIn(frames, 0);
  return used.flatMap(([time, size]) => {
    const [before, earlier] = [frame, sums];
    while (frames.times[frame + 1] <= time) frame++;
    sums = frame > before ? usesIn(frames, frame) : { ...sums };
    let excess = Object.values(sums).reduce((sum, bytes) => sum + bytes) - size;
    if (excess < 0) sums.tlab -= excess;
    for (const use of /** @type {(keyof typeof sums)[]} */ (Object.keys(sums))) {
      const freed = Math.max(0, Math.min(excess, sums[use]));
      sums[use] -= freed;
      excess -= freed;
    }
    // Regions join the collection set all at once, not bit by bit since the point before.
    const chosen = sums.collected + sums.trash;
    const justChosen = chosen > 0 && earlier.collected + earlier.trash === 0;
    const untilNow = justChosen ? [{ ...sums, time, tlab: sums.tlab + chosen, collected: 0, trash: 0 }] : [];
    return [...untilNow, { ...sums, time }];
  });
}

/**
 * The used heap, in the colours of the region player.
 * @param {Frames} frames
 * @param {Pairs} used
 * @param {Clock} clock
 */
export function useChart(frames, used, clock) {
  const uses = usesOverTime(frames, used);
  const layers = /** @type {const} */ ([
    { field: "humongous", name: "Humongous", colour: "orange" },
    ...labs.toReversed(),
    { field: "collected", name: "Collection set", colour: "yellow" },
    { field: "trash", name: "Trash", colour: "grey" },
  ]);
  const series = stacked(
    layers.map(({ field, name, colour }) => {
      const points = uses.map((sums) => ({ x: sums.time, y: sums[field] }));
      const own =
        frames.film.words?.kinds[
          field === "collected" ? "collection_set" : field === "humongous" ? "humongous_start" : field
        ];
      return { name: own ?? name, colour, points };
    }),
  );
  return chart({
    title: `${frames.film.words?.unit ?? "Regions"} by use`,
    hint: frames.film.thinned
      ? "The total is that of the heap. Between the frames of the player, its parts are estimated."
      : undefined,
    x: clock,
    y: { label: "Used", unit: "bytes" },
    series,
  });
}

/** In seconds. The collector frees trash within milliseconds, so it does not last until a snapshot this far off. */
const trashOutlived = 0.5;

/**
 * @param {Frames} frames
 * @param {Pairs} used at each snapshot
 * @returns {Pairs}
 */
function withTrashFreed(frames, used) {
  const frameAt = new Map(frames.times.map((time, frame) => [time, frame]));
  return used.flatMap(([time, size], i) => {
    const frame = frameAt.get(time);
    const trash =
      frame !== undefined && used[i + 1]?.[0] > time + trashOutlived ? usesIn(frames, frame).trash : 0;
    const sizes = trash > 0 ? [size, Math.max(size - trash, 0)] : [size];
    return sizes.map((each) => /** @type {Pairs[0]} */ ([time, each]));
  });
}

/** @param {RegionsPage} page */
export async function regionsPage({ film, used: logged, live, committed, chosen_time }) {
  const frames = await Frames.unpack(film);
  const used = withTrashFreed(frames, logged);
  const clock = new Clock(frames.times[0], Math.max(frames.times.at(-1) ?? 0, used.at(-1)?.[0] ?? 0));
  const charts = card(
    heapChart({ used, live, committed, end: clock.end }, clock),
    useChart(frames, used, clock),
    lanesChart("Collector", frames.lanes(), clock),
    hint(
      "Live is what the collector's last marking found. Straight lines join the snapshots, except that trash regions are drawn as freed at once. A phase is drawn until the next snapshot.",
    ),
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
