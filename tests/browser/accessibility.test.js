import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import axe from "axe-core";
import { DESKTOP, PHONE, build, codesecbench, onDisk, open, pagesOf, write } from "./support.js";
import { LARGE, VARIED } from "./workspaces.js";

const workspace = write(VARIED);
codesecbench("-C", workspace, "release", "2030.1");
rmSync(join(workspace, "results/fir"), { recursive: true });
const [varied, large, own] = [workspace, write(LARGE), "."].map((folder) => build(folder));

/** Each page at the top of a site, and the last in each folder. */
const kindsOf = (site) => [...new Map(pagesOf(site).map((path) => [path.split("/")[0], path])).values()];
const addresses = (site, paths) => paths.map((path) => `${onDisk(site)}/${path}`);

/** One page of each kind, with its script's controls in use. */
const SAMPLES = [
  ...addresses(varied, [
    "index.html",
    "categories/unsafe-output.html#view=all&sort=-recall",
    "editions/2030.1.html",
    "changes.html",
    "compare.html#a=cedar&b=hazel",
    "runs/alder-2.html",
    "evidence/cedar/all.html",
    "all-fixtures.html",
    "fixtures/shop.html#row-V2&filter=app.py",
    "fixtures/shop~code/lib--db.py.html#row-V3&run=birch",
    "fixtures/remote~code/labels.html#show=alarms",
    "scans/dogwood/shop.html#row-V2",
    "borderline.html",
    "label-review.html",
    "robustness.html",
    "downloads.html",
  ]),
  ...addresses(large, ["scans/keen/suite~4.html"]),
  ...addresses(own, ["blog.html", "submit.html", kindsOf(own).find((path) => path.startsWith("posts/"))]),
];

const unfold = (page) => page.evaluate(() => document.querySelectorAll("main details:not(.menu)").forEach((details) => (details.open = true)));

async function violations(page, options) {
  const found = await page.evaluate((options) => window.axe.run({ resultTypes: ["violations"], preload: false, ...options }), options);
  return found.violations.map(({ id, nodes }) => `${page.url()}: ${id}: ${nodes[0].html}`);
}

for (const viewport of [DESKTOP, PHONE]) {
  test(`each kind of page passes axe in light and dark at ${viewport.width} px`, async () => {
    const found = [];
    for (const address of SAMPLES) {
      const page = await open(address, { viewport });
      await unfold(page);
      await page.evaluate(axe.source);
      found.push(...(await violations(page)));
      // Only colours change with the scheme.
      await page.emulateMedia({ colorScheme: "dark" });
      found.push(...(await violations(page, { runOnly: ["color-contrast", "link-in-text-block"] })));
    }
    assert.deepEqual(found, []);
  });
}

test("no kind of page scrolls sideways on a phone", async () => {
  const long = addresses(varied, ["runs/hazel.html", "scans/hazel/chat.html", "fixtures/chat.html", "fixtures/remote.html"]);
  const tooWide = [];
  for (const address of new Set([...SAMPLES, ...long, ...addresses(own, kindsOf(own).filter((path) => path !== "404.html"))])) {
    const page = await open(address, { viewport: PHONE });
    await unfold(page);
    if (await page.evaluate(() => document.documentElement.scrollWidth > innerWidth)) tooWide.push(address);
  }
  assert.deepEqual(tooWide, []);
});

/** Runs in the page. Focuses each control, down the page and back up, and returns those that are wholly covered. */
function coveredWhenFocused(scope) {
  const controls = [...document.querySelectorAll(`${scope} :is(a[href], button, input, select, summary)`)];
  const stops = controls.filter((control) => control.tabIndex >= 0 && control.checkVisibility());
  const shows = (control, { left, top, width, height }) =>
    [0.1, 0.5, 0.9].some((share) => control.contains(document.elementFromPoint(left + width * share, top + height * share)));
  const isCovered = (control) => {
    control.focus();
    return ![...control.getClientRects()].some((box) => shows(control, box));
  };
  return [...stops, ...stops.toReversed()].filter(isCovered).map((control) => control.outerHTML);
}

for (const viewport of [DESKTOP, PHONE]) {
  test(`the keyboard's focus is never hidden under a sticky part at ${viewport.width} px`, async () => {
    const scopes = { "index.html#view=all": ".board", "fixtures/shop.html": "main", "fixtures/shop~code/app.py.html": "body" };
    for (const [path, scope] of Object.entries(scopes)) {
      const page = await open(`${onDisk(varied)}/${path}`, { viewport: { ...viewport, height: 560 } });
      assert.deepEqual(await page.evaluate(coveredWhenFocused, scope), [], path);
    }
  });
}

test("no page is over 100 kB gzipped", () => {
  for (const site of [own, large]) {
    assert.deepEqual(pagesOf(site).filter((path) => gzipSync(readFileSync(join(site, path))).length > 100_000), []);
  }
});
