/** @import { Browser, Page } from "playwright-core" */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

export const source = fileURLToPath(new URL("../..", import.meta.url));
export const kmeans = join(source, "scenarios/kmeans.yaml");
export const hostile = "</script><b>";

const folder = mkdtempSync(join(tmpdir(), "heapcast-pages-"));

/** @param {string} name */
const onPath = (name) => execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim();

/** @type {Record<string, () => Promise<Browser>>} */
const launchers = {
  chromium: () =>
    chromium.launch({
      executablePath: process.env.CHROMIUM || onPath("chromium"),
      args: [
        "--disable-gpu",
        "--disable-quic",
        "--disable-background-networking",
        "--disable-component-update",
      ],
    }),
  // This channel drives an unpatched Firefox, over WebDriver BiDi.
  firefox: () =>
    firefox.launch({
      channel: "moz-firefox",
      executablePath: process.env.FIREFOX || onPath("firefox-esr"),
      // It takes no colour scheme for a single page, so all of its pages are dark.
      firefoxUserPrefs: {
        "dom.events.testing.asyncClipboard": true,
        "layout.css.prefers-color-scheme.content-override": 0,
      },
    }),
};
const browserNames = (process.env.BROWSERS ?? "chromium firefox").split(" ");
/** @type {Record<string, Browser>} */
const browsers = {};
after(async () => {
  for (const browser of Object.values(browsers)) await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * Runs the program in the tests' own folder.
 * @param {string[]} words
 */
export function heapcast(...words) {
  const program = process.env.HEAPCAST ?? join(source, "build/heapcast");
  return execFileSync(program, words, { cwd: folder, encoding: "utf8", stdio: "pipe" });
}

/** @param {string} name */
export const read = (name) => readFileSync(join(folder, name), "utf8");
/** @type {(name: string, text: string) => void} */
export const write = (name, text) => writeFileSync(join(folder, name), text);

/**
 * Each row of a file without quoted cells before the columns that tests read.
 * @param {string} name
 */
export function readCsv(name) {
  const [head, ...rows] = read(name)
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  return rows.map((cells) => Object.fromEntries(head.map((column, i) => [column, cells[i]])));
}

/** @typedef {{width?: number, colorScheme?: "light" | "dark", hash?: string}} Screen */

/**
 * Opens a page from disk for the checks, in each browser. It fails if the page logs anything, asks for anything,
 * or is wider than the window.
 * @param {string} name
 * @param {(page: Page) => Promise<void>} checks
 * @param {Screen} screen
 */
export async function visit(name, checks, screen = {}) {
  for (const browserName of browserNames) {
    await visitIn(browserName, name, checks, screen).catch((cause) => {
      throw new Error(`${name} fails in ${browserName}`, { cause });
    });
  }
}

/**
 * @param {string} browserName
 * @param {string} name
 * @param {(page: Page) => Promise<void>} checks
 * @param {Screen} screen
 */
async function visitIn(browserName, name, checks, { width = 1280, colorScheme = "light", hash = "" }) {
  browsers[browserName] ??= await launchers[browserName]();
  const page = await browsers[browserName].newPage({
    viewport: { width, height: 900 },
    colorScheme,
    permissions: browserName === "chromium" ? ["clipboard-read", "clipboard-write"] : [],
  });
  const address = pathToFileURL(join(folder, name)).href;
  /** @type {string[]} */
  const complaints = [];
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(`${error.stack}`));
  page.on("request", (request) => {
    if (!request.url().startsWith(address) && !request.url().startsWith("data:"))
      complaints.push(request.url());
  });
  try {
    await page.goto(address + hash);
    await page.waitForFunction(() => {
      const canvases = [...document.querySelectorAll("figure:not([hidden]) canvas")];
      return (
        document.querySelector("footer") &&
        canvases.every((canvas) => Chart.getChart(/** @type {HTMLCanvasElement} */ (canvas)))
      );
    });
    await checks(page);
    assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= width);
    assert.doesNotMatch(await page.locator("main").innerText(), /\b(NaN|undefined|null|Infinity)\b|∞/);
  } finally {
    await page.close();
    assert.deepEqual(complaints, []);
  }
}

/**
 * What a chart shows now. Points come in the page's own units, with their place on the canvas.
 * @param {Page} page
 * @param {string} title
 */
export function chartOn(page, title) {
  return page
    .locator(`[data-chart="${title}"] canvas`)
    .evaluate((/** @type {HTMLCanvasElement} */ canvas) => {
      const chart = Chart.getChart(canvas);
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
      copy?.drawImage(canvas, 0, 0);
      const pixels = copy?.getImageData(0, 0, canvas.width, canvas.height).data;
      if (!chart || !pixels) throw new Error("the chart was not drawn");
      const { x, y } = chart.scales;
      let coloured = 0;
      for (let i = 0; i < pixels.length; i += 4) if (Math.abs(pixels[i] - pixels[i + 2]) > 60) coloured++;
      const series = chart.data.datasets.map(({ label, data }) => {
        const drawn = /** @type {import("page/series.js").Drawn[]} */ (data);
        const points = drawn.map((point) => ({
          x: point.source.x,
          y: point.source.y,
          drawn: point.y,
          at: { x: x.getPixelForValue(point.x), y: y.getPixelForValue(point.y) },
        }));
        return /** @type {const} */ ([`${label}`, points]);
      });
      const axes = [x, y].map(
        ({ options }) => /** @type {{title: {text: string}}} */ (/** @type {unknown} */ (options)).title.text,
      );
      return {
        from: x.min,
        to: x.max,
        top: y.max,
        axes,
        coloured,
        height: chart.height,
        series: Object.fromEntries(series),
      };
    });
}

/**
 * Checks that text such as "1.45 GiB/s" is a figure to three digits, in the unit that the figure's key ends in.
 * @param {string} text
 * @param {string} key
 * @param {number} expected
 */
export function assertShows(text, key, expected) {
  const [, number, unit] = /^([\d,.]+) ?([^/]*)/.exec(text) ?? [];
  const time = key.endsWith("_ms") ? 1000 : 1;
  /** @type {Record<string, number>} */
  const sizes = {
    "": 1,
    "%": 0.01,
    B: 1,
    KiB: 2 ** 10,
    MiB: 2 ** 20,
    GiB: 2 ** 30,
    µs: time / 1e6,
    ms: time / 1000,
    s: time,
    min: 60 * time,
    h: 3600 * time,
  };
  const shown = Number(number.replaceAll(",", "")) * sizes[unit];
  assert.ok(
    Math.abs(shown - expected) <= Math.max(0.0051 * expected, unit === "%" ? 0.00005 : 0),
    `${key}: ${text} is not ${expected}`,
  );
}

/**
 * @param {Page} page
 * @param {string} selector of an element that should show the hostile name
 */
export async function assertStaysText(page, selector) {
  // In the name of a frame, a slash stands for a dot.
  assert.match(await page.locator(selector).first().innerText(), /<[/.]script><b>/);
  assert.equal(await page.locator(`${selector} b`).count(), 0);
}

/**
 * The data that a page holds.
 * @param {string} name
 */
export function dataOf(name) {
  return JSON.parse(/<script type="application\/json" id="data">(.*?)<\/script>/.exec(read(name))?.[1] ?? "");
}

/**
 * Presses Enter on a control, and checks that a control with the same text has the focus afterwards.
 * @param {Page} page
 * @param {import("playwright-core").Locator} control
 */
export async function assertKeepsFocus(page, control) {
  const text = await control.textContent();
  await control.focus();
  await page.keyboard.press("Enter");
  assert.equal(await page.evaluate(() => document.activeElement?.textContent?.slice(0, 500)), text);
}
