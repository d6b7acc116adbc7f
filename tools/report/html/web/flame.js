/** @import { FlameFrame } from "page/data.js" */
import { el, fill, onWidth } from "page/dom.js";
import { change, counted, human } from "page/format.js";
import { card } from "page/parts.js";

/** @typedef {{id: number, name: string, totals: number[], caller?: Frame, callees: Frame[]}} Frame */

/**
 * What the graph shows of each frame.
 * @typedef {object} FlameView
 * @property {(frame: Frame) => number} width
 * @property {(frame: Frame) => string} background
 * @property {(frame: Frame, root: Frame) => string} describe
 * @property {[name: string, background: string][]} keys
 */

const rowHeight = 20;

/** @type {Record<string, string>} */
const meanings = {
  allocated: "Allocated: all the bytes that the code allocated, however soon they died.",
  retained: "Retained: the bytes that are still in use at the end of the run. Look here for a leak.",
  copied: "Copied: the bytes that the collector moved, counted each time. These make collections slow.",
  promoted: "Promoted: the bytes that lived long enough to be moved to the old generation.",
  humongous: "Humongous: the bytes of objects so large that they take regions of their own.",
};

/** @param {string} measure */
export const meaningOf = (measure) => meanings[measure] ?? "";

/** @type {(name: string, percent: number) => string} */
const tint = (name, percent) => `color-mix(in srgb, var(--${name}) ${percent}%, var(--empty))`;

/**
 * @param {number} measure
 * @returns {FlameView}
 */
export function plainView(measure) {
  const [library, ours] = [tint("sky", 45), tint("orange", 55)];
  return {
    width: ({ totals }) => totals[measure],
    background: ({ name, caller }) =>
      !caller ? tint("grey", 25) : /^(javax?|jdk|sun|com\.sun)\./.test(name) ? library : ours,
    describe: ({ totals }, root) =>
      `${human("bytes", totals[measure])}, ${human("share", totals[measure] / root.totals[measure])}`,
    keys: [
      ["Standard library", library],
      ["Ours", ours],
    ],
  };
}

/**
 * Widths add both sides, so that new frames and removed ones show alike.
 * @param {number} measure
 * @returns {FlameView}
 */
export function differentialView(measure) {
  /** @param {Frame} frame */
  const sides = ({ totals }) => [totals[2 * measure], totals[2 * measure + 1]];
  return {
    width: (frame) => sides(frame)[0] + sides(frame)[1],
    background: (frame) => {
      const [before, after] = sides(frame);
      return tint(
        after > before ? "red" : "blue",
        65 * Math.sqrt(Math.abs(after - before) / Math.max(before, after)),
      );
    },
    describe: (frame) => {
      const [before, after] = sides(frame);
      return `${human("bytes", before)} → ${human("bytes", after)}, ${after === 0 ? "removed" : change(before, after)}`;
    },
    keys: [
      ["Shrank", tint("blue", 65)],
      ["Same", tint("blue", 0)],
      ["Grew", tint("red", 65)],
    ],
  };
}

/** @param {FlameFrame[]} frames */
function treeOf(frames) {
  /** @type {Frame[]} */
  const path = [];
  for (const [id, [depth, name, ...totals]] of frames.entries()) {
    path[depth] = { id, name, totals, caller: path[depth - 1], callees: [] };
    path[depth - 1]?.callees.push(path[depth]);
  }
  return path[0];
}

/**
 * "java.util.Arrays.copyOf" as "Arrays.copyOf".
 * @param {string} name
 */
function shortName(name) {
  return name.replace(/^([a-z]\w*\.)+(?=[A-Z])/, "");
}

/**
 * The frame in focus at full width, its callers above it, and its callees below.
 * @param {Frame} focus
 * @param {FlameView} view
 * @param {number} pixels
 */
function layOut(focus, view, pixels) {
  const placed = [];
  for (let frame = focus.caller; frame; frame = frame.caller) placed.unshift(frame);
  const boxes = placed.map((frame, depth) => ({ frame, depth, left: 0, width: 1 }));
  boxes.push({ frame: focus, depth: placed.length, left: 0, width: 1 });
  for (let i = placed.length; i < boxes.length; i++) {
    let { left } = boxes[i];
    for (const frame of boxes[i].frame.callees) {
      const width = view.width(frame) / view.width(focus);
      if (width * pixels >= 1) boxes.push({ frame, depth: boxes[i].depth + 1, left, width });
      left += width;
    }
  }
  return boxes;
}

/**
 * How much the matching frames hold, those too narrow to be drawn included. One below another counts once.
 * @param {Frame} root
 * @param {(frame: Frame) => boolean} matches
 * @param {FlameView} view
 */
function searchResult(root, matches, view) {
  const totals = root.totals.map(() => 0);
  let count = 0;
  const pending = [{ frame: root, covered: false }];
  for (const { frame, covered } of pending) {
    const found = matches(frame) && view.width(frame) > 0;
    if (found) count++;
    if (found && !covered) for (const [i, total] of frame.totals.entries()) totals[i] += total;
    for (const callee of frame.callees) pending.push({ frame: callee, covered: covered || found });
  }
  if (count === 0) return "No frame matches.";
  return `${counted(count, "frame")} found: ${view.describe({ ...root, totals }, root)}.`;
}

/**
 * A flame graph that zooms on a click, and marks the frames that match a search.
 * @param {FlameFrame[]} frames
 * @param {FlameView} view
 */
export function flameGraph(frames, view) {
  const root = treeOf(frames);
  let focus = root;
  const graph = el("div");
  const legend = el("div", { class: "legend" });
  const status = el("p", { class: "status" });
  const search = el("input", { type: "search", placeholder: "Find a frame", "aria-label": "Find a frame" });

  const result = el("p", { class: "matches", role: "status" });

  function draw() {
    const wanted = search.value.trim().toLowerCase();
    /** @param {Frame} frame */
    const matches = (frame) => wanted !== "" && frame !== root && frame.name.toLowerCase().includes(wanted);
    fill(result, wanted && searchResult(root, matches, view));
    const boxes = layOut(focus, view, graph.clientWidth);
    /** @param {Frame} frame */
    const describe = (frame) => `${frame.name}: ${view.describe(frame, root)}`;
    const buttons = boxes.map(({ frame, depth, left, width }) => {
      const style = `left: ${100 * left}%; width: ${100 * width}%; top: ${depth * rowHeight}px; background: ${view.background(frame)}`;

      const text = width * graph.clientWidth > 30 && shortName(frame.name);
      const box = el(
        "button",
        {
          type: "button",
          style,
          title: describe(frame),
          class: matches(frame) ? "found" : "",
          "data-key": `${frame.id}`,
        },
        text,
      );
      box.addEventListener("pointerenter", () => fill(status, describe(frame)));
      box.addEventListener("click", () => {
        focus = frame;
        draw();
      });
      return box;
    });
    fill(graph, ...buttons);
    graph.style.height = `${((boxes.at(-1)?.depth ?? 0) + 1) * rowHeight}px`;
    fill(
      status,
      focus === root
        ? "Callers are above their callees. Click a frame to zoom, and the top one to go back."
        : describe(focus),
    );
    fill(
      legend,
      ...view.keys.map(([name, paint]) =>
        el("span", {}, el("span", { class: "key stack", style: `color: ${paint}` }), name),
      ),
    );
  }
  onWidth(graph, draw);
  search.addEventListener("input", draw);

  /** @param {FlameView} other */
  const show = (other) => {
    view = other;
    if (!(view.width(focus) > 0)) focus = root;
    draw();
  };
  const heading = el(
    "div",
    { class: "heading" },
    el("h3", {}, "Flame graph"),
    legend,
    el("div", { class: "group" }, result, search),
  );
  return { element: card(heading, status, el("div", { class: "flame" }, graph)), show };
}
