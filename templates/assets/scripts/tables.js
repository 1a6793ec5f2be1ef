// Sorting for tables, and a leaderboard's search and its view of all figures.

/** A shorter leaderboard is quicker to read than to search. */
const FEWEST_TO_SEARCH = 8;

/**
 * The second table's key for `sort` is `sort2`.
 * @param {string} name
 * @param {number} index
 */
const keyFor = (name, index) => (index === 0 ? name : `${name}${index + 1}`);

/** @param {HTMLTableSectionElement} group */
const linesOf = (group) => [...group.rows].filter((line) => !line.classList.contains("group"));

/**
 * A line without a value is last either way.
 * @param {HTMLTableCellElement} heading
 * @returns {(a: HTMLTableRowElement, b: HTMLTableRowElement) => number}
 */
function orderOf(heading) {
  const direction = heading.ariaSort === "ascending" ? 1 : -1;
  const name = (/** @type {HTMLTableRowElement} */ line) => line.cells[heading.cellIndex]?.textContent ?? "";
  if (heading.dataset.key === "name") return (a, b) => direction * name(a).localeCompare(name(b), "en", { numeric: true });
  const value = (/** @type {HTMLTableRowElement} */ line) => Number(line.cells[heading.cellIndex]?.dataset.value);
  return (a, b) => Number(isNaN(value(a))) - Number(isNaN(value(b))) || direction * (value(a) - value(b)) || 0;
}

/**
 * In the address, `recall` is ascending and `-recall` descending.
 * @param {HTMLTableElement} table
 * @param {string} key
 */
function addSorting(table, key) {
  const headings = [...(table.tHead?.rows[0]?.cells ?? [])].filter((heading) => heading.dataset.key);
  const published = [...table.tBodies].map((group) => ({ group, lines: linesOf(group) }));
  for (const heading of headings) {
    const sort = () => {
      const ascends = heading.ariaSort ? heading.ariaSort === "descending" : "ascends" in heading.dataset;
      choose({ [key]: (ascends ? "" : "-") + heading.dataset.key });
    };
    heading.append(element("button", { onclick: sort }, ...heading.childNodes));
  }
  let shown = "";
  follow(() => {
    if (choice(key) === shown) return;
    shown = choice(key);
    const chosen = headings.find((heading) => heading.dataset.key === shown.replace(/^-/, ""));
    headings.forEach((heading) => heading.removeAttribute("aria-sort"));
    if (chosen) chosen.ariaSort = shown.startsWith("-") ? "descending" : "ascending";
    for (const { group, lines } of published) group.append(...(chosen ? [...lines].sort(orderOf(chosen)) : lines));
  });
}

/**
 * A field whose text is kept in the address.
 * @param {string} key
 * @param {string} title
 */
function searchField(key, title) {
  const field = element("input", { type: "search", placeholder: title, ariaLabel: title, autocomplete: "off" });
  field.addEventListener("input", () => choose({ [key]: field.value }));
  follow(() => {
    if (field.value !== choice(key)) field.value = choice(key);
  });
  return field;
}

/**
 * @param {HTMLElement} board
 * @param {string} key
 */
function addSearch(board, key) {
  const groups = [...board.querySelectorAll("tbody")];
  const lines = groups.flatMap(linesOf);
  if (lines.length < FEWEST_TO_SEARCH) return;
  const count = element("output");
  board.querySelector(".tools")?.prepend(count, searchField(key, "Find a scanner"));
  follow(() => {
    const words = wordsOf(choice(key));
    for (const line of lines) {
      const name = line.querySelector("th")?.textContent?.toLowerCase() ?? "";
      line.hidden = !words.every((word) => name.includes(word));
    }
    groups.forEach((group) => (group.hidden = linesOf(group).every((line) => line.hidden)));
    count.value = words.length > 0 ? `${lines.filter((line) => !line.hidden).length} of ${lines.length}` : "";
  });
}

/**
 * @param {HTMLElement} board
 * @param {string} key
 */
function rememberView(board, key) {
  const box = /** @type {HTMLInputElement} */ (board.querySelector(".all-figures"));
  box.addEventListener("change", () => choose({ [key]: box.checked ? "all" : "" }));
  follow(() => (box.checked = choice(key) === "all"));
}

all("table.sortable").forEach((table, index) => addSorting(/** @type {HTMLTableElement} */ (table), keyFor("sort", index)));
all(".board").forEach((board, index) => {
  addSearch(board, keyFor("find", index));
  rememberView(board, keyFor("view", index));
});
