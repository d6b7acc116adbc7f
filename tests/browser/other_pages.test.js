import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import {
  assertKeepsFocus,
  assertShows,
  assertStaysText,
  chartOn,
  dataOf,
  heapcast,
  hostile,
  kmeans,
  read,
  readCsv,
  source,
  visit,
  write,
} from "./support.js";

const phone = /** @type {const} */ ({ width: 400, colorScheme: "dark" });

test("a sweep's heat map, front and table choose a point, whose flags can be copied", () => {
  const axes = ["--vary", "heap=32m,192m,384m", "--vary", "MaxGCPauseMillis=5,200"];
  heapcast("sweep", kmeans, "--set", "workload.loops=1", ...axes, "--seeds", "1", "--out", "sweep");
  const rows = readCsv("sweep/results.csv");
  return visit(
    "sweep/sweep.html",
    async (page) => {
      const cells = page.locator(".heat button");
      const texts = await cells.allInnerTexts();
      assert.deepEqual([texts.length, texts[0], texts[3]], [6, "OOM", "OOM"]);
      const row = rows.find(({ heap, MaxGCPauseMillis }) => heap === "192m" && MaxGCPauseMillis === "200");
      assertShows(texts[4], "pause_total_ms", Number(row?.pause_total_ms));

      await cells.nth(4).click();
      await page.locator("#chosen").getByRole("button", { name: "Copy" }).click();
      assert.match(
        await page.evaluate(() => navigator.clipboard.readText()),
        /-Xmx192m .*MaxGCPauseMillis=200/,
      );
      await page.getByLabel("Across").selectOption("MaxGCPauseMillis");
      assert.equal((await cells.allInnerTexts())[3], texts[4]);

      const table = page.getByRole("table", { name: "All points" });
      for (const heap of ["32m", "384m"]) {
        await table.getByRole("button").first().click();
        assert.equal(await table.locator("td").first().innerText(), heap);
      }
      const front = (await chartOn(page, "Pareto front")).series["On the front"];
      assert.equal(front.length, await table.getByRole("cell", { name: "yes" }).count());
      await page.locator('[data-chart="Pareto front"] canvas').click({ position: front[0].at });
      assert.match(await page.locator("#chosen h3").innerText(), /On the Pareto front/);
    },
    phone,
  );
});

test("a sweep's cells prefer points that pass, its axes are in order, and a choice keeps the view and the focus", () => {
  const axes = ["heap=1g,192m,384m", "MaxGCPauseMillis=50,5", "collector=g1,serial"].flatMap((axis) => [
    "--vary",
    axis,
  ]);
  // G1 has the shorter pauses, and only Serial has no marking cycles.
  const goal = ["--require", "cycles=0", "--seeds", "2"];
  heapcast("sweep", kmeans, "--set", "workload.loops=1", ...axes, ...goal, "--out", "goal");
  /** @type {import("page/data.js").SweepPage} */
  const { points } = dataOf("goal/sweep.html");
  const passing = new Set(points.filter(({ meets_goal }) => meets_goal).map(({ at }) => `${at.slice(0, 2)}`));
  assert.ok(passing.size > 0 && points.some(({ meets_goal }) => !meets_goal));
  return visit("goal/sweep.html", async (page) => {
    assert.deepEqual(await page.locator(".heat th[scope]").allInnerTexts(), [
      "192m",
      "384m",
      "1g",
      "5",
      "50",
    ]);
    assert.equal(await page.locator(".heat button:not(.misses)").count(), passing.size);
    await assertKeepsFocus(page, page.locator(".heat button:not(.misses)").first());
    const chosen = await page.locator("#chosen").innerText();
    assert.doesNotMatch(chosen, /miss|±/i);
    assert.match(chosen, /80% confidence interval: .+ to /);

    const table = page.getByRole("table", { name: "All points" });
    await table.getByRole("button").first().click();
    assert.equal(await table.locator("td").first().innerText(), "192m");
    const row = table.locator("tr").last();
    await assertKeepsFocus(page, row);
    const { y = 0 } = (await row.boundingBox()) ?? {};
    assert.ok(y > 0 && y < 900);
    await page.getByLabel("Across").focus();
    await page.getByLabel("Across").selectOption("collector");
    assert.equal(await page.evaluate(() => document.activeElement?.getAttribute("aria-label")), "Across");
  });
});

test("a sweep in which every point runs out of memory offers no flags", () => {
  heapcast("sweep", kmeans, "--vary", "heap=16m,24m", "--seeds", "1", "--out", "none");
  return visit("none/sweep.html", async (page) => {
    await page.locator(".heat button").first().click();
    assert.match(await page.locator("#chosen").innerText(), /No flags are offered/);
    assert.equal(await page.getByRole("button", { name: "Copy" }).count(), 0);
  });
});

test("a diff colours frames by their change, and shows their names as text", () => {
  write("before.collapsed", `Main.run;Old.parse 80000000\nMain.run;${hostile} 20000000\n`);
  write("after.collapsed", `Main.run;New.parse 30000000\nMain.run;${hostile} 60000000\n`);
  heapcast("diff", "before.collapsed", "after.collapsed", "--interval", "0", "--values", "bytes");
  return visit(
    "heapcast-out/diff.html",
    async (page) => {
      assert.match(await page.locator(".verdict").innerText(), /fell by 9.54 MiB/);
      assert.match((await page.locator('.flame [title^="Old.parse"]').getAttribute("style")) ?? "", /--blue/);
      assert.match((await page.locator('.flame [title^="New.parse"]').getAttribute("style")) ?? "", /--red/);
      await assertStaysText(page, "table");
      await assertStaysText(page, ".flame");
    },
    phone,
  );
});

test("a region log's page shows each region as the log has it", () => {
  const words = [
    "648518346342989924 936748749336608868 288230376151711744 0",
    "1513209474798127716 939000549150306916 720576627574046740 0",
  ];
  write("regions.log", `10000000 0 4 256 2\n${words[0]}\n50000000 32 4 256 2\n${words[1]}\n`);
  heapcast("regions", "regions.log", "--out", "regions");
  return visit(
    "regions/regions.html",
    async (page) => {
      const legend = async () =>
        (await page.locator(".region-legend li:not(.none)").allInnerTexts()).map((text) =>
          text.replace(/\s+/g, " "),
        );
      assert.match(
        await page.locator("#player .status").innerText(),
        /Frame 2 of 2, at 0.050 s\s+Evacuating/,
      );
      assert.deepEqual(await legend(), [
        "PLAB allocations 1",
        "Humongous 1",
        "Collection set 1",
        "Uncommitted 1",
        "Partly used 1",
        "Fully used 2",
        "Partly live 1",
        "Fully live 1",
        "Old generation 1",
      ]);
      await page.getByRole("button", { name: "Previous frame" }).click();
      assert.deepEqual(await legend(), [
        "TLAB allocations 1",
        "Humongous 1",
        "Empty, committed 1",
        "Uncommitted 1",
        "Fully used 2",
      ]);
    },
    phone,
  );
});

test("a sparse region log's trash does not last until the next snapshot", () => {
  const flags = ["-XX:+UseShenandoahGC", "--outputs", "regions", "--out", "sparse"];
  heapcast("run", join(source, "scenarios/web-service.yaml"), ...flags);
  heapcast("regions", "sparse/regions.log", "--out", "sparse");
  return visit("sparse/regions.html", async (page) => {
    const layers = (await chartOn(page, "Regions by use")).series;
    const [below, top] = [layers["Collection set"], layers.Trash];
    const trash = top.map(({ y }, i) => y - below[i].y);
    assert.ok(Math.max(...trash) > 2 ** 30);
    for (let i = 1; i < top.length; i++) if (top[i].x > top[i - 1].x + 1) assert.ok(trash[i - 1] < 1);
  });
});

test("a comparison of predictors draws each beside the simulated survival", () => {
  heapcast(
    "survival",
    join(source, "scenarios/phase-change.yaml"),
    "--predictors",
    "hotspot,oracle",
    "--seeds",
    "1",
    "--out",
    "lab",
  );
  return visit(
    "lab/survival.html",
    async (page) => {
      for (const title of ["By age", "Over time"])
        assert.deepEqual(Object.keys((await chartOn(page, title)).series), [
          "Simulated",
          "hotspot",
          "oracle",
        ]);
      const { Simulated, hotspot } = (await chartOn(page, "By age")).series;
      const errors = hotspot.map(({ y }, age) => y - Simulated[age].y);
      assert.deepEqual(
        (await chartOn(page, "Error by age")).series.hotspot.map(({ y }) => y),
        errors,
      );
      const sizes = errors.map(Math.abs);
      const worst = sizes.indexOf(Math.max(...sizes));
      assert.ok(
        (await page.locator(".worst").innerText()).startsWith(
          `hotspot has its largest error at age ${worst}:`,
        ),
      );
      assert.match(
        await page.locator(".verdict").innerText(),
        new RegExp(`largest error is at region age ${worst}:.*oracle does not count`, "s"),
      );
      const canvas = page.locator('[data-chart="By age"] canvas');
      await canvas.hover({ position: hotspot[hotspot.length >> 1].at });
      const tooltip = await page.waitForFunction(
        (element) =>
          Chart.getChart(/** @type {HTMLCanvasElement} */ (element))?.tooltip?.body?.[0]?.lines.join(),
        await canvas.elementHandle(),
      );
      assert.match((await tooltip.jsonValue()) ?? "", /^Age \d+,Simulated: .+%,hotspot: .+%,oracle: .+%$/);
      const shown = await page.getByRole("table", { name: "Shadowing" }).locator("td").nth(1).innerText();
      assertShows(
        shown,
        "share",
        JSON.parse(read("lab/survival.json")).predictors[0].shadowing.mean_absolute_error_share,
      );
    },
    phone,
  );
});

const recordedLog = join(source, "tests/recorded/g1-jdk21.log.gz");

test("a what-if overlays three runs, with the figures and ranges of --json", () => {
  const answer = JSON.parse(heapcast("whatif", recordedLog, "-Xmx1g", "-Xms1g", "--json", "--out", "ask"));
  return visit(
    "ask/whatif.html",
    async (page) => {
      assert.deepEqual(Object.keys((await chartOn(page, "Heap in use")).series), [
        "Changed",
        "Reproduced",
        "Logged",
      ]);
      assert.match(await page.locator(".verdict").innerText(), /^The change looks safe.*reproduces the log/s);
      assert.match(await page.locator("#figures").innerText(), /four times in five/);
      const key = "pause_total_ms";
      const shown = (/** @type {string} */ what) => page.locator(`[data-figure=${key}] ${what}`).innerText();
      assertShows(await shown("[data-run=logged] b"), key, answer.logged[key]);
      for (const run of ["reproduced", "changed"]) {
        const [low, high] = (await shown(`[data-run=${run}] small`)).split(" to ");
        assertShows(await shown(`[data-run=${run}] b`), key, answer[run][key].value);
        assertShows(low, key, answer[run][key].low);
        assertShows(high, key, answer[run][key].high);
      }
    },
    phone,
  );
});

test("a what-if says first that a change is not safe, and why, in the words of the text", async () => {
  const text = heapcast(
    "whatif",
    join(source, "examples/logs/cache-512m.log.gz"),
    "-Xmx145m",
    "--out",
    "small",
  );
  await visit("small/whatif.html", async (page) => {
    const [headline, reason] = await page.locator(".verdict p").allInnerTexts();
    assert.match(headline, /^Not safe: the program (runs|may run) out of memory/);
    assert.match(reason, /^OutOfMemoryError/);
    assert.ok(text.replace(/\s+/g, " ").includes(reason));
  });
  heapcast(
    "whatif",
    join(source, "examples/logs/orders-240m.log.gz"),
    "-XX:+UseShenandoahGC",
    "--out",
    "slow",
  );
  await visit("slow/whatif.html", async (page) => {
    assert.match(await page.locator(".headline").innerText(), /the run takes [\d.]+ times as long/);
    assert.ok(!(await page.locator(".badge").allInnerTexts()).includes("new"));
  });
});

test("a comparison of collectors has a row for each, which sorts", () => {
  heapcast("compare", kmeans, "--set", "workload.loops=1", "--out", "all");
  return visit(
    "all/compare.html",
    async (page) => {
      const table = page.getByRole("table", { name: "Side by side" });
      await assertKeepsFocus(page, table.getByRole("button", { name: "Collector", exact: true }));
      const names = await table.locator("td:first-child").allInnerTexts();
      assert.deepEqual(
        names,
        names.toSorted((a, b) => a.localeCompare(b)),
      );
      for (const name of ["G1", "Parallel", "Serial", "Shenandoah", "ZGC"])
        assert.ok(
          names.some((each) => each.includes(name)),
          name,
        );
    },
    phone,
  );
});

test("a judgement of rules has a row for each rule, and a table of programs for each", () => {
  const rules = ["young_sizing=feedback", "survivor_predictor=last_value"];
  heapcast(
    "judge",
    "real-cache",
    "real-orders",
    "--seeds=2",
    ...rules.map((rule) => `--rule=${rule}`),
    "--out",
    "lab",
  );
  return visit("lab/judge.html", async (page) => {
    /** @param {string} name */
    const firstColumn = (name) => page.getByRole("table", { name }).locator("td:first-child").allInnerTexts();
    assert.deepEqual(await firstColumn("All programs together"), rules);
    assert.deepEqual(await firstColumn(rules[1]), ["real-cache", "real-orders"]);
  });
});

test("a validation says how many ranges held", () => {
  heapcast("calibrate", recordedLog, "--out", "fit.yaml");
  const held = Object.values(
    JSON.parse(heapcast("validate", "fit.yaml", recordedLog, "--json", "--out", "ask")).within_range,
  );
  return visit("ask/validate.html", async (page) => {
    assert.ok(
      (await page.locator(".headline").innerText()).includes(
        `${held.filter(Boolean).length} of ${held.length} real`,
      ),
    );
    assert.deepEqual(Object.keys((await chartOn(page, "Percentiles")).series), ["Real", "Predicted"]);
  });
});
