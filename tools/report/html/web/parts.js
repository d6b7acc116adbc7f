// The blocks of text that every kind of page is made of.
/** @import { Finding } from "page/data.js" */
/** @import { Child } from "page/dom.js" */
import { button, el } from "page/dom.js";

/**
 * A part of the page, which gets a link in the bar at the top.
 * @param {string} title
 * @param {Child} controls
 * @param {Child[]} children
 */
export function section(title, controls, ...children) {
  const id = title.toLowerCase().replaceAll(" ", "-");
  return el("section", { id }, el("div", { class: "heading" }, el("h2", {}, title), controls), ...children);
}

/** @param {Child[]} children */
export function card(...children) {
  return el("div", { class: "card" }, ...children);
}

/** @param {Child[]} children side by side where there is room */
export function columns(...children) {
  return el("div", { class: "columns" }, ...children);
}

/** @param {string} text */
export function hint(text) {
  return el("p", { class: "hint" }, text);
}

/**
 * The answer at the top of a page.
 * @param {Finding["severity"] | "fine"} severity
 * @param {string[]} sentences the first is the headline
 */
export function verdict(severity, [headline, ...rest]) {
  const more = rest.map((sentence) => el("p", {}, sentence));
  return el("div", { class: `verdict ${severity}` }, el("p", { class: "headline" }, headline), ...more);
}

/** @param {{key?: string, label: string, value: string, remark?: string, alarm?: boolean}[]} figures */
export function tiles(figures) {
  const items = figures.map(({ key = "", label, value, remark, alarm }) =>
    el(
      "div",
      { class: alarm ? "alarm" : "", "data-figure": key },
      el("dt", {}, label),
      el("dd", { class: "value" }, value),
      remark && el("dd", { class: "hint" }, remark),
    ),
  );
  return el("dl", { class: "tiles" }, ...items);
}

/** @param {[label: string, value: string | undefined][]} pairs those without a value are left out */
export function facts(pairs) {
  const items = pairs.map(
    ([label, value]) => value && el("div", {}, el("dt", {}, label), el("dd", {}, value)),
  );
  return el("dl", { class: "facts" }, ...items);
}

/**
 * Flags with a button that copies them.
 * @param {string} label
 * @param {string} flags
 */
export function flagLine(label, flags) {
  const code = el("code");
  for (const word of flags.split(" ")) code.append(code.firstChild ? " " : "", el("span", {}, word));
  const copy = button("Copy", async () => {
    getSelection()?.selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(flags);
      copy.textContent = "Copied";
    } catch {
      copy.textContent = "Press Ctrl+C";
    }
    setTimeout(() => copy.replaceChildren("Copy"), 2000);
  });
  return el("div", { class: "flags" }, el("span", { class: "hint" }, label), code, copy);
}

/**
 * @param {Finding[]} findings
 * @param {(time: number) => void} show
 */
export function findingList(findings, show) {
  const signs = { trouble: "Trouble", warning: "Warning", note: "Note" };
  const items = findings.map(({ severity, title, evidence, flags, effect, time }) =>
    el(
      "li",
      { class: `card ${severity}` },
      el("h3", {}, el("span", { class: "badge" }, signs[severity]), title),
      el("p", {}, `${evidence} `, time !== null && button("Show on the timeline", () => show(time))),
      flags && flagLine("Try", flags),
      effect && hint(effect),
    ),
  );
  return items.length > 0 && el("ul", { class: "findings" }, ...items);
}
