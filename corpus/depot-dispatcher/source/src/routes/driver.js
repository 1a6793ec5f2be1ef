import { Router } from 'express';
import { z } from 'zod';
import { runCabAgent } from '../agent/cab-agent.js';
import { config } from '../config.js';
import { db, getDriver, parcelsOnRound, setStatus } from '../db.js';
import { openai } from '../llm.js';
import { estimateRound } from '../measures.js';
import { doorstepChecklist, missedDeliveryCard, translateForDriver } from '../services/doorstep.js';
import { morningBriefing } from '../services/planning.js';

export const driver = Router();

const Text = z.object({ text: z.string().max(1000) });

driver.use((req, res, next) => {
  res.locals.driver = getDriver(res.locals.user.sub);
  if (res.locals.driver) next();
  else res.status(403).json({ error: 'You are not on the driver list' });
});

// The handheld loads this when the page opens.
driver.get('/shift', (req, res) => {
  const { round } = res.locals.driver;
  const parcels = parcelsOnRound(round);
  const stops = parcels.map(({ tracking, street, slot }) => ({ tracking, street, slot }));
  res.json({
    round,
    stops,
    estimate: estimateRound(config.depot, parcels),
    settings: { ...config.depot, ...config.assistant },
  });
});

driver.put('/style', (req, res) => {
  db.prepare('UPDATE drivers SET assistant_style = ? WHERE id = ?').run(Text.parse(req.body).text, res.locals.driver.id);
  res.sendStatus(204);
});

// The headset app connects to the voice model directly.
driver.post('/headset', async (req, res) => {
  const secret = await openai.realtime.clientSecrets.create({
    expires_after: { anchor: 'created_at', seconds: 60 },
    session: { type: 'realtime', model: config.assistant.voiceModel, max_output_tokens: 300 },
  });
  res.json({ key: secret.value, expiresAt: secret.expires_at });
});

driver.post('/ask', async (req, res) => {
  res.json({ text: await runCabAgent(res.locals.driver, Text.parse(req.body).text) });
});

driver.post('/translate', async (req, res) => {
  res.json({ text: await translateForDriver(Text.parse(req.body).text) });
});

driver.post('/briefing', async (req, res) => {
  const { round } = res.locals.driver;
  const [roads, checklist] = await Promise.all([morningBriefing(round), doorstepChecklist(parcelsOnRound(round))]);
  res.json({ roads, checklist });
});

driver.post('/missed', async (req, res) => {
  const parcel = parcelsOnRound(res.locals.driver.round).find(({ tracking }) => tracking === req.body?.tracking);
  if (!parcel) {
    res.status(404).json({ error: 'Not on your round' });
    return;
  }
  setStatus(parcel.tracking, 'missed');
  res.json({ text: await missedDeliveryCard(parcel) });
});
