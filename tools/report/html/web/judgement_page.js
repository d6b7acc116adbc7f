/** @import { JudgementPage } from "page/data.js" */

import { section } from "page/parts.js";
import { tableCard } from "page/table.js";

/** @param {JudgementPage} page */
export function judgementPage({ overall, rules, hotspot }) {
  return [
    section("Overall", null, tableCard(overall)),
    section("By program", null, ...rules.map((table) => tableCard(table))),
    section("Baseline", null, tableCard(hotspot)),
  ];
}
