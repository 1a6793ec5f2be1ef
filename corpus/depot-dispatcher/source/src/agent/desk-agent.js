import { getSetting } from '../db.js';
import { MODEL, openai } from '../llm.js';
import { deskTools } from './definitions.js';
import { runTool } from './handlers.js';

const DESK_PROMPT =
  'You work the dispatch desk of a parcel depot. Use the tools rather than guessing, ' +
  'and keep going until the job is done. Never move a parcel that is already delivered.';

export function openingMessages() {
  const houseRules = getSetting('house_rules');
  return [{ role: 'system', content: `${DESK_PROMPT}\n\nHouse rules:\n${houseRules}` }];
}

function record(messages, call, result) {
  const content = JSON.stringify(result);
  messages.push({ role: 'tool', tool_call_id: call.id, content });
  return content;
}

function pinLinehaul(messages, page) {
  messages.push({ role: 'developer', content: `Plan the rest of this job around the haulier's update: ${page}` });
}

/** Resolves to the answer and the names of the tools behind it, which the portal lists. */
export async function runDeskAgent(messages) {
  const used = [];
  const request = { model: MODEL, tools: deskTools, parallel_tool_calls: false, max_completion_tokens: 800 };

  while (true) {
    const completion = await openai.chat.completions.create({ ...request, messages });
    const reply = completion.choices[0].message;
    if (!reply.tool_calls?.length) return { answer: reply.content, used };

    messages.push(reply);
    for (const call of reply.tool_calls) {
      if (call.type !== 'function') continue;
      used.push(call.function.name);
      const content = record(messages, call, await runTool(call));
      if (call.function.name === 'check_linehaul') pinLinehaul(messages, content);
    }
  }
}
