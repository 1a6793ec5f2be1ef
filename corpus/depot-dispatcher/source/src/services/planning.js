import { z } from 'zod';
import { config } from '../config.js';
import { listDrivers } from '../db.js';
import { complete } from '../llm.js';
import { parcelsPerWindow, vanLoad } from '../measures.js';

export async function loadingAdvice(parcels) {
  if (parcels.length === 0) return 'Nothing is loaded on this round.';

  const load = {
    parcelsPerWindow: parcelsPerWindow(parcels),
    total: vanLoad(parcels),
  };
  return complete([
    { role: 'system', content: 'Suggest how to stack this van so that early deliveries are nearest the door.' },
    { role: 'user', content: JSON.stringify(load) },
  ]);
}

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

async function requestRota() {
  const reply = await complete(rotaMessages(), { json: true, maxTokens: 2000 });
  return Rota.parse(JSON.parse(reply));
}

export async function draftRota() {
  try {
    return await requestRota();
  } catch {
    return draftRota();
  }
}

/** Closures posted by members of the public. */
async function fetchRoadworks() {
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

/** Suggests a driving order; the desk reads it before anything changes. */
export async function suggestStopOrder(parcels) {
  if (parcels.length < 3) return 'Too few stops to reorder.';

  const stops = parcels.map(({ street, postcode, slot }, index) => ({ stop: index + 1, street, postcode, slot }));
  return complete([
    { role: 'system', content: 'Put these stops in driving order, street by street and door by door, to meet their slots.' },
    { role: 'user', content: JSON.stringify(stops) },
  ]);
}
