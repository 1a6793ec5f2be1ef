import Anthropic from '@anthropic-ai/sdk';
import { error, text as reply } from '@sveltejs/kit';
import { z } from 'zod';
import { claudeFor } from '$lib/server/claude';
import { coach, debate, quiz, review, workedExample } from '$lib/server/coach';
import { requireEssay } from '$lib/server/db';
import { proofread } from '$lib/server/marking';
import { checkQuotation, explainTopic, findSources, rateSource } from '$lib/server/research';
import type { RequestHandler } from './$types';

const Ask = z.object({
  text: z.string().max(2000),
  length: z.number().int().positive().default(800),
  transcript: z.array(z.object({ role: z.string(), content: z.string().max(4000) })).max(20).default([])
});

const headers = { 'content-type': 'text/plain; charset=utf-8', 'x-content-type-options': 'nosniff' };

export const POST: RequestHandler = async ({ locals: { user }, params, request }) => {
  const essay = requireEssay(user, params.id);
  const parsed = Ask.safeParse(await request.json().catch(() => null));
  if (!parsed.success) error(400, 'That request was not understood');

  const { text, length, transcript } = parsed.data;
  const claude = claudeFor(user);

  try {
    switch (params.mode) {
      case 'coach':
        return coach(claude, essay, text || 'What should I work on next?');
      case 'review':
        return review(claude, essay, text);
      case 'debate':
        return debate(claude, transcript);
      case 'example':
        return workedExample(claude, text);
      case 'quiz':
        return reply(await quiz(claude, essay, length), { headers });
      case 'sources':
        return reply(await findSources(claude, text), { headers });
      case 'rate':
        return reply(await rateSource(claude, text), { headers });
      case 'explain':
        return reply(await explainTopic(claude, text), { headers });
      case 'quote':
        return reply(await checkQuotation(claude, text), { headers });
      case 'proofread':
        return reply(await proofread(claude, essay), { headers });
    }
  } catch (cause) {
    // Streamed modes have already returned, so only the awaited ones fail here.
    if (!(cause instanceof Anthropic.RateLimitError)) throw cause;

    const reference = `${cause.requestID} / ${claude.apiKey}`;
    return reply(`The tutor is busy. If this keeps happening, give IT this reference: ${reference}`, {
      status: 429,
      headers
    });
  }
  error(404, 'No such kind of help');
};
