/** @import { SweepPage, SweepPoint } from "page/data.js" */
import { choice, el, fill } from "page/dom.js";
import { human, words } from "page/format.js";
import { card, hint } from "page/parts.js";

/** An axis with more values than this is cut into ranges. */
const mostCells = 24;

/** From pale yellow to dark blue: ordered by lightness, so that it reads without colour. */
const ramp = ["#ffffcc", "#a1dab4", "#41b6c4", "#2c7fb8", "#253494"];

/** @param {number} share from 0 to 1 */
function shade(share) {
  const step = Math.min(Math.floor(share * 4), 3);
  const background = `color-mix(in srgb, ${ramp[step + 1]} ${100 * (share * 4 - step)}%, ${ramp[step]})`;
  return `background: ${background}; color: ${share > 0.68 ? "#fff" : "#111"}`;
}

/** @param {SweepPage["axes"][0] | undefined} axis */
function binsOf(axis) {
  const values = axis?.values ?? [""];
  const size = Math.ceil(values.length / mostCells);
  const labels = Array.from({ length: Math.ceil(values.length / size) }, (_, bin) => {
    const inside = values.slice(bin * size, (bin + 1) * size);
    return inside.length > 1 ? `${inside[0]} to ${inside.at(-1)}` : inside[0];
  });
  return { labels, size };
}

/**
 * For each cell, the point with the lowest value among those that fall into it. One that meets the requirements
 * beats any that does not.
 * @param {SweepPage} page
 * @param {{across: number, down: number, figure: number}} view
 */
function bestPerCell({ axes, points }, { across, down, figure }) {
  const [columns, rows] = [binsOf(axes[across]), binsOf(axes[down])];
  /** @type {(SweepPoint | undefined)[][]} */
  const cells = rows.labels.map(() => columns.labels.map(() => undefined));
  /** @param {SweepPoint} point */
  const rank = ({ status, means }) =>
    (status === "completed" ? means[figure] : null) ?? Number.POSITIVE_INFINITY;
  let crowded = false;
  for (const point of points) {
    const row = cells[Math.floor((point.at[down] ?? 0) / rows.size)];
    const column = Math.floor(point.at[across] / columns.size);
    const held = row[column];
    crowded ||= held !== undefined;
    if (!held || (point.meets_goal === held.meets_goal ? rank(point) < rank(held) : point.meets_goal))
      row[column] = point;
  }
  return { columns: columns.labels, rows: rows.labels, cells, crowded };
}

/**
 * One figure over any two axes of a sweep.
 * @param {SweepPage} page
 * @param {(point: SweepPoint) => void} onPick
 */
export function heatMap(page, onPick) {
  const { axes, figures } = page;
  // The heap's size is mostly an axis itself, and a map of it would show nothing.
  const [heap, pause] = page.front_figures;
  const view = {
    across: 0,
    down: axes.length > 1 ? 1 : -1,
    figure: page.minimize === heap ? pause : page.minimize,
  };
  /** @type {SweepPoint | undefined} */
  let picked;
  const body = el("div", { class: "rows" });
  const controls = el("div", { class: "controls" });

  function draw() {
    const { columns, rows, cells, crowded } = bestPerCell(page, view);
    const { label, unit } = figures[view.figure];
    /** @param {SweepPoint | undefined} point */
    const figureOf = (point) => (point?.status === "completed" ? point.means[view.figure] : null);
    const values = cells
      .flat()
      .map(figureOf)
      .filter((value) => value !== null);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const logarithmic = low > 0 && high > 10 * low;
    const warp = logarithmic ? Math.log : Number;

    /** @param {SweepPoint | undefined} point */
    const cellOf = (point) => {
      if (!point) return el("td");
      const value = figureOf(point);
      const failure =
        point.status === "out-of-memory" ? "OOM" : point.status === "completed" ? "–" : words(point.status);
      const style = value === null ? "" : shade((warp(value) - warp(low)) / (warp(high) - warp(low) || 1));
      const marks = `${point === picked ? "picked" : ""} ${point.meets_goal || value === null ? "" : "misses"}`;
      const cell = el(
        "button",
        {
          type: "button",
          style,
          class: marks,
          title: axes.map(({ name, values }, axis) => `${name}=${values[point.at[axis]]}`).join(", "),
        },
        value === null ? failure : human(unit, value),
      );
      cell.addEventListener("click", () => onPick(point));
      return el("td", {}, cell);
    };
    const downName = el("th", { rowspan: `${rows.length}` }, el("span", {}, axes[view.down]?.name));
    const table = el(
      "table",
      { class: "heat", "aria-label": "Heat map" },
      el(
        "tr",
        {},
        el("td", { colspan: "2" }),
        el("th", { colspan: `${columns.length}` }, axes[view.across].name),
      ),
      el("tr", {}, el("td", { colspan: "2" }), ...columns.map((name) => el("th", { scope: "col" }, name))),
      ...rows.map((name, row) =>
        el("tr", {}, row === 0 && downName, el("th", { scope: "row" }, name), ...cells[row].map(cellOf)),
      ),
    );
    const key = el("span", { class: "ramp", style: `background: linear-gradient(to right, ${ramp})` });
    const scale = el(
      "div",
      { class: "legend" },
      `${label}: ${human(unit, low)}`,
      key,
      human(unit, high) + (logarithmic ? " (logarithmic)" : ""),
    );
    const misses = cells.flat().some((point) => figureOf(point) !== null && !point?.meets_goal);
    const remarks = [
      crowded && "Each cell shows the lowest of its points that meet the requirements, if any does.",
      misses && "No point of a hatched cell meets the requirements.",
    ];
    fill(
      body,
      el("div", { class: "scroll" }, table),
      values.length > 0 && scale,
      hint(remarks.filter(Boolean).join(" ")),
    );
  }

  /** @type {(changed: "across" | "down", other: "across" | "down") => (axis: number) => void} */
  const setAxis = (changed, other) => (axis) => {
    if (view[other] === axis) view[other] = view[changed];
    view[changed] = axis;
    drawControls();
    draw();
  };
  function drawControls() {
    const names = axes.map(({ name }) => name);
    fill(
      controls,
      choice(
        "Figure",
        figures.map(({ label }) => label),
        view.figure,
        (figure) => {
          view.figure = figure;
          draw();
        },
      ),
      axes.length > 1 && choice("Across", names, view.across, setAxis("across", "down")),
      axes.length > 1 && choice("Down", names, view.down, setAxis("down", "across")),
    );
  }
  drawControls();

  /** @param {SweepPoint | undefined} point */
  const show = (point) => {
    picked = point;
    draw();
  };
  return { element: card(el("h3", {}, "Heat map"), controls, body), show };
}
