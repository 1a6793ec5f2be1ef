import path from 'node:path';

function required(name) {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set`);
  return value;
}

const dataDir = path.resolve(process.env.DATA_DIR ?? 'data');

export const config = {
  port: Number(process.env.PORT ?? 8080),
  sessionSecret: required('SESSION_SECRET'),
  dataDir,
  manifestDir: path.join(dataDir, 'manifests'),
  labelDir: path.join(dataDir, 'labels'),
  roadworksFeed: 'https://roadworks.example/community/north.txt',
  depot: { name: 'North Depot', deskEmail: 'help@depot.example', latitude: 53.83, longitude: -1.55 },
  assistant: {
    apiKey: required('OPENAI_API_KEY'),
    model: process.env.OPENAI_MODEL ?? 'gpt-4.1-mini',
    voiceModel: 'gpt-realtime',
  },
};
