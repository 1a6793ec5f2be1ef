import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, PHONE, build, eventually, isInSight, onDisk, open, serve, textsOf, write } from "./support.js";
import { VARIED } from "./workspaces.js";

const own = onDisk(build("."));
const varied = await serve(build(write(VARIED)));

const board = (page) => page.getByRole("group", { name: /leaderboard/i }).first();
const names = (page) => board(page).locator('th[scope="row"] a');
const heading = (page, name) => board(page).getByRole("columnheader", { name });
const allFigures = (page) => page.getByRole("checkbox", { name: "All figures" });

for (const [viewport, runs] of [[DESKTOP, 8], [PHONE, 5]]) {
  test(`the first screen holds the answer and ${runs} runs at ${viewport.width} px`, async () => {
    for (const site of [own, varied]) {
      const page = await open(`${site}/index.html`, { viewport });
      assert.ok(await isInSight(page.locator(".answer")), site);
      const { y, height } = await board(page).getByRole("rowheader").filter({ has: page.getByRole("link") }).nth(runs - 1).boundingBox();
      assert.ok(y + height <= viewport.height, `${site}: run ${runs} ends at ${y + height} px`);
      assert.equal(await board(page).evaluate((frame) => frame.scrollWidth - frame.clientWidth), 0, site);
    }
  });

  test(`headings and names stay in sight among all figures at ${viewport.width} px`, async () => {
    const page = await open(`${own}/index.html`, { viewport: { ...viewport, height: 600 } });
    await allFigures(page).check();
    await board(page).evaluate((frame) => {
      frame.scrollIntoView();
      frame.scrollTo(frame.scrollWidth, frame.scrollHeight);
    });
    assert.equal(await isInSight(names(page).first()), false);
    assert.ok(await isInSight(names(page).last()));
    assert.ok(await isInSight(heading(page, "Scanner")));
    assert.ok(await isInSight(board(page).getByRole("columnheader").last()));
  });
}

test("a run's disclosures stand beside its name, and its status over its group", async () => {
  const page = await open(varied);
  const marks = { Birch: "by maintainer", Cedar: "tuned" };
  for (const [name, mark] of Object.entries(marks)) {
    assert.ok(await board(page).getByRole("rowheader", { name }).getByText(mark).isVisible(), name);
  }
  for (const [name, title] of Object.entries({ Juniper: /^Indicative/, Oracle: /^For reference/, "Alder 1.0": /^Superseded/ })) {
    const group = board(page).locator("tbody", { has: page.getByRole("rowheader", { name }) });
    assert.match((await group.innerText()).trim(), title);
  }
});

test("a column sorts from the keyboard, best first, with no value last either way", async () => {
  const page = await open(varied);
  const precision = heading(page, "Precision");
  const ranked = async () => (await textsOf(names(page))).slice(0, 9).map((name) => name.split(/\W/)[0]).join(" ");
  await precision.getByRole("button").press("Enter");
  assert.equal(await precision.getAttribute("aria-sort"), "descending");
  assert.equal(await ranked(), "Alder Dogwood Birch Cedar Elm Fir Gum Hazel Silent");
  await page.keyboard.press("Enter");
  assert.equal(await precision.getAttribute("aria-sort"), "ascending");
  assert.equal(await ranked(), "Hazel Fir Gum Elm Cedar Birch Alder Dogwood Silent");
});

test("sort, find and view survive a reload, a copied link, Back and a change of leaderboard", async () => {
  const page = await open(varied);
  const find = (page) => page.getByRole("searchbox", { name: "Find a scanner" });
  const state = async (page) => ({
    find: await find(page).inputValue(),
    names: await textsOf(names(page)),
    sort: await heading(page, "Scanner").getAttribute("aria-sort"),
    hasAllFigures: await heading(page, "Cost").isVisible(),
  });
  const chosen = { find: "ir", names: ["Fir", "Birch"], sort: "descending", hasAllFigures: true };
  await heading(page, "Scanner").getByRole("button").click();
  await heading(page, "Scanner").getByRole("button").click();
  await find(page).pressSequentially("ir");
  await allFigures(page).check();
  assert.deepEqual(await state(page), chosen);

  await page.reload();
  await eventually(() => state(page), chosen);
  await names(page).getByText("Birch").click();
  await page.waitForURL(/runs\/birch/);
  await page.goBack();
  await eventually(() => state(page), chosen);
  await page.getByRole("navigation", { name: "Leaderboards" }).getByRole("link", { name: "Python" }).click();
  await page.waitForURL(/languages\/python/);
  await eventually(() => state(page), chosen);
  assert.deepEqual(await state(await open(page.url())), chosen);
});

test("an address with choices that mean nothing, or that is cut short, shows the published order", async () => {
  const published = await textsOf(names(await open(varied)));
  for (const hash of ["#sort=nothing&view=some", "#%E0%A4&sort="]) {
    assert.deepEqual(await textsOf(names(await open(`${varied}/${hash}`))), published);
  }
});

test("a chart's dots and labels open the runs that they name, even where two coincide", async () => {
  const page = await open(varied);
  const chart = page.getByRole("figure").filter({ has: page.locator("circle") }).first();
  const middleOf = ({ x, y, width, height }) => [x + width / 2, y + height / 2];
  const labelAndDot = async (name) => {
    const label = chart.locator("text", { hasText: name });
    await label.scrollIntoViewIfNeeded();
    const [x, y] = middleOf(await label.boundingBox());
    const dots = await chart.locator("circle").evaluateAll((dots) => dots.map((dot) => dot.getBoundingClientRect().toJSON()));
    const distance = ([dotX, dotY]) => Math.hypot(dotX - x, dotY - y);
    return { label: [x, y], dot: dots.map(middleOf).sort((a, b) => distance(a) - distance(b))[0] };
  };
  // Gum's dot is under Fir's.
  for (const [name, part] of [["Alder", "dot"], ["Fir", "dot"], ["Fir", "label"], ["Gum", "label"]]) {
    await page.mouse.click(...(await labelAndDot(name))[part]);
    await page.getByRole("heading", { level: 1, name }).waitFor();
    await page.goBack();
  }
});

test("chart labels neither overlap nor leave their chart", async () => {
  for (const [site, viewport] of [[own, PHONE], [varied, PHONE], [own, DESKTOP]]) {
    const page = await open(`${site}/index.html`, { viewport });
    const clashes = await page.locator("figure svg").evaluateAll((charts) =>
      charts.flatMap((chart) => {
        const frame = chart.getBoundingClientRect();
        const labels = [...chart.querySelectorAll("text")].map((label) => [label.textContent.trim(), label.getBoundingClientRect()]);
        // A line of text is taller than its letters.
        const overlap = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 4 && b.top < a.bottom - 4;
        const isOutside = (box) => box.left < frame.left - 2 || box.right > frame.right + 2;
        return labels.filter(([, box]) => isOutside(box) || labels.some(([, other]) => other !== box && overlap(box, other))).map(([text]) => text);
      }),
    );
    assert.deepEqual(clashes, [], site);
  }
});

test("score is charted against cost where runs have costs", async () => {
  const chart = (await open(varied)).getByRole("figure", { name: /cost/i });
  assert.match(await chart.textContent(), /Birch.*\$2\.00/);
  assert.doesNotMatch(await chart.textContent(), /Cedar/);
});
