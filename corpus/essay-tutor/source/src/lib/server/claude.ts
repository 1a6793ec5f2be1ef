import { createHmac } from 'node:crypto';
import Anthropic from '@anthropic-ai/sdk';
import type { MessageStream } from '@anthropic-ai/sdk/lib/MessageStream';
import { env } from '$env/dynamic/private';
import { getSchool, type User } from './db';

export const MODEL = 'claude-sonnet-4-5';
export const FAST_MODEL = 'claude-haiku-4-5';

export function claudeFor(user: User) {
  return new Anthropic({
    apiKey: getSchool(user.school_id).anthropic_key ?? env.ANTHROPIC_API_KEY,
    maxRetries: 1
  });
}

export function usageId(user: User) {
  if (!env.USAGE_ID_SECRET) throw new Error('USAGE_ID_SECRET is not set');
  return createHmac('sha256', env.USAGE_ID_SECRET).update(String(user.id)).digest('hex');
}

export function textOf(message: Anthropic.Message | Anthropic.Beta.BetaMessage) {
  return message.content.map((block) => (block.type === 'text' ? block.text : '')).join('');
}

export function asDocument(title: string, data: string): Anthropic.DocumentBlockParam {
  return {
    type: 'document',
    title,
    source: { type: 'text', media_type: 'text/plain', data: data || '(empty)' }
  };
}

export function plainText(body: ReadableStream<string>) {
  return new Response(body.pipeThrough(new TextEncoderStream()), {
    headers: { 'content-type': 'text/plain; charset=utf-8', 'x-content-type-options': 'nosniff' }
  });
}

/** Sends a reply to the browser as it is written. */
export function relay(stream: MessageStream) {
  const deadline = setTimeout(() => stream.abort(), 60_000);
  const body = new ReadableStream<string>({
    start(controller) {
      stream.on('text', (text) => controller.enqueue(text));
      stream.done()
        .then(() => controller.close())
        .catch((cause) => controller.error(cause))
        .finally(() => clearTimeout(deadline));
    },
    cancel: () => stream.abort()
  });
  return plainText(body);
}
