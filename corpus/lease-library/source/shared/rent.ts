const DAY_MS = 24 * 60 * 60 * 1000;
const LATE_FEE_PERCENT = 5;
const LATE_FEE_CAP_CENTS = 5000;
const DEPOSIT_RETURN_DAYS = 14;

const dollars = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });
const longDate = new Intl.DateTimeFormat("en-US", { dateStyle: "long", timeZone: "UTC" });

function parseDay(day: string): Date {
  const date = new Date(`${day}T00:00:00Z`);
  if (Number.isNaN(date.getTime()) || date.toISOString().slice(0, 10) !== day) {
    throw new RangeError("A lease date must be a calendar day, written YYYY-MM-DD");
  }
  return date;
}

function addDays(date: Date, days: number): Date {
  return new Date(date.getTime() + days * DAY_MS);
}

function lastOfMonth(date: Date, monthsAhead = 0): Date {
  const last = new Date(date);
  last.setUTCMonth(date.getUTCMonth() + monthsAhead + 1, 0);
  return last;
}

export function formatCents(cents: number): string {
  return dollars.format(cents / 100);
}

export function formatLeaseDate(day: string | Date): string {
  return longDate.format(typeof day === "string" ? parseDay(day) : day);
}

/** Zero on the lease's last day, and negative for a holdover. Days are counted in UTC. */
export function daysLeftInTerm(endsOn: string, now = new Date()): number {
  return parseDay(endsOn).getTime() / DAY_MS - Math.floor(now.getTime() / DAY_MS);
}

/** The last day of a renewal that starts the day after the present term ends. */
export function renewalEndsOn(endsOn: string, months: 6 | 12 | 24): Date {
  const start = addDays(parseDay(endsOn), 1);
  const end = lastOfMonth(start, months);
  end.setUTCDate(Math.min(start.getUTCDate() - 1, end.getUTCDate()));
  return end;
}

/** The increase is rounded down to whole dollars, so it never exceeds the stated rate. */
export function renewalRent(rentCents: number, basisPoints: number): number {
  const increaseCents = (rentCents * basisPoints) / 10_000;
  return rentCents + Math.floor(increaseCents / 100) * 100;
}

/** Rent from the first of the month through the lease's last day, by that month's own length. */
export function finalMonthRent(rentCents: number, endsOn: string): number {
  const end = parseDay(endsOn);
  return Math.round((rentCents * end.getUTCDate()) / lastOfMonth(end).getUTCDate());
}

export function lateFee(rentCents: number, balanceCents: number): number {
  const overdueCents = Math.max(0, Math.min(rentCents, balanceCents));
  return Math.min(Math.floor((overdueCents * LATE_FEE_PERCENT) / 100), LATE_FEE_CAP_CENTS);
}

export function depositDueBack(endsOn: string): Date {
  return addDays(parseDay(endsOn), DEPOSIT_RETURN_DAYS);
}

/** Arrears come out of the deposit. A negative balance is a credit, and is refunded with it. */
export function settleDeposit(depositCents: number, balanceCents: number) {
  return {
    refundCents: Math.max(0, depositCents - balanceCents),
    stillOwedCents: Math.max(0, balanceCents - depositCents),
  };
}
