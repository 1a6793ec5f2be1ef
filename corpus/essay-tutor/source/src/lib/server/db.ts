import Database from 'better-sqlite3';
import { error } from '@sveltejs/kit';
import { env } from '$env/dynamic/private';

export interface User {
  id: number;
  school_id: number;
  role: 'pupil' | 'teacher';
}

export interface School {
  id: number;
  name: string;
  term: string;
  anthropic_key: string | null;
}

export interface Pupil {
  id: number;
  first_name: string;
  last_name: string;
  date_of_birth: string;
  home_address: string;
  guardian_email: string;
  guardian_phone: string;
  free_school_meals: number;
  medical_notes: string | null;
  writing_goals: string;
}

export interface SchoolClass {
  id: number;
  name: string;
}

export interface Essay {
  id: number;
  pupil_id: number;
  class_id: number;
  /** Set by the teacher in the school portal. */
  question: string;
  body: string;
  due_at: string;
  mark: number | null;
  feedback: string | null;
}

export const db = new Database(env.DATABASE_PATH ?? 'data/tutor.db');

export function userForSession(tokenHash: string) {
  return db
    .prepare<[string], User>(
      `SELECT u.id, u.school_id, u.role FROM sessions s JOIN users u ON u.id = s.user_id
       WHERE s.token_hash = ? AND s.expires_at > unixepoch()`
    )
    .get(tokenHash);
}

export function getSchool(id: number) {
  return db.prepare<[number], School>('SELECT * FROM schools WHERE id = ?').get(id)!;
}

export function getPupil(id: number) {
  return db.prepare<[number], Pupil>('SELECT * FROM pupils WHERE id = ?').get(id)!;
}

export function roster(classId: number) {
  return db.prepare<[number], Pupil>('SELECT * FROM pupils WHERE class_id = ?').all(classId);
}

export function marksFor(pupilId: number) {
  return db
    .prepare<[number], { mark: number }>(
      'SELECT mark FROM essays WHERE pupil_id = ? AND mark IS NOT NULL ORDER BY due_at'
    )
    .all(pupilId)
    .map((row) => Number(row.mark));
}

export function averageMark(pupilId: number) {
  const marks = marksFor(pupilId);
  return marks.length === 0 ? null : marks.reduce((sum, mark) => sum + mark, 0) / marks.length;
}

export function classEssays(classId: number) {
  return db.prepare<[number], Essay>('SELECT * FROM essays WHERE class_id = ?').all(classId);
}

export function requireEssay(user: User, id: string) {
  const essay = db
    .prepare<[string, number], Essay>('SELECT * FROM essays WHERE id = ? AND pupil_id = ?')
    .get(id, user.id);
  return essay ?? error(404, 'Essay not found');
}

export function requireClass(user: User, id: string) {
  if (user.role !== 'teacher') error(403, 'Teachers only');
  const found = db
    .prepare<[string, number], SchoolClass>(
      'SELECT id, name FROM classes WHERE id = ? AND teacher_id = ?'
    )
    .get(id, user.id);
  return found ?? error(404, 'Class not found');
}
