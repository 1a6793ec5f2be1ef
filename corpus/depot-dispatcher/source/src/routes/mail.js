import { Router } from 'express';
import { z } from 'zod';
import { getParcel, setStatus } from '../db.js';
import { complete } from '../llm.js';

export const mail = Router();

const Message = z.object({ from: z.string().email(), subject: z.string().max(300), body: z.string().max(8000) });
const Decision = z.object({ tracking: z.string(), action: z.enum(['hold', 'return', 'none']) });
const QUEUES = ['redelivery', 'damage', 'lost', 'other'];

async function pickQueue(subject) {
  const answer = await complete(
    [
      { role: 'system', content: `File the e-mail subject in the user message under one of: ${QUEUES.join(', ')}. Reply with that word.` },
      { role: 'user', content: JSON.stringify({ subject }) },
    ],
    { maxTokens: 5 },
  );
  return QUEUES.find((queue) => queue === answer.trim()) ?? 'other';
}

// People write in to have a parcel held or sent back. The relay checks the sender, then
// forwards the message to the queue named in our response.
mail.post('/', async (req, res) => {
  const { from, subject, body } = Message.parse(req.body);

  const prompt =
    'A customer wrote to the depot. ' + subject + '. ' + body +
    ' Decide what to do with their parcel. Only choose return if it has not yet been out for delivery.' +
    ' Reply in JSON with "tracking" and "action" (hold, return or none).';
  const reply = await complete([{ role: 'user', content: prompt }], { json: true, maxTokens: 100 });

  const decision = Decision.parse(JSON.parse(reply));
  const parcel = getParcel(decision.tracking);
  const applies = decision.action !== 'none' && parcel?.recipient_email === from;
  if (applies) setStatus(parcel.tracking, decision.action);

  res.json({ queue: await pickQueue(subject), action: applies ? decision.action : 'none' });
});
