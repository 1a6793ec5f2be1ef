import { exec, execFile } from 'node:child_process';
import fs from 'node:fs/promises';
import path from 'node:path';
import { promisify } from 'node:util';
import { z } from 'zod';
import { config } from '../config.js';
import { db, getParcel, scansDb } from '../db.js';
import { formatWeight, hasValidCheckDigit } from '../measures.js';

const sh = promisify(exec);
const run = promisify(execFile);

const Move = z.object({ tracking: z.string().regex(/^ND\d{8}$/), round: z.number().int().min(1).max(40) });
const Printer = z.enum(['bay-1', 'bay-2', 'returns']);

export function describeParcel(parcel) {
  if (!parcel) return { error: 'No such parcel' };
  const { status, round, slot } = parcel;
  return { status, round, slot, weight: formatWeight(parcel.weight_grams) };
}

function findParcel({ tracking }) {
  if (!hasValidCheckDigit(String(tracking))) return { error: 'That tracking number is mistyped' };
  return describeParcel(getParcel(String(tracking)));
}

function moveParcel(args) {
  const { tracking, round } = Move.parse(args);
  const { changes } = db
    .prepare("UPDATE parcels SET round = ? WHERE tracking = ? AND status IS NOT 'delivered'")
    .run(round, tracking);
  if (changes === 0) return { error: 'No such parcel, or it is already delivered' };
  return { moved: true, round };
}

function scanReport({ sql }) {
  const statement = scansDb.prepare(sql);
  const result = statement.reader ? statement.all() : [statement.run()];
  return { rows: result.slice(0, 100), total: result.length };
}

async function reprintLabel({ tracking, printer }) {
  const parcel = getParcel(String(tracking));
  if (!parcel) return { error: 'No such parcel' };
  const label = path.join(config.labelDir, `${parcel.tracking}.zpl`);
  const { stdout } = await sh(`lp -d ${printer} -o raw "${label}"`, { timeout: 10_000 });
  return { job: stdout.trim() };
}

// lpstat prints one line for the printer, then any warnings such as
// "media empty" on the lines below it.
async function printerStatus(args) {
  const printer = Printer.parse(args.printer);
  const { stdout } = await run('lpstat', ['-p', printer], { timeout: 5_000 });
  const [state, ...warnings] = stdout.trim().split('\n');
  return { state, warnings };
}

// One line per cage: cage id, parcel count, weight.
async function readManifest({ file }) {
  const csv = await fs.readFile(path.join(config.manifestDir, file), 'utf8');
  const [header, ...cages] = csv.trim().split('\n');
  return { header, cages: cages.slice(0, 200) };
}

async function checkLinehaul({ url }) {
  const response = await fetch(url, { signal: AbortSignal.timeout(8_000) });
  const page = await response.text();
  return { status: response.status, page: page.slice(0, 4000) };
}

const handlers = new Map(
  Object.entries({
    find_parcel: findParcel,
    move_parcel: moveParcel,
    scan_report: scanReport,
    reprint_label: reprintLabel,
    printer_status: printerStatus,
    read_manifest: readManifest,
    check_linehaul: checkLinehaul,
  }),
);

export async function runTool(call) {
  const handler = handlers.get(call.function.name);
  if (!handler) return { error: 'Unknown tool' };
  try {
    return await handler(JSON.parse(call.function.arguments));
  } catch (err) {
    console.error(err);
    return { error: 'That did not work, try again' };
  }
}
