// Narrows the code view to one run or one kind of verdict, and steps from card to card across its pages.

/** @type {Record<string, {title: string, outcomes: Outcome[]}>} */
const NARROWINGS = {
  "": { title: "Everything", outcomes: [] },
  missed: { title: "Missed", outcomes: ["missed"] },
  alarms: { title: "False alarms", outcomes: FALSE_ALARMS },
  unlabelled: { title: "Unlabelled findings", outcomes: ["outOfScope"] },
};

/**
 * The cards that the choices leave, and the run that is chosen, if any.
 * @param {FixtureIndex} index
 */
function narrowed(index) {
  const runs = [...index.runs.keys()].filter((run) => index.runs[run]?.id === choice("run"));
  const outcomes = NARROWINGS[choice("show")]?.outcomes ?? [];
  const isShown = (/** @type {Stop} */ stop) =>
    outcomes.length > 0 ? hasOutcome(stop, outcomes, runs) : stop.label || hasOutcome(stop, ["outOfScope", "hallucination"], runs);
  return { stops: index.stops.filter(isShown), run: runs[0], isOfOneKind: outcomes.length > 0 };
}

/**
 * A card lists only the runs that flagged it, so a chosen run that did not is added.
 * @param {FixtureIndex} index
 * @param {Stop} stop
 * @param {number} run
 */
function addSilentRun(index, stop, run) {
  const footer = document.getElementById(stop.anchor)?.querySelector(":scope > div");
  if (!footer || !stop.label || footer.querySelector(`[data-run="${run}"]`)) return;
  const href = `${siteRoot}${index.runs[run]?.folder}${index.pages[stop.label.scan]}#${stop.anchor}`;
  const verdict = stop.missed?.includes(run) ? element("b", { className: "bad" }, "✗ Missed") : "Not flagged";
  footer.lastElementChild?.before(element("a", { className: "chip is-added", href }, verdict, ` by ${index.runs[run]?.name}`));
}

/**
 * @param {FixtureIndex} index
 * @param {HTMLOutputElement} count
 */
function showNarrowed(index, count) {
  const { stops, run, isOfOneKind } = narrowed(index);
  const anchors = new Set(stops.map((stop) => stop.anchor));
  const files = new Set(stops.map((stop) => stop.file));
  all(".is-added").forEach((chip) => chip.remove());
  all(".card").forEach((card) => (card.hidden = !anchors.has(card.dataset.of ?? card.id)));
  all("[data-run]").forEach((report) => (report.hidden = run !== undefined && report.dataset.run !== String(run)));
  all(".tree [data-file]").forEach((file) => file.classList.toggle("is-quiet", !files.has(Number(file.dataset.file))));
  if (run !== undefined) stops.forEach((stop) => addSilentRun(index, stop, run));
  const here = all("article.card:not([hidden])").length;
  count.value = isOfOneKind ? `${here} here, ${stops.length} in all` : "";
}

/**
 * `long.py~3.html` is the third part of its page.
 * @param {string} path
 */
const partNumber = (path) => Number(path.match(/~(\d+)(\.html)?$/)?.[1] ?? 1);

/** How far down the window the reader is: at the anchor in the address if it is in sight, or else at the top. */
function readingHeight() {
  const top = currentTarget()?.getBoundingClientRect().top ?? 0;
  return top >= 0 && top < innerHeight ? top : 0;
}

/**
 * 1 if a card is after the reader, on this page or another, and -1 if it is before.
 * @param {FixtureIndex} index
 * @param {Stop} stop
 */
function directionTo(index, stop) {
  const card = document.getElementById(stop.anchor);
  if (card) return Math.sign(card.getBoundingClientRect().top - readingHeight());
  const file = Number(document.querySelector(".file")?.id.replace("file-", "")) - 1;
  return Math.sign(stop.file - file || partNumber(index.pages[stop.page] ?? "") - partNumber(location.pathname));
}

/**
 * After the last card comes the first.
 * @param {1 | -1} direction
 */
async function stepToCard(direction) {
  const index = await loadIndex();
  const { stops, isOfOneKind } = narrowed(index);
  const targets = stops.filter((stop) => isOfOneKind || stop.label);
  if (direction < 0) targets.reverse();
  const next = targets.find((stop) => directionTo(index, stop) === direction) ?? targets[0];
  if (next) goKeepingChoices(hrefOf(index, next));
}

/** @param {HTMLElement} form */
function addNarrowing(form) {
  const runs = /** @type {HTMLSelectElement} */ (form.querySelector("select"));
  const radios = Object.keys(NARROWINGS).map((value) => element("input", { type: "radio", name: "show", value }));
  const segments = radios.map((radio) => element("label", {}, radio, NARROWINGS[radio.value]?.title ?? ""));
  const count = element("output");
  form.append(element("span", { className: "segments", role: "radiogroup", ariaLabel: "Show" }, ...segments), count);
  form.hidden = false;

  form.addEventListener("change", () => choose({ run: runs.value, show: radios.find((radio) => radio.checked)?.value ?? "" }));
  follow(async () => {
    // A choice that this fixture does not have narrows nothing.
    runs.value = choice("run");
    if (runs.selectedIndex < 0) runs.value = "";
    const chosen = radios.find((radio) => radio.value === choice("show")) ?? radios[0];
    radios.forEach((radio) => (radio.checked = radio === chosen));
    if (choice("run") || choice("show") || loadingIndex) showNarrowed(await loadIndex(), count);
  });
}

/**
 * A button that takes a step, as its key does too.
 * @param {string} title
 * @param {string} key
 * @param {1 | -1} direction
 */
function stepButton(title, key, direction) {
  addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.matches("select, [type=search]");
    if (event.key === key && !isTyping && !event.ctrlKey && !event.metaKey && !event.altKey) stepToCard(direction);
  });
  const button = element("button", { type: "button", className: "button" }, title, element("kbd", {}, key));
  button.addEventListener("click", () => stepToCard(direction));
  return button;
}

/**
 * Where the tree is above the code, it starts folded.
 * @param {HTMLElement} tree
 */
function foldWhenNarrow(tree) {
  const narrowWindow = matchMedia("(max-width: 900px)");
  const fold = () => tree.toggleAttribute("open", !narrowWindow.matches);
  narrowWindow.addEventListener("change", fold);
  fold();
}

for (const form of all("#narrow")) {
  addNarrowing(form);
  form.append(element("span", { className: "steps" }, stepButton("Previous", "k", -1), stepButton("Next", "j", 1)));
  all(".tree").forEach(foldWhenNarrow);
}
