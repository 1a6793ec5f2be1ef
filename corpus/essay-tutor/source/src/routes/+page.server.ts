import { db, getSchool } from '$lib/server/db';
import type { PageServerLoad } from './$types';

export const load: PageServerLoad = ({ locals: { user } }) => {
  const essays = db
    .prepare<[number], { id: number; question: string; due_at: string }>(
      'SELECT id, question, due_at FROM essays WHERE pupil_id = ? ORDER BY due_at DESC'
    )
    .all(user.id);
  const classes = db
    .prepare<[number], { id: number; name: string }>('SELECT id, name FROM classes WHERE teacher_id = ?')
    .all(user.id);

  return { school: getSchool(user.school_id), essays, classes };
};
