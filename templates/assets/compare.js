// Fills the compare page from verdicts and figures that the build computed.

/**
 * @typedef {object} Comparison
 * @property {string} metric The ranking metric's name.
 * @property {number} resamples
 * @property {string[]} figures
 * @property {Verdict[]} verdicts
 * @property {Row[]} rows
 * @property {Run[]} runs Best first.
 *
 * @typedef {{text: string, tone: string, isFlagged: boolean, hasScan: boolean}} Verdict
 * @typedef {{fixture: string, location: string, summary: string, isBug: boolean, inScan: string}} Row
 *
 * @typedef {object} Run
 * @property {string} id
 * @property {string} label
 * @property {string} scanFolder
 * @property {[value: string, details: string[], href: string][]} figures
 * @property {number[]} verdicts For each row, an index into the comparison's.
 * @property {[wins: number, isDecisive: boolean][]} leads Against each run.
 */

(() => {
  /** A longer list starts folded, so that the next ones stay in reach. */
  const MOST_UNFOLDED = 25;

  const data = /** @type {Window & {comparison?: Comparison}} */ (window).comparison;
  const form = document.querySelector("form");
  const [first, second] = document.querySelectorAll("select");
  if (!data || !form || !first || !second) return;

  /**
   * @param {string} tag
   * @param {Record<string, string>} attributes
   * @param {(Node | string)[]} children
   */
  function element(tag, attributes, ...children) {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.append(...children);
    return made;
  }

  /** @param {string} text */
  const small = (text) => element("small", {}, text);

  /**
   * @param {string} name
   * @param {string[]} headings
   * @param {(Node | string)[][][]} lines The contents of each cell of each line.
   */
  function table(name, headings, lines) {
    const head = headings.map((text, place) => element("th", { scope: "col", class: place ? "" : "text" }, text));
    const body = element("tbody", {});
    for (const [title = [], ...cells] of lines) {
      body.append(element("tr", {}, element("th", { scope: "row" }, ...title), ...cells.map((cell) => element("td", {}, ...cell))));
    }
    const whole = element("table", { class: "data comparison" }, element("thead", {}, element("tr", {}, ...head)), body);
    return element("div", { class: "frame", role: "group", "aria-label": name, tabindex: "0" }, whole);
  }

  /** @type {(run: Run, row: number) => Verdict | undefined} */
  const verdictOn = (run, row) => data.verdicts[run.verdicts[row] ?? -1];

  /** @type {(a: Run, b: Run) => string} */
  const gapBetween = (a, b) => {
    if (a === b) return "Choose two different runs.";
    const [ahead, behind] = data.runs.indexOf(a) < data.runs.indexOf(b) ? [a, b] : [b, a];
    const [wins, isDecisive] = ahead.leads[data.runs.indexOf(behind)] ?? [0, false];
    const reading = isDecisive ? "The gap is real" : "Any gap could be chance";
    return `${reading}: ${ahead.label} has the higher ${data.metric} in ${wins} of ${data.resamples} resamples of the rows.`;
  };

  /** @type {(runs: Run[]) => HTMLElement} */
  const figuresOf = (runs) => {
    const lines = data.figures.map((name, place) => {
      const cells = runs.flatMap((run) => run.figures.slice(place, place + 1));
      return [[name], ...cells.map(([value, details, href]) => [element("a", { href }, value), ...details.map(small)])];
    });
    return table("Figures", ["Figure", ...runs.map((run) => run.label)], lines);
  };

  /**
   * The rows that `only` flagged in some trial, and the other run in none.
   * @type {(runs: Run[], only: Run, isBug: boolean) => HTMLElement[]}
   */
  const flaggedOnlyBy = (runs, only, isBug) => {
    const lines = data.rows.flatMap((row, place) => {
      const differs = runs.every((run) => verdictOn(run, place)?.isFlagged === (run === only));
      if (row.isBug !== isBug || !differs) return [];
      const cells = runs.map((run) => {
        const { text = "", tone = "", hasScan = false } = verdictOn(run, place) ?? {};
        return [hasScan ? element("a", { href: run.scanFolder + row.inScan }, element("span", { class: tone }, text)) : text];
      });
      return [[[row.location, small(`${row.fixture} · ${row.summary}`)], ...cells]];
    });
    const title = `${isBug ? "Bugs found" : "False alarms raised"} only by ${only.label}`;
    const headings = ["Row", ...runs.map((run) => run.label)];
    const whole = lines.length ? table(title, headings, lines) : element("p", { class: "note" }, "None.");
    const list = lines.length > MOST_UNFOLDED ? element("details", {}, element("summary", {}, "Show them"), whole) : whole;
    return [element("h2", {}, `${title} `, small(String(lines.length))), list];
  };

  const show = () => {
    const chosen = new URLSearchParams(location.hash.slice(1));
    const [a, b] = ["a", "b"].map((key, place) => data.runs.find((run) => run.id === chosen.get(key)) ?? data.runs[place]);
    if (!a || !b) return;
    [first.value, second.value] = [a.id, b.id];
    const unknown = ["a", "b"].flatMap((key) => chosen.get(key) ?? []).filter((id) => id !== a.id && id !== b.id);
    const notice = unknown.map((id) => `There is no run “${id}”, so another is shown. `).join("");
    document.querySelector("#gap")?.replaceChildren(notice + gapBetween(a, b));
    const lists = [true, false].flatMap((isBug) => [a, b].flatMap((only) => flaggedOnlyBy([a, b], only, isBug)));
    document.querySelector("#differences")?.replaceChildren(...(a === b ? [] : [figuresOf([a, b]), ...lists]));
  };

  for (const select of [first, second]) select.append(...data.runs.map((run) => new Option(run.label, run.id)));
  form.hidden = false;
  form.addEventListener("change", () => {
    location.hash = new URLSearchParams({ a: first.value, b: second.value }).toString();
  });
  addEventListener("hashchange", () => {
    if (!location.hash.includes("=") && location.hash) return;
    show();
    form.scrollIntoView({ block: "nearest" });
  });
  show();
})();
