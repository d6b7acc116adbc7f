/** @import { Clock } from "page/clock.js" */
/** @import { Pause } from "page/data.js" */
/** @import { Frames, Region } from "page/film.js" */
import { button, choice, el, fill } from "page/dom.js";
import { activitiesOf, endOf, isCollected, rounding } from "page/film.js";
import { human, moment, pauseName } from "page/format.js";
import { hint } from "page/parts.js";
import { regionGrid, regionHistory, regionLegend } from "page/region_grid.js";
import { spaceBar } from "page/space_bar.js";
import { onTheme } from "page/theme.js";

/** In frames a second. Pauses are too short to be seen in real time. */
const speeds = [2, 5, 10, 30, 60];

/**
 * What a frame shows, such as "Mixed pause, GC(12): Evacuating".
 * @param {Frames["film"]["frames"][0]} frame
 * @param {Region[]} regions
 * @param {Pause[]} pauses
 */
function captionOf([time, status], regions, pauses) {
  const activities = activitiesOf(status).join(", ");
  const pause = pauses.findLast(({ start }) => start <= time + rounding);
  if (pause && pause.id >= 0 && time <= endOf(pause) + rounding) {
    const name = `${pauseName(pause.kind)} pause, GC(${pause.id})`;
    return time > pause.start + rounding && time >= endOf(pause) - rounding
      ? `End of ${name}`
      : name + (activities && !name.startsWith(activities) ? `: ${activities}` : "");
  }
  // A long run's page lacks most of its pauses.
  const collected = regions.filter(isCollected);
  const mixed = collected.some(({ old }) => old) && collected.some(({ old }) => !old);
  return (activities || "Collector idle") + (mixed ? " (mixed)" : "");
}

/** The heap's regions, frame by frame. It moves the clock, and follows it. */
export class Player {
  #frames;
  #clock;
  #pauses;
  #offNote = el("p", { class: "off", "aria-live": "polite" });
  #grid;
  #legend;
  #spaces = spaceBar();
  #frame = 0;
  #speed = 2;
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #timer;
  /** @type {number | undefined} */
  #picked;
  /** @type {ReturnType<typeof regionHistory> | undefined} */
  #history;
  #historySlot = el(
    "div",
    {},
    hint("Click a region for its history. Keys: space, ←, →, Home, End, + and −."),
  );
  #status = el("p", { class: "status" });
  #slider = el("input", { type: "range", min: "0", "aria-label": "Frame" });
  #playButton = button("Play", () => this.#play(this.#timer === undefined));
  #speedChoice = choice(
    "Speed",
    speeds.map((speed) => `${speed} frames/s`),
    this.#speed,
    (i) => this.#setSpeed(i),
  );
  element = el("div", {
    class: "card",
    id: "player",
    tabindex: "0",
    role: "group",
    "aria-label": "Region player",
  });

  /**
   * @param {Frames} frames at least one
   * @param {Clock} clock
   * @param {Pause[]} pauses in the order of time
   */
  constructor(frames, clock, pauses = []) {
    const { regions, region_size, g1, thinned, words: names } = frames.film;
    this.#pauses = pauses;
    this.#frames = frames;
    this.#clock = clock;
    this.#grid = regionGrid(regions, (index) => this.#pick(index));
    this.#legend = regionLegend(g1, names?.kinds);
    this.#slider.max = `${this.#last}`;
    this.#playButton.className = "primary";
    const back = button("←", () => this.#step(-1), "Previous frame");
    const forward = button("→", () => this.#step(1), "Next frame");
    fill(
      this.element,
      el(
        "div",
        { class: "heading" },
        el("h3", {}, names?.unit ?? "Regions"),
        hint(
          `${human("count", regions)} of ${human("bytes", region_size)}${thinned ? ", not every frame is kept" : ""}`,
        ),
      ),
      el(
        "div",
        { class: "controls" },
        el("span", { class: "group" }, this.#playButton, back, forward),
        this.#speedChoice,
      ),
      this.#slider,
      this.#status,
      this.#offNote,
      ...(frames.film.spaces ? [this.#spaces.element] : []),
      this.#grid.element,
      this.#legend.element,
      this.#historySlot,
    );
    this.#slider.addEventListener("input", () => this.#step(this.#slider.valueAsNumber - this.#frame));
    this.element.addEventListener("keydown", (event) => this.#onKey(event));
    clock.on("seek", () => {
      const now = clock.now ?? 0;
      // Several frames may share a time, and the player knows best which of them is meant.
      if (now === frames.times[this.#frame]) return;
      this.#show(frames.at(now));
      this.#noteOffset(frames.times[this.#frame] - now, "that moment");
    });
    onTheme(() => this.#picked !== undefined && this.#pick(this.#picked));
    this.#show(0);
  }

  /** @param {Pause} pause */
  showPause(pause) {
    const { frame, off } = this.#frames.of(pause);
    this.#play(false);
    this.#show(frame);
    this.#noteOffset(off, "that pause");
  }

  /**
   * @param {number} seconds by which the frame lies after what was asked for
   * @param {string} wanted
   */
  #noteOffset(seconds, wanted) {
    if (Math.abs(seconds) < rounding) return;
    this.#offNote.textContent = `There is no frame of ${wanted}. This one is ${human("s", Math.abs(seconds))} ${seconds < 0 ? "earlier" : "later"}.`;
  }

  get #last() {
    return this.#frames.times.length - 1;
  }

  /** @param {number} frame */
  #show(frame) {
    this.#frame = frame;
    this.#offNote.textContent = "";
    const time = this.#frames.times[frame];
    const regions = this.#frames.regions(frame);
    this.#slider.value = `${frame}`;
    this.#slider.ariaValueText = moment(time);
    const doing = captionOf(this.#frames.film.frames[frame], regions, this.#pauses);
    fill(
      this.#status,
      el("span", {}, `Frame ${frame + 1} of ${this.#last + 1}, at ${moment(time)}`),
      el("b", {}, doing),
    );
    this.#grid.show({ regions, picked: this.#picked });
    this.#legend.show(regions);
    if (this.#frames.film.spaces) this.#spaces.show(this.#frames.film.spaces[frame]);
    this.#history?.show(frame);
  }

  /** @param {number} frame */
  #goTo(frame) {
    this.#show(Math.max(0, Math.min(frame, this.#last)));
    this.#clock.seek(this.#frames.times[this.#frame]);
  }

  /** @param {number} frames */
  #step(frames) {
    this.#play(false);
    this.#goTo(this.#frame + frames);
  }

  /** @param {boolean} playing */
  #play(playing) {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.#playButton.textContent = playing ? "Stop" : "Play";
    if (!playing) return;
    if (this.#frame === this.#last) this.#goTo(0);
    const advance = () => (this.#frame < this.#last ? this.#goTo(this.#frame + 1) : this.#play(false));
    this.#timer = setInterval(advance, 1000 / speeds[this.#speed]);
  }

  /** @param {number} index */
  #setSpeed(index) {
    this.#speed = Math.max(0, Math.min(index, speeds.length - 1));
    /** @type {HTMLSelectElement} */ (this.#speedChoice.control).selectedIndex = this.#speed;
    this.#play(this.#timer !== undefined);
  }

  /** @param {number} index of a region */
  #pick(index) {
    this.#picked = index;
    this.#history = regionHistory(this.#frames, index, (frame) => this.#step(frame - this.#frame));
    fill(this.#historySlot, this.#history.element);
    this.#show(this.#frame);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { key, target, shiftKey } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || target instanceof HTMLSelectElement) return;
    if (key === " " && target instanceof HTMLButtonElement) return;
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      " ": () => this.#play(this.#timer === undefined),
      ArrowLeft: () => this.#step(shiftKey ? -10 : -1),
      ArrowRight: () => this.#step(shiftKey ? 10 : 1),
      Home: () => this.#step(-this.#last),
      End: () => this.#step(this.#last),
      "+": () => this.#setSpeed(this.#speed + 1),
      "-": () => this.#setSpeed(this.#speed - 1),
    };
    if (actions[key]) event.preventDefault();
    actions[key]?.();
  }
}
