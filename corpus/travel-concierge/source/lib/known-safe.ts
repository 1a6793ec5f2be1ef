const DAY_MS = 24 * 60 * 60 * 1000;

export function formatMoney(minorUnits: number, currency = "GBP"): string {
  const format = new Intl.NumberFormat("en-GB", { style: "currency", currency });
  return format.format(minorUnits / 100);
}

export function formatDateRange(start: Date, end: Date): string {
  const format = new Intl.DateTimeFormat("en-GB", {
    day: "numeric",
    month: "short",
    year: "numeric",
    timeZone: "UTC",
  });
  return format.formatRange(start, end);
}

export function monthName(date: Date): string {
  return date.toLocaleString("en-GB", { month: "long", timeZone: "UTC" });
}

export function nightsBetween(start: Date, end: Date): number {
  return Math.max(0, Math.round((end.getTime() - start.getTime()) / DAY_MS));
}

/** Whole years completed on the given day. */
export function ageOn(born: Date, day: Date): number {
  const years = day.getUTCFullYear() - born.getUTCFullYear();
  const months = day.getUTCMonth() - born.getUTCMonth();
  const hadBirthday = months > 0 || (months === 0 && day.getUTCDate() >= born.getUTCDate());
  return hadBirthday ? years : years - 1;
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

export function truncate(text: string, max: number): string {
  const characters = Array.from(text);
  if (characters.length <= max) return text;
  return `${characters.slice(0, Math.max(0, max - 1)).join("").trimEnd()}…`;
}

export function average(values: readonly number[]): number | null {
  if (values.length === 0) return null;
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export interface Page<T> {
  items: T[];
  page: number;
  pages: number;
}

/** Pages count from 1; a page out of range gives the nearest one. */
export function paginate<T>(all: readonly T[], requested: number, perPage = 10): Page<T> {
  const size = Math.max(1, Math.floor(perPage));
  const pages = Math.max(1, Math.ceil(all.length / size));
  const page = Math.min(pages, Math.max(1, Math.floor(requested) || 1));
  return { items: all.slice((page - 1) * size, page * size), page, pages };
}
