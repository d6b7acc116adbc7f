import { button, el, enable } from "page/dom.js";
import { human, moment } from "page/format.js";

/** What the time charts and the region player of a page share: the zoom, and the moment that is shown. */
export class Clock {
  #events = new EventTarget();

  /**
   * @param {number} start in seconds
   * @param {number} end
   */
  constructor(start, end) {
    this.start = start;
    this.end = Math.max(end, start + 0.001);
    this.from = this.start;
    this.to = this.end;
    /** @type {number | undefined} */
    this.now = undefined;
  }

  /**
   * @param {"zoom" | "seek"} event
   * @param {() => void} listener
   */
  on(event, listener) {
    this.#events.addEventListener(event, listener);
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  zoom(from, to) {
    const length = Math.min(Math.max(to - from, 0.001), this.end - this.start);
    this.from = Math.max(this.start, Math.min(from, this.end - length));
    this.to = this.from + length;
    this.#events.dispatchEvent(new Event("zoom"));
  }

  /**
   * @param {number} factor below 1 to zoom in
   * @param {number} fixed the time that stays in its place
   */
  zoomBy(factor, fixed = this.#focus()) {
    this.zoom(fixed - (fixed - this.from) * factor, fixed + (this.to - fixed) * factor);
  }

  /** @param {number} share of the width in view */
  pan(share) {
    const by = (this.to - this.from) * share;
    this.zoom(this.from + by, this.to + by);
  }

  showAll() {
    this.zoom(this.start, this.end);
  }

  /** @param {number} time which the charts follow if it is out of view */
  seek(time) {
    this.now = Math.max(this.start, Math.min(time, this.end));
    if (!this.#inView(this.now)) this.pan((this.now - this.from) / (this.to - this.from) - 0.1);
    this.#events.dispatchEvent(new Event("seek"));
  }

  /** @param {number} time */
  #inView(time) {
    return time >= this.from && time <= this.to;
  }

  #focus() {
    return this.now !== undefined && this.#inView(this.now) ? this.now : (this.from + this.to) / 2;
  }
}

/** @param {Clock} clock */
export function zoomControls(clock) {
  const state = el("span", { class: "hint", "aria-live": "polite" });
  const whenZoomed = [
    button("−", () => clock.zoomBy(2), "Zoom out"),
    button("←", () => clock.pan(-0.5), "Earlier"),
    button("→", () => clock.pan(0.5), "Later"),
    button("Show all", () => clock.showAll()),
  ];
  const update = () => {
    const zoomed = clock.to - clock.from < (clock.end - clock.start) * 0.9999;
    for (const control of whenZoomed) enable(control, zoomed);
    state.textContent = zoomed
      ? `${human("s", clock.to - clock.from)} from ${moment(clock.from)}`
      : "Drag across a chart to zoom.";
  };
  clock.on("zoom", update);
  update();
  const zoomIn = button("+", () => clock.zoomBy(0.5), "Zoom in");
  return el("div", { class: "controls" }, state, el("span", { class: "group" }, zoomIn, ...whenZoomed));
}

/**
 * Lets the user zoom and seek on a chart, and shows the clock's moment on it.
 * @param {Clock} clock
 * @param {HTMLElement} box which holds the chart's canvas
 * @param {() => {left: number, right: number, top: number, bottom: number}} area of the plot, within the box
 * @param {(event: PointerEvent, time: number) => void} onClick
 * @returns {() => void} to call after each change of the chart's layout
 */
export function attachClock(clock, box, area, onClick) {
  const playhead = el("div", { class: "playhead" });
  const selection = el("div", { class: "selection" });
  box.append(playhead, selection);

  /** @param {MouseEvent} event */
  const timeAt = (event) => {
    const { left, right } = area();
    const share = (event.clientX - box.getBoundingClientRect().left - left) / (right - left);
    return clock.from + Math.max(0, Math.min(share, 1)) * (clock.to - clock.from);
  };
  /** @type {(mark: HTMLElement, from: number | undefined, to?: number) => void} */
  const place = (mark, from, to = from) => {
    mark.hidden = from === undefined || from < clock.from || from > clock.to;
    if (from === undefined || to === undefined) return;
    const { left, right, top, bottom } = area();
    const pixels = (right - left) / (clock.to - clock.from);
    mark.style.cssText = `left: ${left + (from - clock.from) * pixels}px; width: ${(to - from) * pixels}px;
      top: ${top}px; height: ${bottom - top}px`;
  };

  /** @type {PointerEvent | undefined} */
  let pressed;
  /** @param {PointerEvent} event */
  const dragged = (event) =>
    pressed && Math.abs(event.clientX - pressed.clientX) > 5
      ? [timeAt(pressed), timeAt(event)].sort((a, b) => a - b)
      : undefined;
  const release = () => {
    pressed = undefined;
    place(selection, undefined);
  };
  release();
  box.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !(event.target instanceof Element)) return;
    pressed = event;
    event.target.setPointerCapture(event.pointerId);
  });
  box.addEventListener("pointermove", (event) => {
    const range = dragged(event);
    place(selection, range?.[0], range?.[1]);
  });
  box.addEventListener("pointerup", (event) => {
    const range = dragged(event);
    if (range) clock.zoom(range[0], range[1]);
    else if (pressed) onClick(event, timeAt(event));
    release();
  });
  box.addEventListener("pointercancel", release);
  box.addEventListener("dblclick", () => clock.showAll());
  box.addEventListener("wheel", (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    clock.zoomBy(event.deltaY < 0 ? 0.8 : 1.25, timeAt(event));
  });

  const showMoment = () => place(playhead, clock.now);
  clock.on("seek", showMoment);
  return showMoment;
}
