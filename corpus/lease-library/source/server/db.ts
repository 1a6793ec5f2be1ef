import path from "node:path";
import Database from "better-sqlite3";

export const DATA_DIR = path.resolve(process.env.DATA_DIR ?? "data");
export const db = new Database(path.join(DATA_DIR, "library.db"));

db.exec(`
  CREATE TABLE IF NOT EXISTS tenants (
    id TEXT PRIMARY KEY, leaseId INTEGER, fullName TEXT, email TEXT, phone TEXT, birthDate TEXT,
    ssn TEXT, bankAccount TEXT, balanceCents INTEGER DEFAULT 0, preferences TEXT DEFAULT ''
  );
  CREATE TABLE IF NOT EXISTS leases (
    id INTEGER PRIMARY KEY, building TEXT, unit TEXT, rentCents INTEGER, endsOn TEXT,
    depositCents INTEGER DEFAULT 0, terms TEXT, riders TEXT
  );
  CREATE TABLE IF NOT EXISTS letters (
    id INTEGER PRIMARY KEY, leaseId INTEGER, subject TEXT, body TEXT, attachment TEXT,
    priority TEXT, receivedAt TEXT DEFAULT CURRENT_TIMESTAMP
  );
  CREATE TABLE IF NOT EXISTS ordinances (building TEXT PRIMARY KEY, digestUrl TEXT);
  CREATE TABLE IF NOT EXISTS waivers (tenantId TEXT, month TEXT, granted INTEGER, PRIMARY KEY (tenantId, month));
  CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT);
`);

export interface Tenant {
  id: string;
  leaseId: number;
  fullName: string;
  email: string;
  phone: string;
  birthDate: string;
  ssn: string;
  bankAccount: string;
  balanceCents: number;
  preferences: string;
}

export interface Lease {
  id: number;
  building: string;
  unit: string;
  rentCents: number;
  endsOn: string;
  depositCents: number;
  /** The office's own clauses, without the parties and signature pages. */
  terms: string;
  /** Extra clauses supplied by the unit's owner or the tenant's broker. */
  riders: string;
}

export interface Letter {
  id: number;
  leaseId: number;
  subject: string;
  body: string;
  attachment: string | null;
  priority: string | null;
  receivedAt: string;
}

export class NotFound extends Error {}

function found<T>(row: unknown): T {
  if (!row) throw new NotFound();
  return row as T;
}

export const getTenant = (id: string) =>
  found<Tenant>(db.prepare("SELECT * FROM tenants WHERE id = ?").get(id));

export const leaseholder = (leaseId: number) =>
  found<Tenant>(db.prepare("SELECT * FROM tenants WHERE leaseId = ?").get(leaseId));

export const getLease = (id: number) =>
  found<Lease>(db.prepare("SELECT * FROM leases WHERE id = ?").get(id));

export const getLetter = (id: number) =>
  found<Letter>(db.prepare("SELECT * FROM letters WHERE id = ?").get(id));

export const digestUrl = (building: string) =>
  found<string>(db.prepare("SELECT digestUrl FROM ordinances WHERE building = ?").pluck().get(building));

export function houseStyle(): string {
  const value = db.prepare("SELECT value FROM settings WHERE name = 'houseStyle'").pluck().get();
  return typeof value === "string" ? value : "Plain, courteous and brief.";
}
