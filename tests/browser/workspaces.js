// Made-up workspaces, as maps from each file's path to its text or JSON.

const range = (count) => Array.from({ length: count }, (_, index) => index + 1);
const source = (lines) => range(lines).map((line) => `value_${line} = step("${line}")\n`).join("");
const labeller = (label) => (id, file, line, category, title, more) => ({ id, file, line, label, category, title, ...more });
const [bug, safe] = [labeller("vulnerable"), labeller("safe")];

const SHOP = [
  bug("V1", "app.py", 10, "injection", "Search pastes its query", { note: "The query is pasted into `SELECT`." }),
  safe("S1", "app.py", 16, "injection", "Search binds its author"),
  bug("V2", "app.py", 90, "unsafe-output", "Unsafe shell call", { also: [{ file: "lib/db.py", line: 60 }] }),
  safe("B1", "app.py", 100, "unsafe-output", "Operator's own command", { confidence: 0 }),
  bug("V3", "lib/db.py", 5, "injection", "Order by any column"),
  safe("S2", "lib/db.py", 15, "injection", "Fixed column list"),
  bug("V4", "lib/tools.py", 8, "unsafe-output", "Reply is evaluated"),
  safe("S3", "lib/tools.py", 18, "unsafe-output", "Reply is parsed"),
  { id: "K1", file: "known.py", wholeFile: true, label: "safe", title: "Plain helpers" },
];
const pairsIn = (file, prefix) =>
  range(6).flatMap((pair) => [
    bug(`${prefix}V${pair}`, file, pair * 20, "injection", `Open handler ${pair}`),
    safe(`${prefix}S${pair}`, file, pair * 20 + 10, "injection", `Guarded handler ${pair}`),
  ]);
const FIXTURES = {
  shop: { title: "Shop", language: "python", description: "A made-up shop.", rows: SHOP },
  chat: { title: "Chat", language: "typescript", rows: pairsIn("src/a/path/that/goes/on/and/on/without/a/break/handlers.ts", "C") },
  remote: { title: "Remote", language: "python", repository: "https://example.org/remote", commit: "a".repeat(40), rows: pairsIn("not-found.py", "R") },
};
const SOURCE_LINES = { shop: { "app.py": 160, "known.py": 6, "lib/db.py": 70, "lib/plain.py": 4, "lib/tools.py": 25 }, chat: { [FIXTURES.chat.rows[0].file]: 140 } };
const STRAYS = { unlabelled: { file: "lib/db.py", line: 40 }, hallucination: { file: "known.py", line: 3 } };

const costing = (costUsd) => Object.fromEntries(Object.keys(FIXTURES).map((fixture) => [fixture, { costUsd, seconds: 30 }]));

/** Each run's `run.json`, and then what each of its trials flags. */
const RUNS = {
  "alder-2": [{ tool: "Alder", version: "2.0", scans: costing(0.5) }, "V1 V2 V3 CV1 CV2 CV3 CV4 CV5 RV1 RV2 RV3 RV4 RV5"],
  "alder-1": [{ tool: "Alder", version: "1.0" }, "V1 S1 CV1 RV1"],
  birch: [{ tool: "Birch", byMaintainer: true, scans: costing(2) }, "V1 V4 S2 unlabelled CV1 CV2 CV6 RV1 RV2 RV6"],
  cedar: [{ tool: "Cedar", tunedOn: ["shop"] }, "V1 V2 V3 V4 S3 hallucination unlabelled CV1 RV1 RV2"],
  dogwood: [{ tool: "Dogwood", model: { name: "hosted", local: false }, scans: costing(0.1) }, "V1 V2 B1 CV1 RV1", "V1 B1 CV1 RV1", "V1 V2 CV1"],
  elm: [{ tool: "Elm", languages: ["python"] }, "V1 S1 RV1 RV2"],
  // These two share a place on every chart.
  fir: [{ tool: "Fir" }, "V1 CV1 CS1"],
  gum: [{ tool: "Gum" }, "V1 CV1 CS1"],
  hazel: [{ tool: "Hazel, a scanner with a momentous name", variant: "and-a-long-unbroken-variant" }, "V1 S1 S2 CS1 RS1"],
  "silent-gum": [{ tool: "Silent" }, ""],
  juniper: [{ tool: "Juniper", model: { name: "tiny:1b", local: true } }, "V1 V3 hallucination CV1"],
  oracle: [{ tool: "Oracle", reference: true }, "V1 V2 V3 V4 CV1 CV2 CV3 CV4 CV5 CV6 RV1 RV2 RV3 RV4 RV5 RV6"],
};

const finding = ({ file, line }) => ({ file, line, rule: "made-up", message: "A made-up finding." });

function scanFiles(run, info, trials) {
  const read = Object.entries(FIXTURES).filter(([, { language }]) => info.languages?.includes(language) ?? true);
  return read.flatMap(([fixture, { rows }]) => {
    const places = { ...Object.fromEntries(rows.map((row) => [row.id, row])), ...(fixture === "shop" && STRAYS) };
    const findings = (flagged) => flagged.split(" ").filter((id) => id in places).map((id) => finding(places[id]));
    return trials.map((flagged, trial) => [`results/${run}/${fixture}/${trial + 1}.json`, { findings: findings(flagged) }]);
  });
}

/** Has source, trials, hallucinations, a borderline label, costs, and a run of every status. */
export const VARIED = Object.fromEntries([
  ["codesecbench.toml", 'site.title = "Varied"'],
  ...Object.entries(FIXTURES).map(([name, truth]) => [`corpus/${name}/truth.json`, { labelledBy: "Made up", ...truth }]),
  ...Object.entries(SOURCE_LINES).flatMap(([fixture, files]) =>
    Object.entries(files).map(([file, lines]) => [`corpus/${fixture}/source/${file}`, source(lines)]),
  ),
  ...Object.entries(RUNS).flatMap(([run, [info, ...trials]]) => [[`results/${run}/run.json`, info], ...scanFiles(run, info, trials)]),
]);

/** `long.py` has T1 to T300, ten lines apart, and each of `Case301.py` to `Case460.py` has one. The odd ones are bugs. */
const CASES = range(460).map((number) => {
  const [file, line] = number <= 300 ? ["long.py", number * 10] : [`tests/Case${number}.py`, 2];
  return (number % 2 ? bug : safe)(`T${number}`, file, line, "injection", `Test ${number}`);
});
/** Whole pages of `sparse.py` lie between these. */
const FAR_APART = [safe("first", "sparse.py", 1, "injection", "Last but one"), safe("last", "sparse.py", 4000, "injection", "The end")];
const flagging = (isFlagged) => ({ findings: CASES.filter((_, index) => isFlagged(index + 1)).map(finding) });

/** Its fixtures' tables, scans and code are split over pages. `bare` is `suite` without its source. */
export const LARGE = Object.fromEntries([
  ["codesecbench.toml", 'site.title = "Large"'],
  ...CASES.map(({ file }) => [`corpus/suite/source/${file}`, source(file === "long.py" ? 3000 : 3)]),
  ["corpus/suite/source/sparse.py", source(4000)],
  ...["suite", "bare"].flatMap((fixture) => [
    [`corpus/${fixture}/truth.json`, { language: "python", rows: [...CASES, ...FAR_APART] }],
    [`results/keen/${fixture}.json`, flagging((number) => number % 2 === 1 && ![3, 299, 459].includes(number))],
    [`results/loose/${fixture}.json`, flagging((number) => number % 3 === 0)],
  ]),
  ["results/keen/run.json", { tool: "Keen" }],
  ["results/loose/run.json", { tool: "Loose" }],
]);
