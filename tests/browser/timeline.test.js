// The pause card, the player and the zoom, under every collector.
/** @import { Page } from "playwright-core" */
/** @import { Pause, RunPage } from "page/data.js" */
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { assertShows, chartOn, dataOf, heapcast, source, visit, write } from "./support.js";

const collectors = {
  G1: "-XX:+UseG1GC",
  Parallel: "-XX:+UseParallelGC",
  Serial: "-XX:+UseSerialGC",
  ZGC: "-XX:+UseZGC",
  "generational ZGC": "-XX:+UseZGC -XX:+ZGenerational",
  Shenandoah: "-XX:+UseShenandoahGC",
  "generational Shenandoah": "-XX:+UseShenandoahGC -XX:ShenandoahGCMode=generational",
};

/**
 * Six minutes of a service that asks for a Full GC half-way.
 * @param {keyof typeof collectors} collector
 * @returns {RunPage}
 */
function runService(collector) {
  const phase = { duration: "3min", allocation_rate: "150m/s" };
  const workload = {
    kind: "statistical",
    populations: [{ name: "sessions", lifetime: "queue", capacity: "40m", share: 0.02 }],
    phases: [{ ...phase, then_collect: "System.gc()" }, phase],
  };
  const flags = `${collectors[collector]} -Xms256m -Xmx256m -XX:-ExplicitGCInvokesConcurrent`;
  const jvm = { jdk: collector.endsWith("ZGC") ? 21 : 25, flags };
  write("service.yaml", JSON.stringify({ version: 1, jvm, machine: { cpus: 4 }, workload }));
  heapcast("run", "service.yaml", "--outputs", "report", "--out", "service");
  return dataOf("service/report.html");
}

/**
 * Chooses the pause as a click on its dot does, which may lie under others.
 * @param {Page} page
 * @param {Pause} pause
 */
function choose(page, pause) {
  return page
    .locator('[data-chart="Pauses"] canvas')
    .evaluate((/** @type {HTMLCanvasElement} */ canvas, start) => {
      const drawn = /** @type {import("page/series.js").Drawn[]} */ (
        Chart.getChart(canvas)?.data.datasets.flatMap(({ data }) => data)
      );
      drawn.find(({ source }) => source.x === start && source.pick)?.source.pick?.();
      const text = (/** @type {string} */ selector) => document.querySelector(selector)?.textContent ?? "";
      const rows = [...document.querySelectorAll(".costs tr")].map((row) =>
        [...row.children].map((cell) => cell.textContent ?? ""),
      );
      return {
        title: text("#pause h3"),
        why: text("#pause .why"),
        /** @type {Record<string, string[] | undefined>} */
        costs: Object.fromEntries(rows.map(([label, ...cells]) => [label, cells])),
        status: text("#player .status"),
        off: text("#player .off"),
      };
    }, pause.start);
}

/**
 * @param {Page} page
 * @param {RunPage} data
 */
async function checkCards(page, { trace }) {
  for (const [kind, count, total] of trace.kinds) {
    const [pause] = trace.pauses.filter((each) => each.kind === kind).sort((a, b) => b.ms - a.ms);
    const { why, costs } = await choose(page, pause);
    assertShows(costs.Length?.[0] ?? "", "pause_ms", pause.ms);
    if (count > 1)
      assertShows(costs.Length?.[1] ?? "", "pause_ms", Math.round((1000 * total) / count) / 1000);
    if (!["young", "mixed", "concurrent_start", "prepare_mixed", "full", "degenerated"].includes(kind)) {
      assert.match(why, /It only /);
      assert.equal(costs.Copied, undefined);
      continue;
    }
    assert.match(why, /The largest part.* went to /);
    const steps = Object.values(pause.steps ?? {}).reduce((sum, ms) => sum + ms);
    assert.ok(Math.abs(steps - pause.ms) < 0.005, `the steps of ${kind} take ${steps} of ${pause.ms} ms`);
    assert.equal(pause.workers?.length, pause.threads);
    assert.ok(await page.locator('[data-chart="Workers"]').isVisible());
  }
}

/**
 * Every curve crosses a narrow view from edge to edge, within the axis.
 * @param {Page} page
 */
async function checkZoom(page) {
  await page.getByRole("button", { name: "Zoom in" }).evaluate((/** @type {HTMLElement} */ button) => {
    for (let i = 0; i < 10; i++) button.click();
  });
  for (let view = 0; view < 2; view++) {
    const { series, top, axes, from, to } = await chartOn(page, "Heap");
    assert.deepEqual(axes, ["Time (s)", "Size (MiB)"]);
    assert.ok(to - from < 1 && top >= 200);
    for (const points of [series.Used, series.Committed]) {
      assert.ok(points.every(({ drawn }) => drawn <= top));
      assert.ok((points.at(-1)?.at.x ?? 0) - points[0].at.x > 500);
    }
    await page.getByRole("button", { name: "Later" }).click();
  }
}

/**
 * The stack is as high as the heap's curve, wherever both have a point.
 * @param {Page} page
 * @param {RunPage} data
 */
async function checkUses(page, { trace, film }) {
  const stack =
    Object.values((await chartOn(page, `${film.words?.unit ?? "Regions"} by use`)).series).at(-1) ?? [];
  assert.ok(stack.length > 100);
  for (const { x, y } of stack)
    assert.ok(trace.used.some(([time, used]) => time === x && Math.abs(used - y) < 1));
}

for (const collector of /** @type {(keyof typeof collectors)[]} */ (Object.keys(collectors))) {
  test(`under ${collector}, each kind of pause is explained, and the charts hold at any zoom`, () => {
    const data = runService(collector);
    return visit("service/report.html", async (page) => {
      if (data.trace.generations.length === 0) await checkUses(page, data);
      await checkCards(page, data);
      if (collector.endsWith("ZGC"))
        assert.deepEqual(Object.keys((await chartOn(page, "Pauses")).series), [
          "Mark start",
          "Mark end",
          "Relocate start",
        ]);
      await choose(page, data.trace.pauses.find(({ start }) => start > 300) ?? data.trace.pauses[0]);
      await checkZoom(page);
      await page.setViewportSize({ width: 1200, height: 900 });
      const cutOff = await page.$$eval("table", (tables) =>
        tables
          .filter((table) => table.offsetWidth > (table.parentElement?.clientWidth ?? 0) + 1)
          .map((table) => table.textContent),
      );
      assert.deepEqual(cutOff, []);
    });
  });
}

test("the player shows a mixed pause or says how far off it is, and the card follows it", () => {
  heapcast("run", join(source, "scenarios/leak.yaml"), "--outputs", "report", "--out", "leak");
  /** @type {RunPage} */
  const { trace, film } = dataOf("leak/report.html");
  /** @param {Pause} pause */
  const hasFrame = ({ start, ms }) =>
    film.frames.some(([time]) => time > start - 2e-6 && time < start + ms / 1000 + 2e-6);
  const mixed = trace.pauses.filter(({ kind }) => kind === "mixed");
  const [kept, dropped] = [mixed.find(hasFrame), mixed.find((pause) => !hasFrame(pause))];
  assert.ok(kept && dropped);
  return visit("leak/report.html", async (page) => {
    assert.match(
      (await choose(page, dropped)).off,
      /^There is no frame of that pause. This one is .+ (earlier|later).$/,
    );
    const { status, off, title } = await choose(page, kept);
    assert.deepEqual([title, off], [`Mixed pause, GC(${kept.id})`, ""]);
    assert.ok(status.includes(title));
    await page.locator("#player").press("End");
    const last = trace.pauses.findLast(({ start }) => start <= (film.frames.at(-1)?.[0] ?? 0));
    assert.ok((await page.locator("#pause h3").first().innerText()).endsWith(`GC(${last?.id})`));

    const canvas = page.locator('[data-chart="Pauses"] canvas');
    // Firefox itself scrolls to make up for a card that changes its height, which is not the page's doing.
    await page.evaluate(() => document.body.style.setProperty("overflow-anchor", "none"));
    await canvas.evaluate((element) => element.scrollIntoView({ block: "center" }));
    const before = await page.evaluate(() => scrollY);
    await canvas.click({ position: (await chartOn(page, "Pauses")).series.Mixed[0].at });
    assert.equal(await page.evaluate(() => scrollY), before);
    assert.ok(((await page.getByRole("button", { name: "Play" }).boundingBox())?.y ?? 0) > 40);
    assert.doesNotMatch(JSON.stringify(trace.pauses), /\b1 (old )?regions/);
  });
});

test("the page of a real log explains a pause by its phases, and has flags to copy", () => {
  heapcast("inspect", join(source, "tests/recorded/g1-jdk21.log.gz"), "--out", "real");
  /** @type {RunPage} */
  const { trace } = dataOf("real/inspect.html");
  const pause = trace.pauses.findLast(({ kind }) => kind === "young");
  assert.ok(pause);
  return visit("real/inspect.html", async (page) => {
    const { costs, why } = await choose(page, pause);
    assertShows(costs.Evacuate?.[0] ?? "", "pause_ms", pause.steps?.evacuate ?? 0);
    assert.match(why, /the usual Young pause/);
    assert.equal(await page.locator("h1").innerText(), "g1-jdk21.log.gz");
    const flags = page.locator(".flags").first();
    await flags.getByRole("button", { name: "Copy" }).click();
    assert.equal(
      await page.evaluate(() => navigator.clipboard.readText()),
      await flags.locator("code").textContent(),
    );
  });
});
