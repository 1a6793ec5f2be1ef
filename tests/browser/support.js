// Builds sites with the debug binary, serves them as the README does, and opens them in Chromium.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";

export const BINARY = process.env.CODESECBENCH ?? resolve(process.env.CARGO_TARGET_DIR ?? "target", "debug/codesecbench");
export const PHONE = { width: 390, height: 844 };
export const DESKTOP = { width: 1280, height: 800 };

const onPath = (name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name));
const executablePath = process.env.CHROMIUM ?? ["chromium", "google-chrome"].flatMap(onPath).find(existsSync);
const browser = await chromium.launch({ executablePath });
const scratch = mkdtempSync(join(tmpdir(), "codesecbench-"));
const servers = [];

after(async () => {
  servers.forEach((server) => server.kill());
  await browser.close();
  rmSync(scratch, { recursive: true, force: true });
});

export const newFolder = () => mkdtempSync(join(scratch, "folder-"));

export function build(workspace) {
  const site = newFolder();
  execFileSync(BINARY, ["-C", workspace, "build-site", "--out", site, "--repository", "https://example.org/repo"]);
  return site;
}

/** Starts a server, and returns the address that it prints. */
export async function listen(program, args) {
  const server = spawn(program, args, { env: { ...process.env, NO_UPDATE_CHECK: "1", NO_COLOR: "1" } });
  servers.push(server);
  for (;;) {
    const [output] = await Promise.race([once(server.stdout, "data"), once(server.stderr, "data"), once(server, "exit")]);
    if (server.exitCode !== null) throw new Error(`${program} stopped`);
    const [address] = String(output).match(/http:\/\/[\w.]+:\d+/) ?? [];
    if (address) return address;
  }
}

/** The npm package `serve`, which hides `.html`. */
export const serve = (site) => listen("node", ["node_modules/serve/build/main.js", site, "-n", "-L", "-l", "tcp://127.0.0.1:0"]);

/** The page collects in `faults` each console error, failed request and request to another site. */
export async function open(address, options = {}) {
  const page = await browser.newPage({ viewport: DESKTOP, ...options });
  page.faults = [];
  page.on("console", (message) => message.type() === "error" && page.faults.push(message.text()));
  page.on("pageerror", (error) => page.faults.push(error.message));
  page.on("request", (request) => /^(file:|data:|http:\/\/127\.0\.0\.1:)/.test(request.url()) || page.faults.push(request.url()));
  await page.goto(address);
  return page;
}

/** A made-up workspace with long names, trials, a local model and two versions of one tool. */
export function crowdedWorkspace(runs) {
  const root = newFolder();
  const write = (path, value) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), JSON.stringify(value));
  };
  const file = (row) => `a/very/long/path/that/goes/on/and/on/without/a/break/file_number_${row}.py`;
  const rows = Array.from({ length: 60 }, (_, id) => ({ id, file: file(id), line: 5, label: id < 40 ? "vulnerable" : "safe", category: `category-number-${id % 14}` }));
  write("corpus/app/truth.json", { rows });
  for (let run = 0; run < runs; run++) {
    const identity = [{ tool: "Twice", version: "1" }, { tool: "Twice", version: "2" }, { model: { name: "tiny:1b", local: true } }][run - 2];
    write(`results/run-${run}/run.json`, identity ?? { tool: `WIDE SCANNER WITH A MOMENTOUS NAME ${run}`, variant: "and-a-long-unbroken-variant-too" });
    for (const trial of [1, 2]) {
      const flagged = rows.filter(({ id }) => (id * 7 + run * trial * 3) % 60 < (id < 40 ? run + 5 : run % 23));
      write(`results/run-${run}/app/${trial}.json`, { findings: flagged.map(({ file }) => ({ file, line: 5 })) });
    }
  }
  return root;
}
