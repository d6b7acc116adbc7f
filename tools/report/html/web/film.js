// Frames of the heap, region by region.
/** @import { Film, Lane, Pause, RegionKind } from "page/data.js" */

/**
 * Levels are percentages of the region.
 * @typedef {object} Region
 * @property {RegionKind} kind
 * @property {boolean} old
 * @property {number} age
 * @property {number} used
 * @property {number} live
 * @property {number} tlab
 * @property {number} gclab
 * @property {number} plab
 * @property {number} shared
 */

/** @param {Region} region */
export const holdsObjects = ({ kind }) =>
  kind !== "empty_uncommitted" && kind !== "empty_committed" && kind !== "trash";
/** @param {Region} region */
export const isHumongous = ({ kind }) =>
  kind === "humongous_start" || kind === "humongous_continuation" || kind === "pinned_humongous_start";
/** @param {Region} region */
export const isCollected = ({ kind }) => kind === "collection_set" || kind === "pinned_collection_set";
/** @param {Region} region */
export const isPinned = ({ kind }) => kind.startsWith("pinned");

/**
 * What the collector is doing, by the status word.
 * @param {number} status
 */
export function activitiesOf(status) {
  if (status & 128) return ["Full"];
  if (status & 64) return ["Degenerated"];
  const names = ["", "Marking", "Evacuating", "Updating references"];
  const old = names[(status >> 2) & 3].toLowerCase();
  return [names[status & 3], names[(status >> 4) & 3], old && `Old ${old}`].filter((name) => name);
}

const bytesPerRun = 10;
/** In seconds. Times and lengths are each rounded to the microsecond. */
export const rounding = 1.5e-6;

/** @param {Pause} pause */
export const endOf = ({ start, ms }) => start + ms / 1000;

export class Frames {
  /**
   * @param {Film} film
   * @param {Uint8Array} runs of equal regions: their number, and then their fields
   * @param {Uint32Array} starts for each region of each frame, where its fields begin
   */
  constructor(film, runs, starts) {
    this.film = film;
    this.runs = runs;
    this.starts = starts;
    this.times = film.frames.map(([time]) => time);
  }

  /** @param {Film} film */
  static async unpack(film) {
    const text = atob(film.cells);
    const packed = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
    const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
    const runs = new Uint8Array(await new Response(stream).arrayBuffer());
    const starts = new Uint32Array(film.frames.length * film.regions);
    for (let run = 0, cell = 0; run < runs.length; cell += runs[run], run += bytesPerRun) {
      starts.fill(run + 1, cell, cell + runs[run]);
    }
    return new Frames(film, runs, starts);
  }

  /**
   * @param {number} frame
   * @param {number} index
   * @returns {Region}
   */
  region(frame, index) {
    const {
      runs,
      film: { regions, kinds },
    } = this;
    const at = this.starts[frame * regions + index];
    return {
      kind: kinds[runs[at]],
      old: runs[at + 1] === 2,
      age: runs[at + 2],
      used: runs[at + 3],
      live: runs[at + 4],
      tlab: runs[at + 5],
      gclab: runs[at + 6],
      plab: runs[at + 7],
      shared: runs[at + 8],
    };
  }

  /** @param {number} frame */
  regions(frame) {
    return Array.from({ length: this.film.regions }, (_, index) => this.region(frame, index));
  }

  /**
   * The last frame at or before a time.
   * @param {number} time
   */
  at(time) {
    return Math.max(
      this.times.findLastIndex((start) => start <= time),
      0,
    );
  }

  /**
   * The frame that shows a pause best: one in which the collector is at its work, or else the nearest.
   * @param {Pause} pause
   * @returns {{frame: number, off: number}} and by how many seconds that lies after the pause, or before it
   */
  of(pause) {
    const offsets = this.times.map((time) =>
      time < pause.start - rounding
        ? time - pause.start
        : time > endOf(pause) + rounding
          ? time - endOf(pause)
          : 0,
    );
    const atWork = offsets.findIndex(
      (off, frame) =>
        off === 0 && activitiesOf(this.film.frames[frame][1]).some((name) => name !== "Old marking"),
    );
    const frame =
      atWork >= 0
        ? atWork
        : offsets.reduce((best, off, i) => (Math.abs(off) < Math.abs(offsets[best]) ? i : best), 0);
    return { frame, off: offsets[frame] };
  }

  /** @returns {Lane[]} each activity lasts until the next frame */
  lanes() {
    /** @type {Map<string, Lane["spans"]>} */
    const lanes = new Map(
      ["Old marking", "Marking", "Evacuating", "Updating references"].map((name) => [name, []]),
    );
    this.film.frames.forEach(([time, status], frame) => {
      for (const name of activitiesOf(status)) {
        const spans = lanes.get(name) ?? [];
        const last = spans.at(-1);
        const end = this.times[frame + 1] ?? time;
        if (last?.[1] === time) last[1] = end;
        else lanes.set(name, [...spans, [time, end]]);
      }
    });
    return [...lanes].map(([name, spans]) => ({ name, spans }));
  }
}
