"use strict";
// Fills the compare page from verdicts and figures that the build computed. It uses `site.js`.

/**
 * @typedef {object} Comparison
 * @property {string[]} metrics
 * @property {{text: string, tone: string, isFlagged: boolean}[]} verdicts
 * @property {ComparedLabel[]} labels
 * @property {ComparedRun[]} runs In the order of the page's menus.
 * @property {Duel[]} duels
 * @property {string} ifUntested
 *
 * @typedef {{title: string, place: string, isBug: boolean, inScan: string, inCode: string}} ComparedLabel
 * @typedef {{id: string, name: string, scanFolder: string, verdicts: (number | null)[]}} ComparedRun
 *
 * @typedef {object} Duel
 * @property {[string, string]} runs
 * @property {string} answer
 * @property {string} scope
 * @property {[text: string, note: string | null][][]} figures Of each run, and then of both together.
 * @property {(string | null)[]} costs Of the same three.
 */

/** The rest of a list starts folded, so that the next ones stay in reach. */
const MOST_UNFOLDED = 5;

/** @type {Comparison} */
const comparison = Reflect.get(window, "comparison");

/** @param {ComparedRun} run */
function tagOf(run) {
  const tags = /** @type {HTMLTemplateElement} */ (document.getElementById("tags"));
  return tags.content.children[comparison.runs.indexOf(run)]?.cloneNode(true) ?? run.name;
}

/**
 * @param {Duel} duel
 * @param {ComparedRun[]} pair
 */
function figuresTable(duel, pair) {
  const columns = [...pair.map((run) => duel.runs.indexOf(run.id)), 2];
  const line = (/** @type {string} */ title, /** @type {(Node | string)[][]} */ cells) =>
    element("tr", {}, element("th", { scope: "row" }, title), ...cells.map((cell) => element("td", {}, ...cell)));
  const lines = comparison.metrics.map((title, metric) => {
    const figures = columns.map((column) => duel.figures[column]?.[metric] ?? ["", null]);
    return line(title, figures.map(([text, note]) => [text ?? "", element("small", {}, note ?? "")]));
  });
  if (duel.costs.some(Boolean)) {
    lines.push(line("Cost", columns.map((column) => [element("small", {}, duel.costs[column] ?? "not recorded")])));
  }
  const titles = [...pair.map(tagOf), "Together"].map((title) => element("th", { scope: "col" }, title));
  const head = element("thead", {}, element("tr", {}, element("th", { scope: "col", className: "text" }, "Figure"), ...titles));
  return element("table", { className: "data duel" }, head, element("tbody", {}, ...lines));
}

/**
 * Nothing where the run has no scan of the label's fixture.
 * @param {ComparedRun} run
 * @param {number} label
 */
const verdictOn = (run, label) => comparison.verdicts[run.verdicts[label] ?? -1];

/**
 * @param {ComparedLabel} label
 * @param {number} number
 * @param {ComparedRun[]} pair
 */
function labelEntry({ title, place, inScan, inCode }, number, pair) {
  const verdicts = pair.map((run) => {
    const { text = "", tone = "" } = verdictOn(run, number) ?? {};
    return element("a", { href: run.scanFolder + inScan }, `${run.name}: `, element("b", { className: tone }, text));
  });
  const name = element("a", { href: inCode }, `${title} `, element("i", {}, place));
  return element("li", {}, element("p", {}, name), element("p", { className: "links" }, ...verdicts));
}

/**
 * The bugs, or else the safe labels, that `run` flags and `other` scanned but does not flag.
 * @param {ComparedRun} run
 * @param {ComparedRun} other
 * @param {{isBug: boolean, title: string}} kind
 */
function flaggedAlone(run, other, { isBug, title }) {
  const alone = [...comparison.labels.entries()].filter(
    ([number, label]) => label.isBug === isBug && verdictOn(run, number)?.isFlagged && verdictOn(other, number)?.isFlagged === false,
  );
  const heading = element("h2", {}, `${title} ${run.name} `, element("small", {}, String(alone.length)));
  const entries = alone.map(([number, label]) => labelEntry(label, number, [run, other]));
  const list = (/** @type {Node[]} */ items) => element("ul", { className: "entries" }, ...items);
  const rest = entries.slice(MOST_UNFOLDED);
  const folded = element("details", { hidden: rest.length === 0 }, element("summary", {}, `${rest.length} more`), list(rest));
  return element("section", {}, heading, list(entries.slice(0, MOST_UNFOLDED)), folded);
}

/**
 * @param {ComparedRun} a
 * @param {ComparedRun} b
 */
function showPair(a, b) {
  const duel = comparison.duels.find(({ runs }) => runs.includes(a.id) && runs.includes(b.id));
  const [answer, differences] = all("#answer, #differences");
  answer?.replaceChildren(a === b ? "Choose two different runs." : (duel?.answer ?? comparison.ifUntested));
  differences?.replaceChildren();
  if (a === b) return;
  if (duel) differences?.append(figuresTable(duel, [a, b]), element("p", { className: "note" }, duel.scope));
  for (const kind of [{ isBug: true, title: "Found only by" }, { isBug: false, title: "False alarms only from" }]) {
    differences?.append(element("div", { className: "columns" }, flaggedAlone(a, b, kind), flaggedAlone(b, a, kind)));
  }
}

/** @param {HTMLElement} form */
function addPairChoice(form) {
  const menus = [...form.querySelectorAll("select")];
  let shown = "";
  form.hidden = false;
  form.addEventListener("change", () => choose(Object.fromEntries(menus.map((menu) => [menu.name, menu.value]))));
  all('a[href*="#a="]').forEach((link) => link.addEventListener("click", () => scrollTo(0, 0)));
  follow(() => {
    const ids = menus.map((menu, place) => (menu.value = choice(menu.name) || (comparison.runs[place]?.id ?? "")));
    if (ids.join("/") === shown) return;
    const [a, b] = ids.map((id) => comparison.runs.find((run) => run.id === id));
    if (a && b) showPair(a, b);
    else {
      all("#differences")[0]?.replaceChildren();
      all("#answer")[0]?.replaceChildren(`This site has no run “${a ? ids[1] : ids[0]}”. Choose another.`);
    }
    shown = ids.join("/");
  });
}

all("#pair").forEach(addPairChoice);
