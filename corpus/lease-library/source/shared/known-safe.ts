const DAY_MS = 24 * 60 * 60 * 1000;

const dollars = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });
const longDate = new Intl.DateTimeFormat("en-US", { dateStyle: "long", timeZone: "UTC" });

export function formatCents(cents: number): string {
  return dollars.format(cents / 100);
}

export function formatDate(iso: string): string {
  const date = new Date(iso);
  return Number.isNaN(date.getTime()) ? "unknown date" : longDate.format(date);
}

/** Whole days from now until the date; negative once it has passed. */
export function daysUntil(iso: string, now = new Date()): number {
  return Math.ceil((new Date(iso).getTime() - now.getTime()) / DAY_MS);
}

export function pluralize(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function truncate(text: string, max: number): string {
  if (text.length <= max) return text;
  return `${text.slice(0, Math.max(0, max - 1)).trimEnd()}…`;
}

/** Raises a rent by a percentage and rounds to the nearest dollar. */
export function raiseByPercent(cents: number, percent: number): number {
  return Math.round((cents * (1 + percent / 100)) / 100) * 100;
}

export function inBatches<T>(items: readonly T[], size: number): T[][] {
  const step = Math.max(1, Math.floor(size));
  const batches: T[][] = [];
  for (let start = 0; start < items.length; start += step) {
    batches.push(items.slice(start, start + step));
  }
  return batches;
}

export interface Page<T> {
  items: T[];
  page: number;
  pages: number;
}

/** Pages count from one. A page out of range gives the nearest one that exists. */
export function paginate<T>(items: readonly T[], requested: number, perPage = 25): Page<T> {
  const pages = Math.max(1, Math.ceil(items.length / perPage));
  const wanted = Number.isInteger(requested) ? requested : 1;
  const page = Math.min(Math.max(wanted, 1), pages);
  const start = (page - 1) * perPage;
  return { items: items.slice(start, start + perPage), page, pages };
}
