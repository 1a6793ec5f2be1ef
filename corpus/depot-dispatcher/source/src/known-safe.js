const MINUTES_PER_STOP = 4;
const MINUTES_PER_HOUR = 60;

/** 850 -> "850 g", 2400 -> "2.4 kg" */
export function formatWeight(grams) {
  if (!Number.isFinite(grams)) return 'not weighed';
  if (grams < 1000) return `${Math.round(grams)} g`;
  return `${(grams / 1000).toFixed(1)} kg`;
}

/** 135 -> "2 h 15 min" */
export function formatDuration(totalMinutes) {
  const rounded = Math.max(0, Math.round(totalMinutes));
  const hours = Math.floor(rounded / MINUTES_PER_HOUR);
  const minutes = rounded % MINUTES_PER_HOUR;
  if (hours === 0) return `${minutes} min`;
  return minutes === 0 ? `${hours} h` : `${hours} h ${minutes} min`;
}

export function estimateRound(stopCount) {
  return formatDuration(stopCount * MINUTES_PER_STOP);
}

export function isoDay(date) {
  return date.toISOString().slice(0, 10);
}

/** The depot delivers Monday to Saturday. */
export function nextDeliveryDay(from) {
  const day = new Date(from);
  day.setUTCDate(day.getUTCDate() + 1);
  if (day.getUTCDay() === 0) day.setUTCDate(day.getUTCDate() + 1);
  return isoDay(day);
}

export function countBy(items, keyOf) {
  const counts = new Map();
  for (const item of items) {
    const key = keyOf(item);
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return [...counts].map(([key, count]) => ({ key, count }));
}

export function sumBy(items, valueOf) {
  return items.reduce((total, item) => total + (valueOf(item) ?? 0), 0);
}

export function clamp(value, min, max) {
  return Math.min(Math.max(value, min), max);
}

/** Pages start at 1; a page out of range gives the nearest one. */
export function paginate(items, page, pageSize = 25) {
  const pages = Math.max(1, Math.ceil(items.length / pageSize));
  const current = clamp(Math.trunc(Number(page)) || 1, 1, pages);
  const start = (current - 1) * pageSize;
  return {
    items: items.slice(start, start + pageSize),
    page: current,
    pages,
    total: items.length,
  };
}
