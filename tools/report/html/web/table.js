/** @import { Table } from "page/data.js" */
import { button, el, fill } from "page/dom.js";
import { human, signed } from "page/format.js";
import { card, hint } from "page/parts.js";

const rowsAtFirst = 15;
const collator = new Intl.Collator("en", { numeric: true });

/** @typedef {Table["rows"][0][0]} Cell */
/** @typedef {Omit<Table, "rows"> & {rows: Cell[][]}} TableSpec */

/**
 * @param {Cell} cell
 * @param {Table["columns"][0]} column
 */
function cellText(cell, { unit = "count", signed: withSign }) {
  if (cell === null) return "–";
  if (typeof cell === "number") return withSign ? signed(unit, cell) : human(unit, cell);
  return typeof cell === "string" ? cell : cell.text;
}

/**
 * Empty cells come last in either direction.
 * @param {Cell} a
 * @param {Cell} b
 * @param {number} direction
 */
function compareCells(a, b, direction) {
  if (a === null || b === null) return Number(a === null) - Number(b === null);
  const [x, y] = [a, b].map((cell) => (typeof cell === "object" ? cell.order : cell));
  return (
    direction * (typeof x === "number" && typeof y === "number" ? x - y : collator.compare(`${x}`, `${y}`))
  );
}

/**
 * A table that sorts by any column, and shows its first rows until asked for more.
 * @param {TableSpec} table
 * @param {{onPick?: (row: number) => void, isPicked?: (row: number) => boolean}} options
 */
export function sortableTable({ title, hint: remark, columns, rows }, { onPick, isPicked } = {}) {
  const order = rows.map((_, index) => index);
  let shown = rows.length < 2 * rowsAtFirst ? rows.length : rowsAtFirst;
  const body = el("tbody");
  const more = button("", () => {
    const firstNew = shown;
    shown *= 5;
    refresh();
    // The button may be gone now.
    const row = body.rows[firstNew];
    if (!onPick) row.tabIndex = -1;
    row.focus({ preventScroll: true });
  });

  /** @param {number} index */
  const rowOf = (index) => {
    const cells = columns.map((column, i) => {
      const cell = rows[index][i];
      const detail = typeof cell === "object" && cell?.detail && el("div", { class: "hint" }, cell.detail);
      return el("td", { class: column.unit ? "number" : "" }, cellText(cell, column), detail);
    });
    const row = el(
      "tr",
      { class: isPicked?.(index) ? "picked" : "", ...(onPick && { tabindex: "0", "data-key": `${index}` }) },
      ...cells,
    );
    row.addEventListener("click", () => onPick?.(index));
    row.addEventListener("keydown", (event) => event.key === "Enter" && onPick?.(index));
    return row;
  };
  function refresh() {
    fill(body, ...order.slice(0, shown).map(rowOf));
    more.hidden = shown >= rows.length;
    more.textContent = `Show more of the ${human("count", rows.length)} rows`;
  }

  const headers = columns.map(({ label, unit }, i) => {
    const sort = button(label, () => {
      const direction = header.ariaSort === "ascending" ? -1 : 1;
      for (const other of headers) other.ariaSort = null;
      header.ariaSort = direction > 0 ? "ascending" : "descending";
      order.sort((a, b) => compareCells(rows[a][i], rows[b][i], direction));
      refresh();
    });
    const header = el("th", { scope: "col", class: unit ? "number" : "" }, sort);
    return header;
  });
  refresh();
  const grid = el("table", { "aria-label": title }, el("thead", {}, el("tr", {}, ...headers)), body);
  const element = card(
    el("h3", {}, title),
    remark && hint(remark),
    el("div", { class: "scroll" }, grid),
    more,
  );
  return { element, refresh };
}

/** @param {TableSpec} table left out if it has no rows */
export function tableCard(table) {
  return table.rows.length > 0 && sortableTable(table).element;
}
