// Adds sorting and filtering. Every page is complete without it, and it computes no figure.
(() => {
  /** A shorter list is quicker to read than to filter. */
  const FEWEST_TO_FILTER = 12;
  /** Columns where the smallest value is the best, and so comes first. */
  const LOWER_IS_BETTER = ["rank", "falseAlarmRate", "hallucinationRate", "outOfScope"];

  /**
   * A cell's own text, without the smaller lines under it.
   * @param {Element | undefined} cell
   */
  const textOf = (cell) => cell?.firstChild?.textContent?.trim() ?? "";

  /**
   * NaN for a dash or a word.
   * @param {string} text
   */
  const numberIn = (text) => parseFloat(text.replace("−", "-").replace(/[,<>$]/g, ""));

  /**
   * @param {HTMLTableElement} table
   * @param {HTMLTableCellElement} heading
   * @param {HTMLTableRowElement[]} lines In the published order, which breaks ties.
   */
  function sortBy(table, heading, lines) {
    const isText = heading.classList.contains("text");
    const startsAscending = isText || LOWER_IS_BETTER.includes(heading.dataset.key ?? "");
    const isAscending = heading.ariaSort ? heading.ariaSort === "descending" : startsAscending;
    const direction = isAscending ? 1 : -1;
    /** @type {(a: HTMLTableRowElement, b: HTMLTableRowElement) => number} */
    const compare = (...pair) => {
      const [a = "", b = ""] = pair.map((line) => textOf(line.cells[heading.cellIndex]));
      if (isText) return direction * a.localeCompare(b, "en", { numeric: true });
      const [x, y] = [numberIn(a), numberIn(b)];
      // A figure with no value is last either way.
      return isNaN(x) || isNaN(y) ? Number(isNaN(x)) - Number(isNaN(y)) : direction * (x - y);
    };
    table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
    heading.ariaSort = isAscending ? "ascending" : "descending";
    table.tBodies[0]?.append(...[...lines].sort(compare));
  }

  /**
   * @param {HTMLTableElement} table
   * @param {HTMLTableRowElement[]} lines
   */
  function addSorting(table, lines) {
    for (const heading of table.tHead?.rows[0]?.cells ?? []) {
      const button = document.createElement("button");
      button.append(heading.firstChild ?? "");
      button.addEventListener("click", () => sortBy(table, heading, lines));
      heading.prepend(button);
    }
  }

  /**
   * @param {string} text
   * @param {HTMLElement} control
   */
  function labelled(text, control) {
    const label = document.createElement("label");
    label.append(text, control);
    return label;
  }

  /**
   * An entry's verdict, less its trials: "✓ found".
   * @param {HTMLElement} item
   */
  const verdictOf = (item) => item.querySelector("p > b")?.textContent?.replace(/ in \d+ of \d+$/, "") ?? "";

  /**
   * @param {HTMLElement[]} items
   * @returns {HTMLElement} The controls.
   */
  function filterFor(items) {
    const search = document.createElement("input");
    const verdict = document.createElement("select");
    const count = document.createElement("output");
    const verdicts = [...new Set(items.map(verdictOf))];
    search.type = "search";
    verdict.append(new Option("any", ""), ...verdicts.map((text) => new Option(text)));

    const apply = () => {
      const words = search.value.toLowerCase().split(/\s+/);
      for (const item of items) {
        const text = item.textContent?.toLowerCase() ?? "";
        const hasVerdict = !verdict.value || verdictOf(item) === verdict.value;
        item.hidden = !hasVerdict || !words.every((word) => text.includes(word));
      }
      const shown = items.filter((item) => !item.hidden).length;
      count.value = shown < items.length ? `${shown} of ${items.length} shown` : "";
    };
    const controls = document.createElement("div");
    controls.className = "controls";
    controls.append(labelled("Filter", search), verdicts.length > 1 ? labelled("Verdict", verdict) : "", count);
    controls.addEventListener("input", apply);
    // A link to an entry must reach it even while it is filtered out.
    addEventListener("hashchange", () => {
      const target = items.find((item) => item.hidden && `#${item.id}` === location.hash);
      if (!target) return;
      search.value = verdict.value = "";
      apply();
      target.scrollIntoView();
    });
    return controls;
  }

  for (const table of document.querySelectorAll("table")) {
    const lines = [...(table.tBodies[0]?.rows ?? [])];
    if (table.classList.contains("sortable") && lines.length > 1) addSorting(table, lines);
    if (lines.length >= FEWEST_TO_FILTER && !table.closest("details")) table.parentElement?.before(filterFor(lines));
  }
  for (const list of document.querySelectorAll(".entries")) {
    const entries = [...list.querySelectorAll("li")];
    if (entries.length >= FEWEST_TO_FILTER) list.before(filterFor(entries));
  }
  // The controls moved the page after the browser had scrolled to its anchor.
  document.querySelector(":target")?.scrollIntoView();
})();
