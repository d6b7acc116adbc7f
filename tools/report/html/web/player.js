/** @import { Clock } from "page/clock.js" */
/** @import { Frames } from "page/film.js" */
import { button, choice, el, fill } from "page/dom.js";
import { activitiesOf } from "page/film.js";
import { human, moment } from "page/format.js";
import { hint } from "page/parts.js";
import { regionGrid, regionHistory, regionLegend } from "page/region_grid.js";
import { spaceBar } from "page/space_bar.js";
import { onTheme } from "page/theme.js";

/** In frames a second. Pauses are too short to be seen in real time. */
const speeds = [2, 5, 10, 30, 60];

/** The heap's regions, frame by frame. It moves the clock, and follows it. */
export class Player {
  #frames;
  #clock;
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
   */
  constructor(frames, clock) {
    const { regions, region_size, g1, thinned, words } = frames.film;
    this.#frames = frames;
    this.#clock = clock;
    this.#grid = regionGrid(regions, (index) => this.#pick(index));
    this.#legend = regionLegend(g1, words?.kinds);
    this.#slider.max = `${this.#last}`;
    this.#playButton.className = "primary";
    const back = button("←", () => this.#step(-1), "Previous frame");
    const forward = button("→", () => this.#step(1), "Next frame");
    fill(
      this.element,
      el(
        "div",
        { class: "heading" },
        el("h3", {}, words?.unit ?? "Regions"),
        hint(
          `${human("count", regions)} of ${human("bytes", region_size)}${thinned ? ", some frames only" : ""}`,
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
      ...(frames.film.spaces ? [this.#spaces.element] : []),
      this.#grid.element,
      this.#legend.element,
      this.#historySlot,
    );
    this.#slider.addEventListener("input", () => this.#step(this.#slider.valueAsNumber - this.#frame));
    this.element.addEventListener("keydown", (event) => this.#onKey(event));
    clock.on("seek", () => {
      // Several frames may share a time, and the player knows best which of them is meant.
      if (clock.now !== frames.times[this.#frame]) this.#show(frames.at(clock.now ?? 0));
    });
    onTheme(() => this.#picked !== undefined && this.#pick(this.#picked));
    this.#show(0);
  }

  get #last() {
    return this.#frames.times.length - 1;
  }

  /** @param {number} frame */
  #show(frame) {
    this.#frame = frame;
    const [time, status] = this.#frames.film.frames[frame];
    const regions = this.#frames.regions(frame);
    this.#slider.value = `${frame}`;
    this.#slider.ariaValueText = moment(time);
    const doing = activitiesOf(status).join(", ") || "Collector idle";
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
