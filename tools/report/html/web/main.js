/** @import { Page } from "page/data.js" */
import { collectorsPage } from "page/collectors_page.js";
import { comparisonPage } from "page/comparison_page.js";
import { diffPage } from "page/diff_page.js";
import { el } from "page/dom.js";
import { judgementPage } from "page/judgement_page.js";
import { regionsPage } from "page/regions_page.js";
import { runPage } from "page/run_page.js";
import { survivalPage } from "page/survival_page.js";
import { sweepPage } from "page/sweep_page.js";
import { themeButton } from "page/theme.js";

/** @param {Page} page */
async function contentOf(page) {
  switch (page.kind) {
    case "run":
      return runPage(page);
    case "collectors":
      return collectorsPage(page);
    case "comparison":
      return comparisonPage(page);
    case "judgement":
      return judgementPage(page);
    case "survival":
      return survivalPage(page);
    case "sweep":
      return sweepPage(page);
    case "diff":
      return diffPage(page);
    case "regions":
      return regionsPage(page);
  }
}

/** @type {Page} */
const page = JSON.parse(document.getElementById("data")?.textContent ?? "");
document.title = `${page.title} · heapcast`;

const [first, ...rest] = await contentOf(page);
const notes =
  page.notes.length > 0 &&
  el(
    "details",
    { class: "notes" },
    el("summary", {}, `Keep in mind (${page.notes.length})`),
    el("ul", {}, ...page.notes.map((note) => el("li", {}, note))),
  );
if (notes) notes.open = page.notes.length <= 3;
const main = el(
  "main",
  {},
  el("header", {}, el("h1", {}, page.title), el("p", {}, page.subtitle)),
  first,
  notes,
  ...rest,
);
const links = [...main.querySelectorAll("section")].map((section) =>
  el("a", { href: `#${section.id}` }, section.querySelector("h2")?.textContent),
);
document.body.append(
  el("nav", {}, el("b", {}, "heapcast"), el("div", {}, ...(links.length > 1 ? links : [])), themeButton()),
  main,
  el("footer", {}, `Made by heapcast ${page.version}. Charts by Chart.js ${Chart.version}.`),
);

// The browser looked for the link's target before there was one. Pictures take their height in the second frame.
const target = location.hash ? document.getElementById(location.hash.slice(1)) : null;
for (let frame = 0; target && frame < 4; frame++) {
  await new Promise(requestAnimationFrame);
  target.scrollIntoView();
}
