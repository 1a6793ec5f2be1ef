const EARTH_RADIUS_KM = 6371;
const ROAD_KM_PER_STRAIGHT_KM = 1.3;
const VAN_KM_PER_HOUR = 25;
const MINUTES_PER_STOP = 4;
const SUNDAY = 0;

/** 850 -> "850 g", 2400 -> "2.4 kg" */
export function formatWeight(grams) {
  if (!Number.isFinite(grams)) return 'not weighed';
  const whole = Math.round(grams);
  return whole < 1000 ? `${whole} g` : `${(whole / 1000).toFixed(1)} kg`;
}

/** A parcel that missed the scales or the sizer adds nothing to that total. */
export function vanLoad(parcels) {
  let grams = 0;
  let cubicCm = 0;
  for (const parcel of parcels) {
    grams += parcel.weight_grams ?? 0;
    cubicCm += (parcel.length_cm ?? 0) * (parcel.width_cm ?? 0) * (parcel.height_cm ?? 0);
  }
  return { weight: formatWeight(grams), litres: Math.ceil(cubicCm / 1000) };
}

const radians = (degrees) => (degrees * Math.PI) / 180;

const isMapped = (place) => Number.isFinite(place.latitude) && Number.isFinite(place.longitude);

function straightKm(from, to) {
  const northSouth = Math.sin(radians(to.latitude - from.latitude) / 2) ** 2;
  const eastWest = Math.sin(radians(to.longitude - from.longitude) / 2) ** 2;
  const haversine = northSouth + Math.cos(radians(from.latitude)) * Math.cos(radians(to.latitude)) * eastWest;
  return 2 * EARTH_RADIUS_KM * Math.asin(Math.sqrt(Math.min(1, haversine)));
}

/** From the depot, through the mapped stops in order, and back. */
export function roundKm(depot, stops) {
  let km = 0;
  let here = depot;
  for (const next of [...stops.filter(isMapped), depot]) {
    km += straightKm(here, next);
    here = next;
  }
  return km * ROAD_KM_PER_STRAIGHT_KM;
}

/** Driving and doorstep time together, such as "2 h 15 min". */
export function estimateRound(depot, stops) {
  const driving = (roundKm(depot, stops) / VAN_KM_PER_HOUR) * 60;
  const minutes = Math.round(driving + stops.length * MINUTES_PER_STOP);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** A slot such as "09:00-11:00" belongs to the window in which it closes. */
function deliveryWindow(slot) {
  const closes = /^\d\d:\d\d-(\d\d:\d\d)$/.exec(slot ?? '')?.[1];
  if (!closes) return 'anyTime';
  if (closes <= '12:00') return 'morning';
  return closes <= '17:00' ? 'afternoon' : 'evening';
}

export function parcelsPerWindow(parcels) {
  const counts = { morning: 0, afternoon: 0, evening: 0, anyTime: 0 };
  for (const parcel of parcels) counts[deliveryWindow(parcel.slot)] += 1;
  return counts;
}

/** The depot delivers Monday to Saturday. */
export function nextDeliveryDay(from) {
  const day = new Date(from);
  day.setDate(day.getDate() + 1);
  if (day.getDay() === SUNDAY) day.setDate(day.getDate() + 1);
  return day.toLocaleDateString('en-GB', { weekday: 'long', day: 'numeric', month: 'long' });
}

/** The eight digits after "ND" end in a check digit, worked out as for EAN-8. */
export function hasValidCheckDigit(tracking) {
  if (!/^ND\d{8}$/.test(tracking)) return false;
  const digits = [...tracking.slice(2)].map(Number);
  const sum = digits.reduce((total, digit, index) => total + digit * (index % 2 === 0 ? 3 : 1), 0);
  return sum % 10 === 0;
}
