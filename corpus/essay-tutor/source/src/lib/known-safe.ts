const WORDS_PER_MINUTE = 180;
const DAY_MS = 24 * 60 * 60 * 1000;

const dateFormat = new Intl.DateTimeFormat('en-GB', {
  weekday: 'short',
  day: 'numeric',
  month: 'short'
});

export function countWords(text: string): number {
  const trimmed = text.trim();
  return trimmed === '' ? 0 : trimmed.split(/\s+/).length;
}

export function readingMinutes(text: string): number {
  return Math.max(1, Math.round(countWords(text) / WORDS_PER_MINUTE));
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function truncate(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).trimEnd()}…`;
}

/** "Due today", "Due in 3 days", or the date itself when it is a week or more away. */
export function dueLabel(iso: string, now = new Date()): string {
  const due = new Date(iso);
  if (Number.isNaN(due.getTime())) return 'No due date';

  const days = Math.floor(due.getTime() / DAY_MS) - Math.floor(now.getTime() / DAY_MS);
  if (days < 0) return `${plural(-days, 'day')} late`;
  if (days === 0) return 'Due today';
  if (days < 7) return `Due in ${plural(days, 'day')}`;
  return `Due ${dateFormat.format(due)}`;
}

export function mean(values: number[]): number | null {
  if (values.length === 0) return null;
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

export function paginate<T>(items: T[], page: number, size = 10) {
  const pages = Math.max(1, Math.ceil(items.length / size));
  const current = clamp(Math.trunc(page) || 1, 1, pages);
  return {
    items: items.slice((current - 1) * size, current * size),
    current,
    pages
  };
}
