/** @import { DiffPage } from "page/data.js" */
import { choice, el, fill } from "page/dom.js";
import { differentialView, flameGraph, meaningOf } from "page/flame.js";
import { change, human, words } from "page/format.js";
import { hint, section, tiles, verdict } from "page/parts.js";
import { tableCard } from "page/table.js";

/** @param {DiffPage} page */
export function diffPage({ answer, measures, frames }) {
  const graph = flameGraph(frames, differentialView(0));
  const tables = el("div", { class: "rows functions" }, ...measures[0].tables.map(tableCard));
  const meaning = hint(meaningOf(measures[0].name));
  const chooser = choice(
    "Bytes",
    measures.map(({ name }) => name),
    0,
    (measure) => {
      meaning.textContent = meaningOf(measures[measure].name);
      graph.show(differentialView(measure));
      fill(tables, ...measures[measure].tables.map(tableCard));
    },
  );
  return [
    verdict("note", answer),
    tiles(
      measures.map(({ name, base, current }) => ({
        label: words(name),
        value: change(base, current),
        remark: `${human("bytes", base)} → ${human("bytes", current)}`,
      })),
    ),
    section(
      "Changes",
      chooser,
      meaning,
      hint("A frame's width is the sum of its bytes in both profiles."),
      graph.element,
      tables,
    ),
  ];
}
