import { error } from '@sveltejs/kit';
import { claudeFor } from '$lib/server/claude';
import { classEssays, getSchool, requireClass, roster } from '$lib/server/db';
import * as staffroom from '$lib/server/staffroom';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = ({ locals: { user }, params }) => {
  const group = requireClass(user, params.id);
  const pupils = roster(group.id).map((p) => ({ id: p.id, name: `${p.first_name} ${p.last_name}` }));
  const essays = classEssays(group.id).filter((essay) => essay.mark !== null);

  const key = getSchool(user.school_id).anthropic_key;
  const billing = key ? `School key ending ${key.slice(-4)}` : 'Included in your plan';
  return { name: group.name, pupils, essays, billing };
};

export const actions: Actions = {
  async default({ locals: { user }, params, request }) {
    const group = requireClass(user, params.id);
    const form = await request.formData();
    const claude = claudeFor(user);

    const text = () => String(form.get('text') ?? '').slice(0, 2000) || error(400, 'Type a request first');
    const pupil = () =>
      roster(group.id).find((p) => p.id === Number(form.get('pupil'))) ?? error(404, 'Pupil not found');

    switch (form.get('job')) {
      case 'report':
        return { result: await staffroom.reportComment(claude, pupil()) };
      case 'postcard':
        return { result: await staffroom.praisePostcard(claude, pupil()) };
      case 'pairs':
        return { result: await staffroom.pairPupils(claude, group) };
      case 'outlook':
        return { result: await staffroom.classOutlook(claude, group) };
      case 'themes':
        return { result: await staffroom.peerReviewThemes(claude, group) };
      case 'starter':
        return { result: await staffroom.lessonStarter(claude, text()) };
      case 'worksheet':
        return { result: await staffroom.makeWorksheet(claude, text()) };
      case 'markbook':
        return { result: await staffroom.askMarkbook(claude, group, text()) };
      default:
        error(400, 'No such job');
    }
  }
};
