import { parcelsOnRound } from '../db.js';
import { MODEL, openai } from '../llm.js';
import { findParcel } from './definitions.js';
import { describeParcel } from './handlers.js';

const MAX_STEPS = 4;

const CAB_PROMPT =
  'You help a delivery driver on the road. Be brief. Never advise leaving a parcel ' +
  'unattended or skipping a signature; send those questions to the desk.';

function nextReply(driver, turns, signal) {
  const content = [CAB_PROMPT, driver.assistant_style].filter(Boolean).join('\n');
  const messages = [{ role: 'system', content }, ...turns];
  return openai.chat.completions.create(
    { model: MODEL, tools: [findParcel], messages, max_completion_tokens: 300 },
    { signal },
  );
}

// Drivers can look up only the parcels on their own van.
function lookUp(call, driver) {
  const { tracking } = JSON.parse(call.function.arguments);
  return describeParcel(parcelsOnRound(driver.round).find((parcel) => parcel.tracking === tracking));
}

export async function runCabAgent(driver, question) {
  /** @type {import('openai/resources/chat/completions').ChatCompletionMessageParam[]} */
  const turns = [{ role: 'user', content: question }];

  // Handhelds give up on a request after about half a minute.
  const deadline = AbortSignal.timeout(25_000);

  for (let step = 0; step < MAX_STEPS; step++) {
    const completion = await nextReply(driver, turns, deadline);
    const reply = completion.choices[0].message;
    if (!reply.tool_calls?.length) return reply.content;

    turns.push(reply);
    for (const call of reply.tool_calls) {
      turns.push({ role: 'tool', tool_call_id: call.id, content: JSON.stringify(lookUp(call, driver)) });
    }
  }
  return 'I could not work that out. Please ring the desk.';
}
