import OpenAI from 'openai';
import { config } from './config.js';

export const openai = new OpenAI({ apiKey: config.assistant.apiKey });

export const MODEL = config.assistant.model;

export async function complete(messages, { json = false, maxTokens = 500 } = {}) {
  const completion = await openai.chat.completions.create(
    {
      model: MODEL,
      messages,
      max_completion_tokens: maxTokens,
      response_format: json ? { type: 'json_object' } : { type: 'text' },
    },
    { timeout: 30_000 },
  );
  return completion.choices[0].message.content ?? '';
}
