import { parcelsOnRound } from '../db.js';
import { MODEL, openai } from '../llm.js';
import { findParcel } from './definitions.js';
import { describeParcel } from './handlers.js';

const MAX_STEPS = 4;

const CAB_PROMPT =
  'You help a delivery driver on the road. Be brief. Never advise leaving a parcel ' +
  'unattended or skipping a signature; send those questions to the desk.';

function lookUp(call, driver) {
  const { tracking } = JSON.parse(call.function.arguments);
  return describeParcel(parcelsOnRound(driver.round).find((parcel) => parcel.tracking === tracking));
}

export async function runCabAgent(driver, question) {
  /** @type {import('openai/resources/chat/completions').ChatCompletionMessageParam[]} */
  const messages = [
    { role: 'system', content: [CAB_PROMPT, driver.assistant_style].filter(Boolean).join('\n') },
    { role: 'user', content: question },
  ];

  const request = { model: MODEL, tools: [findParcel], messages };

  // Handhelds give up on a request after about half a minute.
  const deadline = AbortSignal.timeout(25_000);

  for (let step = 0; step < MAX_STEPS; step++) {
    const completion = await openai.chat.completions.create(
      { ...request, max_completion_tokens: 300 },
      { signal: deadline },
    );
    const reply = completion.choices[0].message;
    if (!reply.tool_calls?.length) return reply.content;

    messages.push(reply);
    for (const call of reply.tool_calls) {
      messages.push({ role: 'tool', tool_call_id: call.id, content: JSON.stringify(lookUp(call, driver)) });
    }
  }
  return 'I could not work that out. Please ring the desk.';
}
