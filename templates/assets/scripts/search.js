// Finds any label or file of a fixture, from any of its pages.

const MOST_MATCHES = 12;

/**
 * A whole name comes first, or "V1" could be lost among "V10" to "V199". `app.py:50` finds that line too.
 * @param {FixtureIndex} index
 * @param {string[]} words
 * @param {(text: string, word: string) => boolean} has
 */
function matchesFor(index, words, has) {
  const line = words.join(" ").match(/:(\d+)/)?.[1];
  const files = index.files
    .filter(({ path }) => words.every((word) => has(comparable(path), word.replace(/:[\d-]*$/, ""))))
    .map(({ path, page, anchor = line && `L${line}` }) => ({
      href: hrefOf(index, { page, anchor }),
      id: path,
      title: path.split("/").pop() ?? "",
      detail: path,
    }));
  const labels = index.stops
    .filter((stop) => stop.label && words.every((word) => has(textOfLabel(index, stop), word)))
    .map((stop) => {
      const { id = "", title = "", kind } = stop.label ?? {};
      return { href: hrefOf(index, stop), id, title, detail: [kind, placeOf(index, stop), id].join(" · ") };
    });
  const typed = words.join(" ");
  const isWhole = (/** @type {{id: string, title: string}} */ { id, title }) => [id, title].some((name) => name.toLowerCase() === typed);
  return (line ? [...labels, ...files] : [...files, ...labels]).sort((a, b) => Number(isWhole(b)) - Number(isWhole(a)));
}

/** @param {HTMLElement} box */
function addFixtureSearch(box) {
  const title = "Find a label or file";
  const field = element("input", { type: "search", placeholder: title, ariaLabel: title, autocomplete: "off" });
  const list = element("div", { className: "matches", ariaLive: "polite" });
  const show = async () => {
    const index = await loadIndex();
    const words = wordsOf(field.value);
    if (words.length === 0) return list.replaceChildren();
    const byWords = matchesFor(index, words, hasWord);
    const matches = byWords.length > 0 ? byWords : matchesFor(index, words, (text, word) => text.includes(word));
    const shown = matches.slice(0, MOST_MATCHES);
    list.replaceChildren(...shown.map(({ href, title, detail }) => element("a", { href }, title, element("small", {}, detail))));
    if (matches.length === 0) list.append(element("p", {}, "No label or file has that name."));
    if (matches.length > shown.length) list.append(element("p", {}, `and ${matches.length - shown.length} more`));
  };
  field.addEventListener("input", show);
  field.addEventListener("focus", loadIndex);
  // The list shows while the field has the focus, and Safari gives a clicked link none.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target === field) show().then(() => list.querySelector("a")?.click());
    if (event.key === "Escape") {
      field.value = "";
      field.focus();
      show();
    }
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    const stops = all("input, a", box);
    stops[stops.findIndex((stop) => stop === event.target) + step]?.focus();
    event.preventDefault();
  });
  box.append(field, list);
}

if (searchBox) addFixtureSearch(searchBox);
