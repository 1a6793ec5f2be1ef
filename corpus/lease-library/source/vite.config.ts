import { defineConfig, loadEnv } from "vite";

export default defineConfig(({ mode }) => {
  // Vite reads .env files only after it has evaluated this config.
  const env = loadEnv(mode, process.cwd(), "");
  const define = {
    "import.meta.env.OPENAI_MODEL": JSON.stringify(env.OPENAI_MODEL ?? "gpt-4o-mini"),
  };

  return {
    define,
    server: { proxy: { "/api": "http://localhost:4100" } },
  };
});
