import { createHash } from 'node:crypto';
import { redirect, type Handle } from '@sveltejs/kit';
import { userForSession, type User } from '$lib/server/db';

declare global {
  namespace App {
    interface Locals {
      user: User;
    }
  }
}

export const handle: Handle = async ({ event, resolve }) => {
  const token = event.cookies.get('portal_session');
  const user = token && userForSession(createHash('sha256').update(token).digest('hex'));
  if (!user) redirect(303, 'https://portal.example.com/sign-in?app=essay-tutor');

  event.locals.user = user;
  return resolve(event);
};
