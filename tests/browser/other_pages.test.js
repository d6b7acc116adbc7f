import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import {
  assertShows,
  assertStaysText,
  chartOn,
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
