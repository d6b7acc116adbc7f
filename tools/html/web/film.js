// Frames of the heap, region by region.
/** @import { Film, Lane, RegionKind } from "page/data.js" */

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

export class Frames {
  /**
   * @param {Film} film
   * @param {Uint8Array} cells
   */
  constructor(film, cells) {
    this.film = film;
    this.cells = cells;
    this.times = film.frames.map(([time]) => time);
  }

  /** @param {Film} film */
  static async unpack(film) {
    const text = atob(film.cells);
    const packed = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
    const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
    return new Frames(film, new Uint8Array(await new Response(stream).arrayBuffer()));
  }

  /**
   * @param {number} frame
   * @param {number} index
   * @returns {Region}
   */
  region(frame, index) {
    const {
      cells,
      film: { regions, kinds },
    } = this;
    const at = 9 * frame * regions + index;
    return {
      kind: kinds[cells[at]],
      old: cells[at + regions] === 2,
      age: cells[at + 2 * regions],
      used: cells[at + 3 * regions],
      live: cells[at + 4 * regions],
      tlab: cells[at + 5 * regions],
      gclab: cells[at + 6 * regions],
      plab: cells[at + 7 * regions],
      shared: cells[at + 8 * regions],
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
