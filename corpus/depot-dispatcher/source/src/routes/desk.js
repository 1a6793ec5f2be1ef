import { Router } from 'express';
import { z } from 'zod';
import { openingMessages, runDeskAgent } from '../agent/desk-agent.js';
import { allow } from '../auth.js';
import { config } from '../config.js';
import { parcelsOnRound, putSetting } from '../db.js';
import { roundKm, vanLoad } from '../measures.js';
import { draftRota, loadingAdvice, suggestStopOrder } from '../services/planning.js';

export const desk = Router();

const Round = z.coerce.number().int().min(1).max(40);

// The portal keeps the conversation and sends all of it each turn.
desk.post('/chat', async (req, res) => {
  if (!Array.isArray(req.body?.messages)) {
    res.status(400).json({ error: 'messages must be a list' });
    return;
  }
  const turns = req.body.messages.slice(-30).map(({ role, content }) => ({ role, content: String(content) }));
  res.json(await runDeskAgent([...openingMessages(), ...turns]));
});

desk.get('/rounds/:round', (req, res) => {
  const parcels = parcelsOnRound(Round.parse(req.params.round));
  res.json({ parcels, load: vanLoad(parcels), km: Math.round(roundKm(config.depot, parcels)) });
});

desk.post('/rounds/:round/plan', async (req, res) => {
  const parcels = parcelsOnRound(Round.parse(req.params.round));
  const [loading, order] = await Promise.all([loadingAdvice(parcels), suggestStopOrder(parcels)]);
  res.json({ loading, order });
});

desk.post('/rota', async (req, res) => {
  res.json(await draftRota());
});

desk.put('/house-rules', allow('manager'), (req, res) => {
  putSetting('house_rules', z.string().max(2000).parse(req.body?.text));
  res.sendStatus(204);
});
