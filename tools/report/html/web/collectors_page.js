/** @import { CollectorsPage } from "page/data.js" */

import { card, flagLine, section, verdict } from "page/parts.js";
import { tableCard } from "page/table.js";

/** @param {CollectorsPage} page */
export function collectorsPage({ answer, severity, table, flags }) {
  return [
    verdict(severity, answer),
    section("Collectors", null, tableCard(table)),
    flags.length > 0 &&
      section(
        "Flags for the smallest heaps",
        null,
        card(...flags.map(([title, line]) => flagLine(title, line))),
      ),
  ];
}
