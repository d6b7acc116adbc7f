/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertKeepsFocus,
  assertShows,
  assertStaysText,
  chartOn,
  heapcast,
  hostile,
  kmeans,
  read,
  readCsv,
  visit,
  write,
} from "./support.js";

heapcast("run", kmeans, "--out", "g1");
const timeCharts = ["Heap", "Generations", "Pauses", "Over time"];
/** @param {Page} page */
const frameOn = async (page) => Number(await page.getByRole("slider").inputValue());

test("a run's page draws its charts, with a unit on each axis", () =>
  visit("g1/report.html", async (page) => {
    for (const title of [...timeCharts, "Workers", "Percentiles", "Minimum mutator utilisation", "By age"]) {
      const { coloured, axes, height } = await chartOn(page, title);
      assert.ok(coloured > 50, `${title} is blank`);
      assert.equal(
        height,
        await page.locator(`[data-chart="${title}"] .plot`).evaluate((box) => box.clientHeight),
      );
      // The ticks of these three carry their own units.
      for (const axis of axes) assert.match(axis, /\(.+\)$|^(Percentile|Window|Worker)$/);
    }
    const heap = (await chartOn(page, "Heap")).series;
    assert.deepEqual(Object.keys(heap), ["Live", "Used", "Committed"]);
    const { peak_used_bytes } = JSON.parse(read("g1/summary.json"));
    assert.ok(Math.abs(Math.max(...heap.Used.map(({ y }) => y)) / peak_used_bytes - 1) < 0.1);
  }));

test("its figures equal summary.json", () =>
  visit("g1/report.html", async (page) => {
    const summary = JSON.parse(read("g1/summary.json"));
    const tiles = await page.locator("[data-figure]").all();
    assert.equal(tiles.length, 8);
    for (const tile of tiles) {
      const key = (await tile.getAttribute("data-figure")) ?? "";
      assertShows(await tile.locator(".value").innerText(), key, summary[key]);
    }
    /** @type {import("page/data.js").RunPage} */
    const data = JSON.parse((await page.locator("#data").textContent()) ?? "");
    assert.deepEqual(data.summary, summary);
    const listed = await page.locator("#all-figures dd").allInnerTexts();
    const known = data.figures.filter(({ key }) => summary[key] !== null);
    assert.equal(listed.length, known.length);
    for (const [i, { key }] of known.entries()) assertShows(listed[i], key, summary[key]);
  }));

test("dragging across one chart zooms them all, and the buttons undo it", () =>
  visit("g1/report.html", async (page) => {
    const whole = await chartOn(page, "Heap");
    await page.locator('[data-chart="Heap"]').scrollIntoViewIfNeeded();
    const box = await page.locator('[data-chart="Heap"] canvas').boundingBox();
    assert.ok(box);
    const [first, last] = [0.5, 0.8].map(
      (share) => whole.series.Used[Math.floor(share * whole.series.Used.length)],
    );
    await page.mouse.move(box.x + first.at.x, box.y + 50);
    await page.mouse.down();
    await page.mouse.move(box.x + last.at.x, box.y + 60, { steps: 3 });
    await page.mouse.up();
    for (const title of timeCharts) {
      const { from, to } = await chartOn(page, title);
      assert.ok(
        Math.abs(from - first.x) < 0.02 && Math.abs(to - last.x) < 0.02,
        `${title} shows ${from} to ${to}`,
      );
    }
    await page.getByRole("button", { name: "Show all" }).click();
    assert.equal((await chartOn(page, "Pauses")).to, whole.to);
    await page.getByRole("button", { name: "Zoom in" }).click();
    assert.ok((await chartOn(page, "Pauses")).to < whole.to);
  }));

test("a click on a pause shows its reason and workers, and moves the player there", () =>
  visit("g1/report.html", async (page) => {
    const young = (await chartOn(page, "Pauses")).series.Young;
    const point = young[young.length >> 1];
    await page.locator('[data-chart="Pauses"] canvas').click({ position: point.at });
    const row = readCsv("g1/pauses.csv").find(({ start_s }) => Math.abs(Number(start_s) - point.x) < 0.001);
    assert.ok(row);
    assert.equal(await page.locator("#pause h3").first().innerText(), `Young pause, GC(${row.gc_id})`);
    const reason = (await page.locator("#pause .reason").innerText()).replace(/^.*?: /, "");
    assert.ok(reason.length > 10 && read("g1/pauses.csv").includes(reason));
    const lanes = new Set((await chartOn(page, "Workers")).series.Copying.map(({ y }) => y));
    assert.equal(lanes.size, Number(row.workers));
    assert.ok((await page.locator("#player .status").innerText()).includes(`at ${point.x.toFixed(3)} s`));
  }));

test("the player shows the spaces of a heap that has them", () => {
  heapcast("run", kmeans, "-XX:+UseSerialGC", "--out", "serial");
  return visit("serial/report.html", async (page) => {
    await page.locator("#player").press("End");
    const [eden, , , old] = await page.locator(".spaces li").allInnerTexts();
    assert.match(eden, /^Eden .+ of 10[23] MiB$/);
    assert.match(old, /^Old .+ of 256 MiB$/);
    const widths = await page
      .locator(".spaces > div > div")
      .evaluateAll((boxes) => boxes.map((box) => box.clientWidth));
    assert.ok(Math.abs(widths[3] / widths[0] - 2.5) < 0.1);
  });
});

test("the player steps, plays and takes keys, and its legend counts every region", () =>
  visit("g1/report.html", async (page) => {
    const picture = () =>
      page
        .locator(".regions canvas")
        .evaluate((/** @type {HTMLCanvasElement} */ canvas) => canvas.toDataURL());
    const playhead = () =>
      page
        .locator(".playhead")
        .first()
        .evaluate((mark) => mark.getBoundingClientRect().x);
    await page.getByRole("slider").fill("100");
    const before = { picture: await picture(), playhead: await playhead() };
    await page.getByRole("button", { name: "Next frame" }).click();
    assert.equal(await frameOn(page), 101);
    await page.locator("#player").press("Shift+ArrowRight");
    assert.equal(await frameOn(page), 111);
    assert.notEqual(await picture(), before.picture);
    assert.ok((await playhead()) > before.playhead);

    const counts = await page.locator(".region-legend ul:first-child b").allInnerTexts();
    assert.equal(
      counts.reduce((sum, count) => sum + Number(count), 0),
      384,
    );

    await page.locator("#player").press("Home");
    assert.equal(await frameOn(page), 0);
    await page.locator("#player").press(" ");
    await page.getByText(/^Frame ([4-9]|\d\d+) of/).waitFor();
    await page.getByRole("button", { name: "Stop" }).click();

    await page.locator(".regions canvas").click({ position: { x: 3, y: 3 } });
    assert.equal(await page.locator(".history h3").innerText(), "History of region 0");
    await page.locator(".history button").first().click();
    assert.equal(await frameOn(page), 0);
  }));

test("a link opens at the flame graph, which explains its bytes, zooms to a frame and adds up a search", () =>
  visit(
    "g1/report.html",
    async (page) => {
      await page.waitForFunction(
        () => (document.getElementById("allocation")?.getBoundingClientRect().top ?? 900) < 450,
      );
      const widthOf = async (/** @type {string} */ name) =>
        (await page.locator(`.flame [title^="${name}:"]`).first().boundingBox())?.width ?? 0;
      assert.ok((await widthOf("java.util.ArrayList.addAll")) < 0.9 * (await widthOf("all")));
      await page.locator('.flame [title^="java.util.ArrayList.addAll:"]').first().click();
      assert.equal(await widthOf("java.util.ArrayList.addAll"), await widthOf("all"));
      await page.getByLabel("Find a frame").fill("copyof");
      assert.deepEqual([...new Set(await page.locator(".flame .found").allInnerTexts())], ["Arrays.copyOf"]);
      const titles = await page.locator('.flame [title^="all:"]').getAttribute("title");
      await page.getByLabel("Find a frame").fill(".");
      // Every stack has such a frame, and most have several.
      assert.equal(
        (await page.locator(".matches").innerText()).replace(/^\d+ frames found/, "all"),
        `${titles}.`,
      );
      await page.getByLabel("Find a frame").fill("no such frame");
      assert.equal(await page.locator(".matches").innerText(), "No frame matches.");
      for (const measure of ["retained", "copied", "promoted"]) {
        await page.getByLabel("Bytes").selectOption(measure);
        assert.match(
          await page.locator("#allocation > .hint").innerText(),
          new RegExp(`^${measure}: the bytes`, "i"),
        );
      }
    },
    { hash: "#allocation" },
  ));

test("keyboard focus stays on a control that is drawn anew, or has nothing left to do", () =>
  visit("g1/report.html", async (page) => {
    await assertKeepsFocus(page, page.locator('.flame [title^="java.util.ArrayList.addAll:"]').first());
    await assertKeepsFocus(page, page.getByRole("button", { name: "Zoom in" }));
    await assertKeepsFocus(page, page.getByRole("button", { name: "Show all" }));
    await page.locator("#player").press("Home");
    await assertKeepsFocus(page, page.getByRole("button", { name: "Next pause" }));
    await assertKeepsFocus(page, page.getByRole("button", { name: "Previous pause" }));
  }));

test("it fits a phone, follows the dark theme, and switches to the light one", () =>
  visit(
    "g1/report.html",
    async (page) => {
      const look = () =>
        page
          .locator('[data-chart="Heap"] canvas')
          .evaluate((/** @type {HTMLCanvasElement} */ canvas) => [
            getComputedStyle(document.body).colorScheme,
            canvas.toDataURL(),
          ]);
      const dark = await look();
      await page.getByRole("button", { name: "Switch between light and dark" }).click();
      const light = await look();
      assert.deepEqual([dark[0], light[0]], ["dark", "light"]);
      assert.notEqual(dark[1], light[1]);
    },
    { width: 400, colorScheme: "dark" },
  ));

/** @type {(name: string, flags: string, phase: object, population: object) => void} */
function runService(name, flags, phase, population) {
  const workload = {
    kind: "statistical",
    threads: 2,
    populations: [{ name: "data", ...population }],
    phases: [phase],
  };
  write("service.yaml", JSON.stringify({ version: 1, name, jvm: { flags }, workload }));
  heapcast("run", "service.yaml", "--outputs", "summary,pauses,report", "--out", "service");
}

test("a scenario and a frame named like markup show as text, in a run without a pause", () => {
  runService(
    hostile,
    "-Xms1g -Xmx1g",
    { duration: "1s", allocation_rate: "10m/s" },
    { lifetime: "immortal", share: 0.9, site: `Main.run;${hostile}` },
  );
  return visit("service/report.html", async (page) => {
    await assertStaysText(page, "h1");
    await assertStaysText(page, ".flame");
    assert.match(await page.locator(".verdict").innerText(), /never had to be collected/);
  });
});

test("a run that fails says so first, with the place on the timeline", () => {
  runService(
    "leak",
    "-XX:+UseShenandoahGC -Xmx128m",
    { duration: "60s", allocation_rate: "300m/s" },
    { lifetime: "immortal", share: 0.02 },
  );
  return visit("service/report.html", async (page) => {
    assert.match(await page.locator(".verdict").innerText(), /^OutOfMemoryError after/);
    assert.ok((await chartOn(page, "Concurrent work and stalls")).series.Marking.length > 0);
    const finding = page.locator(".findings li").first();
    await finding.getByRole("button", { name: "Show on the timeline" }).click();
    assert.ok((await chartOn(page, "Heap")).from > 0);
  });
});

test("a day on 2,048 regions fits 10 MB, with its longest pause and every Full GC", () => {
  const phase = { duration: "24h", allocation_rate: "100m/s" };
  const workload = {
    kind: "statistical",
    repeat: 24,
    populations: [{ name: "data", mean: "2s", share: 0.02 }],
    phases: [{ ...phase, duration: "1h", then_collect: "System.gc()" }],
  };
  write(
    "day.yaml",
    JSON.stringify({ version: 1, jvm: { flags: "-Xms2g -Xmx2g -XX:G1HeapRegionSize=1m" }, workload }),
  );
  heapcast("run", "day.yaml", "--outputs", "summary,report", "--out", "day");
  const summary = JSON.parse(read("day/summary.json"));
  assert.ok(read("day/report.html").length < 10e6);
  return visit("day/report.html", async (page) => {
    assert.match(await page.locator("#timeline").innerText(), /of [\d,]+ pauses are shown/);
    const { series } = await chartOn(page, "Pauses");
    assert.equal(series.Full.length, 24);
    const lengths = [...series.Full, ...series.Young].map(({ y }) => y);
    assert.ok(Math.abs(Math.max(...lengths) - summary.pause_max_ms) < 0.001);
  });
});
