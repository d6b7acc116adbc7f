/** @import { SurvivalPage } from "page/data.js" */
import { Clock, zoomControls } from "page/clock.js";
import { survivalCharts } from "page/distribution_charts.js";
import { section, verdict } from "page/parts.js";
import { tableCard } from "page/table.js";

/** @param {SurvivalPage} page */
export function survivalPage({ answer, tables, survival }) {
  const clock = new Clock(
    0,
    Math.max(0, ...[...survival.over_time, ...survival.kept].map(({ points }) => points.at(-1)?.[0] ?? 0)),
  );
  const charts = survivalCharts(survival, clock, 280);
  return [
    verdict("note", answer),
    charts.length > 0 && section("Survival", !survival.ages_in_cycles && zoomControls(clock), ...charts),
    section(survival.ages_in_cycles ? "Ages" : "Predictors", null, ...tables.map(tableCard)),
  ];
}
