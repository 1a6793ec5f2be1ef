const MINUTE_MS = 60 * 1000;
const DAY_MS = 24 * 60 * MINUTE_MS;
const TIGHT_CONNECTION_MINUTES = 60;
const FARE_SHARE = { infant: 0, child: 0.5, adult: 1 } as const;

export type FareBand = keyof typeof FARE_SHARE;

export interface Leg {
  flight: string;
  origin: string;
  destination: string;
  departsAt: Date;
  arrivesAt: Date;
}

/** Check-in and check-out are calendar dates, held as midnight UTC. */
export function nightsBetween(checkIn: Date, checkOut: Date): number {
  return Math.max(0, Math.round((checkOut.getTime() - checkIn.getTime()) / DAY_MS));
}

export function describeStay(checkIn: Date, checkOut: Date): string {
  const dates = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });
  const nights = nightsBetween(checkIn, checkOut);
  return `${dates.formatRange(checkIn, checkOut)}, ${nights} ${nights === 1 ? "night" : "nights"}`;
}

function minutesBetween(from: Date, to: Date): number {
  return Math.max(0, Math.round((to.getTime() - from.getTime()) / MINUTE_MS));
}

function hoursAndMinutes(minutes: number): string {
  return `${Math.floor(minutes / 60)}h ${String(minutes % 60).padStart(2, "0")}m`;
}

export function flightDuration(leg: Leg): string {
  return hoursAndMinutes(minutesBetween(leg.departsAt, leg.arrivesAt));
}

export function describeLayover(arriving: Leg, onward: Leg): string {
  const minutes = minutesBetween(arriving.arrivesAt, onward.departsAt);
  const wait = hoursAndMinutes(minutes);
  if (arriving.destination !== onward.origin) {
    return `${wait} to get from ${arriving.destination} to ${onward.origin}`;
  }
  const warning = minutes < TIGHT_CONNECTION_MINUTES ? " (a tight connection)" : "";
  return `${wait} layover at ${onward.origin}${warning}`;
}

/** A line for each flight and each layover of a one-way journey, in the order flown. */
export function describeJourney(legs: readonly Leg[]): string[] {
  const flown = [...legs].sort((a, b) => a.departsAt.getTime() - b.departsAt.getTime());
  return flown.flatMap((leg, index) => {
    const line = `${leg.flight}, ${leg.origin} to ${leg.destination}, ${flightDuration(leg)}`;
    return index === 0 ? [line] : [describeLayover(flown[index - 1], leg), line];
  });
}

/** Fares go by whole years completed on the day of travel. */
export function ageAtTravel(bornOn: Date, travelsOn: Date): number {
  const years = travelsOn.getUTCFullYear() - bornOn.getUTCFullYear();
  const months = travelsOn.getUTCMonth() - bornOn.getUTCMonth();
  const hadBirthday = months > 0 || (months === 0 && travelsOn.getUTCDate() >= bornOn.getUTCDate());
  return Math.max(0, hadBirthday ? years : years - 1);
}

export function fareBand(age: number): FareBand {
  if (age < 2) return "infant";
  return age < 16 ? "child" : "adult";
}

/** Half a penny goes in the guest's favour. */
export function fareFor(adultPence: number, band: FareBand): number {
  return Math.floor(adultPence * FARE_SHARE[band]);
}

export function formatFare(pence: number): string {
  return new Intl.NumberFormat("en-GB", { style: "currency", currency: "GBP" }).format(pence / 100);
}
