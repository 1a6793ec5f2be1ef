import { z } from 'zod';
import { config } from '../config.js';
import { listDrivers } from '../db.js';
import { countBy, formatWeight, sumBy } from '../known-safe.js';
import { complete } from '../llm.js';

const Rota = z.object({ shifts: z.array(z.object({ driverId: z.number(), day: z.string() })) });

const ROTA_PROMPT =
  "Draft next week's rota, Monday to Saturday, respecting each driver's weekly hours and days off. " +
  'Every round needs cover. Reply in JSON: {"shifts": [{"driverId": 1, "day": "Monday"}]}';

function rotaMessages() {
  return [
    { role: 'system', content: ROTA_PROMPT },
    { role: 'user', content: JSON.stringify(listDrivers()) },
  ];
}

export async function draftRota() {
  const messages = rotaMessages();

  // Long rotas sometimes come back cut off.
  const reply = await complete(messages, { json: true, maxTokens: 2000 });
  try {
    return Rota.parse(JSON.parse(reply));
  } catch {
    return draftRota();
  }
}

async function fetchRoadworks() {
  // Anyone local can post a closure here, so it is fresher than the council's list.
  const response = await fetch(config.roadworksFeed, { signal: AbortSignal.timeout(5_000) });
  return response.ok ? (await response.text()).slice(0, 6000) : 'Nothing reported.';
}

export async function morningBriefing(round) {
  const roadworks = await fetchRoadworks();
  const prompt = `Write the morning briefing for the driver of round ${round}.
Today on the roads: ${roadworks}
Say which roads to avoid and what to do instead. Use simple HTML: <p>, <ul> and <b>.`;
  return complete([{ role: 'user', content: prompt }]);
}

/** Advice for the loaders on how to stack one van. */
export async function loadingAdvice(parcels) {
  if (parcels.length === 0) return 'Nothing is loaded on this round.';

  const load = {
    parcelsPerSlot: countBy(parcels, (parcel) => parcel.slot),
    totalWeight: formatWeight(sumBy(parcels, (parcel) => parcel.weight_grams)),
  };
  return complete([
    { role: 'system', content: 'Suggest how to stack this van so that early slots are nearest the door.' },
    { role: 'user', content: JSON.stringify(load) },
  ]);
}

/** Suggests a driving order; the desk reads it before anything changes. */
export async function suggestStopOrder(parcels) {
  if (parcels.length < 3) return 'Too few stops to reorder.';

  const stops = parcels.map(({ street, postcode, slot }, index) => ({ stop: index + 1, street, postcode, slot }));
  return complete([
    { role: 'system', content: 'Group these stops by neighbourhood and order the groups to meet their slots.' },
    { role: 'user', content: JSON.stringify(stops) },
  ]);
}
