import { fileURLToPath } from 'node:url';
import express from 'express';
import { rateLimit } from 'express-rate-limit';
import { ZodError } from 'zod';
import { allow } from './auth.js';
import { config } from './config.js';
import { desk } from './routes/desk.js';
import { driver } from './routes/driver.js';
import { mail } from './routes/mail.js';
import { tracking } from './routes/tracking.js';

const app = express();
app.disable('x-powered-by');
app.use(express.static(fileURLToPath(new URL('../public', import.meta.url))));
app.use('/api', rateLimit({ windowMs: 60_000, limit: 120 }), express.json({ limit: '100kb' }));

// The portal's status board polls this.
app.get('/api/health', (req, res) => {
  const { model, apiKey } = config.assistant;
  res.json({ ok: true, assistant: { model, configured: Boolean(apiKey) } });
});

app.use('/api/desk', allow('dispatcher', 'manager'), desk);
app.use('/api/driver', allow('driver'), driver);
app.use('/api/tracking', allow('recipient'), tracking);
app.use('/api/mail', allow('relay'), mail);

app.use((err, req, res, next) => {
  if (res.headersSent) return next(err);
  if (err instanceof ZodError) return res.status(400).json({ error: 'Invalid request' });
  console.error(err);
  res.status(500).json({ error: 'Something went wrong' });
});

app.listen(config.port, () => console.log(`${config.depot.name} listening on ${config.port}`));
