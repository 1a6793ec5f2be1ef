import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { arrivesAt, build, codesecbench, eventually, newFolder, onDisk, open, pagesOf, preview, serve, write } from "./support.js";
import { VARIED } from "./workspaces.js";

const workspace = write(VARIED);
codesecbench("-C", workspace, "release", "2030.1");
const host = newFolder();
const site = build(workspace, join(host, "team/bench"));
// As GitHub Pages does for a project, this host answers any missing address with the site's own 404 page.
copyFileSync(join(site, "404.html"), join(host, "404.html"));
const underPath = `${await serve(host)}/team/bench`;
const places = { "under a sub-path with `serve`": underPath, "from the disk": onDisk(site) };

const isStyled = (page) => page.evaluate(() => getComputedStyle(document.body).margin === "0px");
const title = (page) => page.getByRole("heading", { level: 1 }).textContent();

test("`serve` has every page at the depth that its links assume", async () => {
  for (const path of pagesOf(site).filter((path) => path !== "index.html")) {
    const response = await fetch(`${underPath}/${path}`);
    assert.equal(await response.text(), readFileSync(join(site, path), "utf8"), path);
    assert.equal(new URL(".", response.url).href, new URL(".", `${underPath}/${path}`).href, path);
  }
});

test("each address of the home page under a sub-path is styled, keeps its choices and leads on", async () => {
  for (const ending of ["", "/", "/index.html"]) {
    // Without its final slash, the page asks for its assets in the wrong folder before it moves.
    const page = await open(`${underPath}${ending}#view=all`, { mayMiss: true });
    await eventually(() => page.getByRole("checkbox", { name: "All figures" }).isChecked(), true);
    assert.ok(await isStyled(page), ending);
    await page.getByRole("link", { name: "Birch", exact: true }).first().click();
    await page.waitForURL(`${underPath}/runs/birch`);
  }
});

for (const [where, root] of Object.entries(places)) {
  test(`links lead from a figure to its evidence, verdict and code, and home again, ${where}`, async () => {
    const page = await open(`${root}/leaderboard.html`);
    const follow = async (link, address) => {
      await link.first().click();
      await page.waitForURL((url) => url.href.replace(".html", "") === `${root}/${address}`);
      assert.ok(await isStyled(page), address);
    };
    const link = (name) => page.getByRole("link", { name });
    await follow(link("Python"), "languages/python");
    await follow(page.getByRole("row", { name: "Birch" }).locator('a[href$="#found"]'), "evidence/birch/language-python#found");
    await follow(link("Reply is evaluated"), "scans/birch/shop#row-V4");
    await follow(link("Reply is evaluated"), "fixtures/shop~code/lib--tools.py#row-V4");
    await follow(link("Every verdict"), "fixtures/shop#row-V4");
    await arrivesAt(page, "row-V4");
    await follow(link(/^Cedar$/), "runs/cedar");
    await follow(link("2030.1"), "changes");
    await follow(page.getByRole("main").getByRole("link", { name: "2030.1" }), "editions/2030.1");
    await follow(link("Varied"), "leaderboard");
  });
}

test("every download, badge and image that a page names is served under the sub-path", async () => {
  const page = await open(`${underPath}/leaderboard.html`);
  for (const path of ["downloads.html", "runs/birch.html", "editions/2030.1.html"]) {
    await page.goto(`${underPath}/${path}`);
    const named = await page.locator("main :is(a[href], img):not(svg *)").evaluateAll((all) => all.map((each) => each.href ?? each.src));
    const files = named.filter((url) => url.startsWith("http://127.0.0.1") && !url.includes(".html"));
    assert.ok(files.length > 0, path);
    for (const file of files) assert.equal((await fetch(file, { method: "HEAD" })).status, 200, file);
  }
});

test("without JavaScript, the keyboard leads from a figure to its code", async () => {
  const page = await open(`${underPath}/`, { javaScriptEnabled: false });
  await page.getByRole("row", { name: "Birch" }).locator('a[href$="#found"]').first().press("Enter");
  await page.waitForURL(/evidence/);
  await page.getByRole("link", { name: "Reply is evaluated" }).first().press("Enter");
  await page.locator("li:target").getByRole("link", { name: "Reply is evaluated" }).press("Enter");
  await page.locator("article:target").getByRole("heading", { name: "Reply is evaluated" }).waitFor();
});

const hosts = {
  "under a sub-path with `serve`": () => underPath,
  "at the root with `serve`": () => serve(site),
  "in the preview of a site with a `base_url`": () => preview(write({ ...VARIED, "codesecbench.toml": 'site.base_url = "https://example.org/bench/"' })),
};
for (const [where, start] of Object.entries(hosts)) {
  test(`the 404 page leads home from any depth ${where}`, async () => {
    const root = await start();
    for (const missing of ["gone", "scans/gone/deeper/still.html"]) {
      const page = await open(`${root}/${missing}`, { mayMiss: true });
      assert.equal(await title(page), "Not found");
      assert.ok(await isStyled(page));
      const home = page.getByRole("link", { name: "Go to the leaderboard" });
      await eventually(() => home.evaluate((link) => link.href), `${root}/leaderboard.html`);
      await home.click();
      await eventually(() => title(page), "Leaderboard");
    }
  });
}
