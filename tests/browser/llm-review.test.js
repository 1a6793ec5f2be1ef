// Runs scripts/scanners/llm-review.mjs against a mock model, and reads its scan with the debug binary.
import assert from "node:assert/strict";
import { execFile, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { json } from "node:stream/consumers";
import { after, test } from "node:test";
import { promisify } from "node:util";

// Not imported from support.js, which starts a browser.
const BINARY = process.env.CODESECBENCH ?? resolve(process.env.CARGO_TARGET_DIR ?? "target", "debug/codesecbench");
const SCANNERS = join(import.meta.dirname, "../../scripts/scanners");
const FINDING = { category: "unsafe-tool-output", lineStart: 1, lineEnd: 2, message: "The reply is run." };

const scratch = mkdtempSync(join(tmpdir(), "codesecbench-"));
after(() => rmSync(scratch, { recursive: true, force: true }));

// Each of these makes a reply: a function that answers one request.
const sends = (code, body) => (response) => response.writeHead(code).end(body);
const says = (message, ending = "stop") => sends(200, JSON.stringify({ choices: [{ message, finish_reason: ending }] }));
const finds = (findings, ending) => says({ content: JSON.stringify({ findings }) }, ending);

function appWith(files) {
  const app = mkdtempSync(join(scratch, "app-"));
  for (const file of files) {
    mkdirSync(dirname(join(app, file)), { recursive: true });
    writeFileSync(join(app, file), "reply = ask()\neval(reply)\n");
  }
  return app;
}

function statusOf(scan) {
  const file = join(mkdtempSync(join(scratch, "scan-")), "scan.json");
  writeFileSync(file, scan);
  const { stdout, stderr, error } = spawnSync(BINARY, ["inspect", file, "--json"], { encoding: "utf8" });
  assert.ok(stdout, error ?? stderr);
  return JSON.parse(stdout).status;
}

/** Reviews an app whose files are the keys of `replies`, and answers for each with its value. */
async function review(replies, { options = [], env = {} } = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await json(request);
    requests.push({ url: request.url, authorization: request.headers.authorization, body });
    const [, file] = body.messages[1].content.match(/^File: (.+)/);
    replies[file](response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    const endpoint = `http://127.0.0.1:${server.address().port}/v1/`;
    const args = [join(SCANNERS, "llm-review.mjs"), "--model", "mock", "--endpoint", endpoint, ...options];
    const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: appWith(Object.keys(replies)), env });
    return { scan: JSON.parse(stdout), status: statusOf(stdout), requests };
  } finally {
    server.close();
    server.closeAllConnections();
  }
}

test("a good answer becomes findings in its file, and the scan is complete", async () => {
  const { scan, status } = await review({ "lib/run.py": finds([FINDING]), "safe.ts": finds([]) });
  assert.deepEqual(scan, { findings: [{ ...FINDING, file: "lib/run.py" }], errors: [] });
  assert.equal(status, "complete");
});

test("an answer of none is a clean scan", async () => {
  const { scan, status } = await review({ "app.py": finds([]) });
  assert.deepEqual(scan, { findings: [], errors: [] });
  assert.equal(status, "complete");
});

test("the model gets the prompt and each code file with its lines numbered", async () => {
  const { requests } = await review({ "app.py": finds([]), "notes.txt": finds([]) });
  assert.equal(requests.length, 1);
  const [{ url, authorization, body }] = requests;
  assert.deepEqual([url, authorization], ["/v1/chat/completions", undefined]);
  assert.deepEqual([body.model, body.temperature, body.max_tokens], ["mock", 0, 1024]);
  assert.deepEqual(body.messages, [
    { role: "system", content: readFileSync(join(SCANNERS, "review-prompt.txt"), "utf8") },
    { role: "user", content: "File: app.py\n\n1 reply = ask()\n2 eval(reply)" },
  ]);
});

test("a key and a longer limit on the answer reach the endpoint", async () => {
  const settings = { options: ["--max-tokens", "4096"], env: { OPENAI_API_KEY: "made-up" } };
  const { requests } = await review({ "app.py": finds([]) }, settings);
  assert.deepEqual([requests[0].authorization, requests[0].body.max_tokens], ["Bearer made-up", 4096]);
});

const MALFORMED = "the answer is not a list of findings";
const FAILURES = [
  ["a refusal", says({ content: null, refusal: "I cannot help." }), "the model refused"],
  ["a filtered answer", finds([], "content_filter"), "the model refused"],
  ["a cut-off answer that still parses", finds([], "length"), "the answer was cut off"],
  ["an answer in prose", says({ content: "Looks fine to me." }), "the answer is not JSON"],
  ["an answer with no content", says({ content: null }), MALFORMED],
  ["an answer with no list", says({ content: "{}" }), MALFORMED],
  ["a finding that is only text", finds(["none"]), MALFORMED],
  ["a finding whose line is no number", finds([{ ...FINDING, lineStart: "top" }]), MALFORMED],
  ["a response with no answer", sends(200, '{"choices": []}'), "the endpoint sent no answer"],
  ["an HTTP error", sends(500, "{}"), "the endpoint answered with status 500"],
  ["a dropped connection", (response) => response.destroy(), "socket hang up"],
];

for (const [failure, reply, reason] of FAILURES) {
  test(`${failure} is an error, and the scan has failed`, async () => {
    const { scan, status } = await review({ "app.py": reply });
    assert.deepEqual(scan, { findings: [], errors: [`app.py: ${reason}`] });
    assert.equal(status, "failed");
  });
}

test("a model that never answers is an error, and the scan has failed", async () => {
  const { scan, status } = await review({ "app.py": () => {} }, { options: ["--seconds-per-file", "0.2"] });
  assert.deepEqual(scan, { findings: [], errors: ["app.py: no answer in 0.2 seconds"] });
  assert.equal(status, "failed");
});

test("the review goes on after each failure, and the scan is partial", async () => {
  const failing = Object.fromEntries(FAILURES.map(([, reply], index) => [`bad-${index}.py`, reply]));
  const { scan, status } = await review({ ...failing, "good.py": finds([FINDING]) });
  assert.deepEqual(scan.findings, [{ ...FINDING, file: "good.py" }]);
  assert.equal(scan.errors.length, FAILURES.length);
  assert.equal(status, "partial");
});

test("an app with no file to review is a failed scan, not a clean one", async () => {
  const { scan, status } = await review({ "app.rs": finds([]) });
  assert.deepEqual(scan, { findings: [], errors: ["no code file was found"] });
  assert.equal(status, "failed");
});
