import jwt from 'jsonwebtoken';
import { z } from 'zod';
import { config } from './config.js';

// The subject is a staff id, or the tracking number for a recipient's link.
const Claims = z.object({
  sub: z.string(),
  role: z.enum(['manager', 'dispatcher', 'driver', 'recipient', 'relay']),
});

export function allow(...roles) {
  return (req, res, next) => {
    const token = (req.get('authorization') ?? '').replace(/^Bearer /, '');
    let user;
    try {
      user = Claims.parse(jwt.verify(token, config.sessionSecret, { algorithms: ['HS256'] }));
    } catch {
      return res.status(401).json({ error: 'Sign in through the portal' });
    }
    if (!roles.includes(user.role)) return res.status(403).json({ error: 'Not available for your role' });
    res.locals.user = user;
    next();
  };
}
