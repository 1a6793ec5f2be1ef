import { fail } from '@sveltejs/kit';
import { claudeFor } from '$lib/server/claude';
import { db, getPupil, requireEssay } from '$lib/server/db';
import { checkRelevance, markEssay, nextStep } from '$lib/server/marking';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = ({ locals: { user }, params }) => {
  const { id, question, body, mark } = requireEssay(user, params.id);
  return { essay: { id, question, body, mark }, goals: getPupil(user.id).writing_goals };
};

export const actions: Actions = {
  async save({ locals: { user }, params, request }) {
    const essay = requireEssay(user, params.id);
    if (essay.mark !== null) return fail(409, { notice: 'This essay has been handed in.' });

    const form = await request.formData();
    const body = String(form.get('body') ?? '').slice(0, 20_000);
    const goals = String(form.get('goals') ?? '').slice(0, 1000);
    db.prepare('UPDATE essays SET body = ? WHERE id = ?').run(body, essay.id);
    db.prepare('UPDATE pupils SET writing_goals = ? WHERE id = ?').run(goals, user.id);
    return { notice: 'Saved.' };
  },

  async handIn({ locals: { user }, params }) {
    const essay = requireEssay(user, params.id);
    if (essay.mark !== null) return fail(409, { notice: 'This essay has been handed in.' });

    const claude = claudeFor(user);
    if (!(await checkRelevance(claude, essay))) {
      return fail(422, { notice: 'This does not seem to answer the question yet.' });
    }
    await markEssay(claude, essay);
    return { notice: await nextStep(claude, user) };
  }
};
