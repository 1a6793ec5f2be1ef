// Filters a fixture's table of labels against runs by what is typed: "missed bandit", "false alarm tools.py".

/** @type {[RegExp, Outcome][]} */
const OUTCOME_WORDS = [
  [/\bfalse[- ](alarm|positive)s?\b/, "falseAlarm"],
  [/\bmiss(ed|es)?\b/, "missed"],
  [/\bfound\b/, "found"],
  [/\bhallucinat\w*/, "hallucination"],
];
const MOST_ELSEWHERE = 10;

/**
 * A word names a run if it is a run's whole id, or if no label has it.
 * @param {FixtureIndex} index
 * @param {string} query
 */
function parseFilter(index, query) {
  const typed = query.toLowerCase();
  const named = OUTCOME_WORDS.filter(([pattern]) => pattern.test(typed));
  const rest = named.reduce((text, [pattern]) => text.replace(pattern, " "), typed);
  const words = wordsOf(rest).filter((word) => /\w/.test(word) && !(named.length > 0 && word === "by"));

  const labels = index.stops.filter((stop) => stop.label).map((stop) => textOfLabel(index, stop));
  const runs = index.runs.map((run) => `${run.id} ${run.name}`.toLowerCase());
  const isIn = (/** @type {string[]} */ texts, /** @type {string} */ word) => texts.some((text) => hasWord(text, word));
  const isRunId = (/** @type {string} */ word) => index.runs.some((run) => run.id.toLowerCase() === word);
  const runWords = words.filter((word) => isRunId(word) || (!isIn(labels, word) && isIn(runs, word)));
  const together = [...runs.keys()].filter((run) => runWords.every((word) => hasWord(runs[run] ?? "", word)));
  const apart = [...runs.keys()].filter((run) => runWords.some((word) => hasWord(runs[run] ?? "", word)));
  return {
    outcomes: named.map(([, outcome]) => outcome),
    // "semgrep rowan" is one run, but "bandit ruff" is two.
    runs: runWords.length > 0 && together.length > 0 ? together : apart,
    words: words.filter((word) => !runWords.includes(word)),
  };
}

/** @param {HTMLTableElement} table */
function addMatrixFilter(table) {
  const lines = [...(table.tBodies[0]?.rows ?? [])];
  const field = searchField("filter", "Filter by verdict, file or run: missed app.py");
  const count = element("output");
  const elsewhere = element("p", { className: "note links", hidden: true });
  table.parentElement?.before(element("div", { className: "tools", id: "filter" }, field, count), elsewhere);

  follow(async () => {
    if (!choice("filter") && !loadingIndex) return;
    const index = await fixtureIndex();
    const { outcomes, runs, words } = parseFilter(index, choice("filter"));
    const labels = index.stops.filter((stop) => stop.label);
    const matching = labels
      .filter((stop) => outcomes.length === 0 || hasOutcome(stop, outcomes, runs))
      .filter((stop) => words.every((word) => hasWord(textOfLabel(index, stop), word)));

    const anchors = new Set(matching.map((stop) => stop.anchor));
    lines.forEach((line) => (line.hidden = !anchors.has(line.id)));
    for (const line of table.rows) {
      [...line.cells].slice(1).forEach((cell, run) => (cell.hidden = runs.length > 0 && !runs.includes(run)));
    }
    count.value = choice("filter") ? `${matching.length} of ${counted(labels.length, "label")}` : "";

    const others = matching.filter((stop) => !document.getElementById(stop.anchor));
    const link = (/** @type {Stop} */ { anchor, label }) =>
      element("a", { href: hrefOf(index, { page: label?.results ?? 0 }) + fragment(anchor) }, label?.id ?? "");
    elsewhere.hidden = !choice("filter") || others.length === 0;
    elsewhere.replaceChildren(`${others.length} on other pages:`, ...others.slice(0, MOST_ELSEWHERE).map(link));
  });
}

const matrix = document.getElementById("matrix");
if (matrix instanceof HTMLTableElement) addMatrixFilter(matrix);
