import fs from 'node:fs';
import path from 'node:path';
import Database from 'better-sqlite3';
import { config } from './config.js';

fs.mkdirSync(config.dataDir, { recursive: true });

export const db = new Database(path.join(config.dataDir, 'depot.db'));
export const scansDb = new Database(path.join(config.dataDir, 'scans.db'));

db.exec(`
  CREATE TABLE IF NOT EXISTS drivers (
    id INTEGER PRIMARY KEY, full_name TEXT, home_address TEXT, date_of_birth TEXT,
    licence_number TEXT, bank_account TEXT, weekly_hours INTEGER, days_off TEXT,
    round INTEGER, assistant_style TEXT DEFAULT ''
  );
  CREATE TABLE IF NOT EXISTS parcels (
    tracking TEXT PRIMARY KEY, status TEXT, round INTEGER, slot TEXT, weight_grams INTEGER,
    recipient_name TEXT, recipient_phone TEXT, recipient_email TEXT, street TEXT, postcode TEXT,
    door_code TEXT, delivery_note TEXT DEFAULT '', latitude REAL, longitude REAL,
    length_cm INTEGER, width_cm INTEGER, height_cm INTEGER
  );
  CREATE TABLE IF NOT EXISTS claims (tracking TEXT PRIMARY KEY, description TEXT, outcome TEXT);
  CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT);
`);

scansDb.exec('CREATE TABLE IF NOT EXISTS scans (belt INTEGER, cage TEXT, event TEXT, scanned_at TEXT)');

export const getParcel = (tracking) => db.prepare('SELECT * FROM parcels WHERE tracking = ?').get(tracking);

export const getDriver = (id) => db.prepare('SELECT * FROM drivers WHERE id = ?').get(id);

export const listDrivers = () => db.prepare('SELECT * FROM drivers ORDER BY id').all();

export const parcelsOnRound = (round) =>
  db.prepare("SELECT * FROM parcels WHERE round = ? AND status = 'loaded' ORDER BY slot").all(round);

export const setStatus = (tracking, status) =>
  db.prepare('UPDATE parcels SET status = ? WHERE tracking = ?').run(status, tracking);

export const getSetting = (name) => db.prepare('SELECT value FROM settings WHERE name = ?').get(name)?.value ?? '';

export const putSetting = (name, value) =>
  db.prepare('INSERT OR REPLACE INTO settings (name, value) VALUES (?, ?)').run(name, value);
