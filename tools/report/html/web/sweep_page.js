/** @import { ChartSpec } from "page/chart.js" */
/** @import { SweepPage, SweepPoint } from "page/data.js" */
import { withSortedAxes } from "page/axis_order.js";
import { LiveChart } from "page/chart.js";
import { choice, el, fill } from "page/dom.js";
import { human, words } from "page/format.js";
import { heatMap } from "page/heat_map.js";
import { card, columns, flagLine, hint, section, tiles, verdict } from "page/parts.js";
import { sortableTable, tableCard } from "page/table.js";

/**
 * @param {SweepPage} page
 * @param {SweepPoint} point
 */
function settingOf({ axes }, { at }) {
  return axes.map(({ name, values }, axis) => `${name}=${values[at[axis]]}`);
}

/** @param {SweepPage} page */
function mainFigures({ minimize, front_figures, figures }) {
  const usual = ["pause_max_ms", "collections", "full_gcs", "elapsed_s"].map((wanted) =>
    figures.findIndex(({ key }) => key === wanted),
  );
  return [...new Set([minimize, ...front_figures, ...usual])].filter((figure) => figure >= 0);
}

/**
 * @param {SweepPage} page
 * @param {SweepPoint} point
 */
function pointDetail(page, point) {
  const title = point === page.points[page.best ?? -1] ? "The best point" : `Point ${point.number}`;
  const badges = [
    point.status !== "completed" && words(point.status),
    point.front && "On the Pareto front",
    ...(point.status === "completed" ? point.misses.map((requirement) => `Misses ${requirement}`) : []),
  ];
  const figures = mainFigures(page)
    .filter((figure) => point.means[figure] !== null)
    .map((figure) => {
      const { key, label, unit } = page.figures[figure];
      const ends = point.intervals[figure]?.map((value) => human(unit, value));
      return {
        key,
        label,
        value: human(unit, point.means[figure]),
        remark: ends && ends[0] !== ends[1] ? `80% confidence interval: ${ends.join(" to ")}` : undefined,
      };
    });
  return [
    el(
      "h3",
      {},
      `${title}: ${settingOf(page, point).join(", ")}`,
      ...badges.map((badge) => badge && el("span", { class: "badge" }, badge)),
    ),
    point.note && el("p", {}, point.note),
    tiles(figures),
    point.status !== "completed"
      ? hint("No flags are offered for a point that does not complete.")
      : point.flags &&
        flagLine(point.meets_goal ? "JVM flags" : "JVM flags that miss a requirement", point.flags),
  ];
}

/**
 * @param {SweepPage} page
 * @param {{x: number, y: number, chosen?: SweepPoint}} view
 * @param {(point: SweepPoint) => void} onPick
 * @returns {ChartSpec}
 */
function frontChart(page, { x, y, chosen }, onPick) {
  const [heap, pause, cpu] = page.front_figures.map((figure) => page.figures[figure].label);
  /** @param {(point: SweepPoint) => boolean} wanted */
  const dots = (wanted) =>
    page.points
      .filter(
        (point) =>
          wanted(point) && point.status === "completed" && point.means[x] !== null && point.means[y] !== null,
      )
      .map((point) => ({
        x: point.means[x] ?? 0,
        y: point.means[y] ?? 0,
        pick: () => onPick(point),
        describe: () => [
          ...settingOf(page, point),
          ...[x, y].map((i) => `${page.figures[i].label}: ${human(page.figures[i].unit, point.means[i])}`),
        ],
      }))
      .sort((a, b) => a.x - b.x);
  return {
    title: "Pareto front",
    hint: `A point is on the front if no other is better in ${heap}, ${pause} and ${cpu} at once.`,
    x: page.figures[x],
    y: page.figures[y],
    height: 300,
    series: [
      {
        name: "Chosen",
        colour: "red",
        style: "dots",
        shape: "crossRot",
        size: 8,
        points: dots((point) => point === chosen),
      },
      {
        name: "On the front",
        colour: "blue",
        style: "dots",
        shape: "rectRot",
        size: 5.5,
        points: dots(({ front }) => front),
      },
      { name: "Others", colour: "grey", style: "dots", size: 2.5, points: dots(({ front }) => !front) },
    ],
  };
}

/**
 * @param {SweepPage} page
 * @param {SweepPoint[]} points
 */
function pointTable(page, points) {
  const shown = mainFigures(page);
  /** @param {SweepPoint} point */
  const outcome = ({ status, meets_goal, misses }) =>
    status !== "completed" ? words(status) : meets_goal ? "Completed" : `Misses ${misses.join(" and ")}`;
  return {
    title: "All points",
    hint: "Means over the seeds. Click a heading to sort, and a row to choose it.",
    columns: [
      ...page.axes.map(({ name }) => ({ label: name })),
      ...shown.map((figure) => page.figures[figure]),
      { label: "Front" },
      { label: "Outcome" },
    ],
    rows: points.map((point) => [
      ...page.axes.map(({ values }, axis) => ({ text: values[point.at[axis]], order: point.at[axis] })),
      ...shown.map((figure) => point.means[figure]),
      point.front ? "yes" : null,
      outcome(point),
    ]),
  };
}

/** @param {SweepPage} typed */
export function sweepPage(typed) {
  const page = withSortedAxes(typed);
  /** @param {SweepPoint} point */
  const cost = ({ means }) => means[page.minimize] ?? Number.MAX_VALUE;
  const ranked = page.points.toSorted(
    (a, b) => Number(b.meets_goal) - Number(a.meets_goal) || cost(a) - cost(b),
  );
  const view = {
    x: page.front_figures[0],
    y: page.front_figures[1],
    chosen: page.best === null ? undefined : page.points[page.best],
  };
  const detail = el("div", { class: "card", id: "chosen" });
  const map = page.axes.length > 0 ? heatMap(page, pick) : undefined;
  const front = new LiveChart(frontChart(page, view, pick));
  const table = sortableTable(pointTable(page, ranked), {
    onPick: (row) => pick(ranked[row]),
    isPicked: (row) => ranked[row] === view.chosen,
  });

  /** @param {SweepPoint} point */
  function pick(point) {
    view.chosen = point;
    fill(detail, ...pointDetail(page, point));
    map?.show(point);
    front.show(frontChart(page, view, pick));
    table.refresh();
  }
  if (view.chosen) pick(view.chosen);
  else {
    fill(detail, hint("No point can be advised. Choose one to see its figures."));
    map?.show(undefined);
  }

  /** @type {(label: string, axis: "x" | "y") => HTMLElement} */
  const axisChoice = (label, axis) =>
    choice(
      label,
      page.figures.map((figure) => figure.label),
      view[axis],
      (figure) => {
        view[axis] = figure;
        front.show(frontChart(page, view, pick));
      },
    );
  const frontCard = card(
    front.element,
    el("div", { class: "controls" }, axisChoice("X", "x"), axisChoice("Y", "y")),
  );
  const effects = tableCard(page.effects);
  return [
    verdict(
      page.best !== null
        ? "fine"
        : page.points.some(({ status }) => status === "completed")
          ? "warning"
          : "trouble",
      page.answer,
    ),
    section(
      "Explore",
      hint("Click a cell, a dot or a row to choose a point."),
      columns(map?.element, page.points.some((point) => point.front) && frontCard),
      detail,
      table.element,
    ),
    effects && section("What matters", null, effects),
  ];
}
