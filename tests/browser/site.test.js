import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import axe from "axe-core";
import { BINARY, DESKTOP, PHONE, build, crowdedWorkspace, listen, newFolder, open, serve } from "./support.js";

const site = build(".");
const crowded = build(crowdedWorkspace(60));
const address = await serve(site);
const fileAt = (folder, page) => pathToFileURL(join(folder, page)).href;
const scores = JSON.parse(readFileSync(join(site, "data/scores.json"), "utf8"));
const ranked = scores.runs.filter((run) => run.rank);
const pages = readdirSync(site, { recursive: true }).filter((path) => path.endsWith(".html")).sort();

// Each page at the top, and the last in each folder.
const kinds = [...new Map(pages.map((path) => [path.split("/")[0], path])).values()];
const samples = [
  ...kinds.map((page) => `${address}/${page}`),
  ...["index.html", "fixtures/app.html", "scans/run-9/app.html", "runs/run-3.html", "evidence/run-9/all.html", "compare.html"].map((page) => fileAt(crowded, page)),
];
const LINES = '[aria-label="Leaderboard"] tbody tr';
const column = (page, place) => page.locator(`${LINES}:visible > :nth-child(${place}) > a`).allTextContents();

for (const [colorScheme, viewport] of [["light", DESKTOP], ["dark", PHONE]]) {
  test(`each kind of page is accessible, quiet and no wider than the screen: ${colorScheme}`, async () => {
    for (const sample of samples) {
      const page = await open(sample, { colorScheme, viewport });
      await page.evaluate(() => document.querySelectorAll("details").forEach((details) => (details.open = true)));
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"], preload: false }));
      assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), [], sample);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width, sample);
      assert.deepEqual(page.faults, [], sample);
      await page.close();
    }
  });
}

test("the first ranked run shows without scrolling, and stays in view as the table scrolls", async () => {
  for (const viewport of [PHONE, DESKTOP]) {
    const page = await open(address, { viewport });
    await page.locator(".frame").first().evaluate((frame) => frame.scrollBy(500, 0));
    const { x, y, height } = await page.locator(`${LINES} th`).first().boundingBox();
    assert.ok(x >= 0 && y + height <= viewport.height);
  }
});

test("a column sorts from the keyboard, best first, with no value last either way", async () => {
  const page = await open(address);
  await page.getByRole("button", { name: "Precision", exact: true }).first().focus();
  for (const sign of [-1, 1]) {
    await page.keyboard.press("Enter");
    const shown = (await column(page, 5)).map(parseFloat);
    const values = shown.filter((value) => !isNaN(value));
    assert.deepEqual(shown.slice(0, values.length), [...values].sort((a, b) => sign * (a - b)));
    assert.equal(await page.locator("[aria-sort]").getAttribute("aria-sort"), sign < 0 ? "descending" : "ascending");
  }
});

test("tables and verdicts can be filtered", async () => {
  const page = await open(fileAt(crowded, "index.html"));
  await page.getByLabel("Filter").first().fill("twice");
  assert.deepEqual(await column(page, 1), ["Twice 2"]);
  const [fixture, { counts }] = Object.entries(ranked[0].fixtures)[0];
  await page.goto(`${address}/scans/${ranked[0].id}/${fixture}.html`);
  await page.getByLabel("Verdict").first().selectOption("✗ missed");
  assert.equal(await page.locator("[id^=row-]:visible").count(), counts.fn);
});

test("a comparison has a shareable address, and lists what only each run found", async () => {
  const [a, b] = [ranked.at(-1), ranked[0]];
  for (const compare of [`${address}/compare.html`, fileAt(site, "compare.html")]) {
    const page = await open(compare);
    await page.getByLabel("First run").selectOption(a.id);
    await page.getByLabel("Second run").selectOption(b.id);
    const shared = await open(page.url());
    assert.equal(await shared.getByLabel("First run").inputValue(), a.id);
    assert.match(await shared.getByRole("status").textContent(), /of 1000 resamples/);
    const [onlyA, onlyB] = (await shared.locator("#differences h2 small").allTextContents()).map(Number);
    assert.equal(onlyA - onlyB, a.counts.tp - b.counts.tp);
    await shared.getByRole("link", { name: "✓ found" }).first().click();
    assert.match(await shared.locator("li:target").textContent(), /^✓ found/);
  }
});

test("without JavaScript, the keyboard leads from a figure to its code under a server that hides .html", async () => {
  const page = await open(address, { javaScriptEnabled: false });
  await page.keyboard.press("Tab");
  assert.equal(await page.locator(":focus").textContent(), "Skip to content");
  await page.locator(`${LINES} > :nth-child(4) > a`).first().press("Enter");
  await page.locator("#found + dl a").first().press("Enter");
  await page.locator("li:target .label").first().waitFor();
  assert.doesNotMatch(page.url(), /\.html/);
  await page.goto(`${address}/compare`);
  assert.match(await page.locator("main").innerText(), /needs JavaScript[^]*Best together/);
  assert.deepEqual(page.faults, []);
});

test("that server finds every page, at the depth that its links assume", async () => {
  for (const path of pages) {
    const response = await fetch(`${address}/${path}`);
    assert.equal(await response.text(), readFileSync(join(site, path), "utf8"), path);
    assert.equal(new URL(response.url).pathname.split("/").length, path.split("/").length + 1, path);
  }
});

test("chart labels neither overlap nor leave the chart, with 2 runs or 60", async () => {
  for (const folder of [build(crowdedWorkspace(2)), site, crowded]) {
    const page = await open(fileAt(folder, "index.html"), { viewport: PHONE });
    const clashes = await page.evaluate(() =>
      [...document.querySelectorAll(".chart svg")].flatMap((chart) => {
        const frame = chart.getBoundingClientRect();
        const labels = [...chart.querySelectorAll("text")].map((label) => [label.textContent.trim(), label.getBoundingClientRect()]);
        const overlap = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 2 && b.top < a.bottom - 2;
        const isOutside = (box) => box.left < frame.left - 2 || box.right > frame.right + 2;
        return labels.filter(([, box]) => isOutside(box) || labels.some(([, other]) => other !== box && overlap(box, other))).map(([text]) => text);
      }),
    );
    assert.deepEqual(clashes, []);
    assert.equal(await page.locator(".chart svg").count(), 4);
  }
});

test("no page is over 100 kB gzipped", () => {
  assert.deepEqual(pages.filter((path) => gzipSync(readFileSync(join(site, path))).length > 100_000), []);
});

test("the preview shows an error in the page, and reloads once it is mended", async () => {
  const workspace = newFolder();
  execFileSync(BINARY, ["init", workspace], { stdio: "ignore" });
  const page = await open(await listen(BINARY, ["-C", workspace, "serve", "--port", "0"]));
  writeFileSync(join(workspace, "codesecbench.toml"), "site.titel = 'Mended'");
  await page.getByRole("alert").getByText("did you mean `title`?").waitFor();
  writeFileSync(join(workspace, "codesecbench.toml"), "site.title = 'Mended'");
  await page.getByRole("link", { name: "Mended" }).waitFor();
  assert.equal(await page.getByRole("alert").count(), 0);
});
