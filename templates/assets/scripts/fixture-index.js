// The list of a fixture's files and cards over all of its pages. It is loaded only when it is needed.

/**
 * Runs, files and pages are named by their places in these lists.
 * @typedef {object} FixtureIndex
 * @property {{id: string, name: string, folder: string}[]} runs
 * @property {{path: string, page: number, anchor?: string}[]} files
 * @property {string[]} pages
 * @property {Stop[]} stops In the order of the code view.
 *
 * @typedef {"found" | "missed" | "falseAlarm" | "leftAlone" | "agreed" | "disagreed" | "hallucination" | "outOfScope"} Outcome
 * @typedef {{id: string, title: string, kind: string, category?: string, lines?: string, results: number, scan: number}} Label
 * @typedef {{file: number, page: number, anchor: string, label?: Label} & Partial<Record<Outcome, number[]>>} Stop
 */

/**
 * A hallucination is a false alarm in a known-safe file.
 * @type {Outcome[]}
 */
const FALSE_ALARMS = ["falseAlarm", "hallucination"];

const searchBox = document.getElementById("search");
const siteRoot = searchBox?.dataset.root ?? "";

/** @type {Promise<FixtureIndex> | undefined} */
let loadingIndex;

/** The index is a script, which sets `window.fixtureIndex`: a page on `file://` cannot fetch JSON. */
function loadIndex() {
  loadingIndex ??= new Promise((resolve, onerror) => {
    const onload = () => resolve(Reflect.get(window, "fixtureIndex"));
    document.head.append(element("script", { src: siteRoot + searchBox?.dataset.index, onload, onerror }));
  });
  return loadingIndex;
}

/**
 * @param {FixtureIndex} index
 * @param {{page: number, anchor?: string}} place
 */
const hrefOf = (index, { page, anchor }) => siteRoot + index.pages[page] + (anchor ? `#${anchor}` : "");

/**
 * `lib/db.py:12–14`.
 * @param {FixtureIndex} index
 * @param {Stop} stop
 */
const placeOf = (index, { file, label }) => [index.files[file]?.path, label?.lines].filter(Boolean).join(":");

/**
 * All that a label can be found by, in lower case.
 * @param {FixtureIndex} index
 * @param {Stop} stop
 */
function textOfLabel(index, stop) {
  const { title, kind, category, id } = stop.label ?? {};
  return comparable([title, kind, category, id, placeOf(index, stop)].join(" "));
}

/**
 * Whether one of the runs has one of the outcomes here. With no runs named, any will do.
 * @param {Stop} stop
 * @param {Outcome[]} outcomes
 * @param {number[]} runs
 */
function hasOutcome(stop, outcomes, runs) {
  return outcomes.some((outcome) => stop[outcome]?.some((run) => runs.length === 0 || runs.includes(run)));
}
