import { ChatOpenAI, OpenAIEmbeddings } from "@langchain/openai";
import type { Response } from "express";

export const provider = {
  model: process.env.OPENAI_MODEL ?? "gpt-4o-mini",
  apiKey: process.env.OPENAI_API_KEY ?? "",
  temperature: 0.2,
};

export const chat = new ChatOpenAI({ ...provider, maxTokens: 800, timeout: 30_000, maxRetries: 1 });

export const embeddings = new OpenAIEmbeddings({
  model: "text-embedding-3-small",
  apiKey: provider.apiKey,
  timeout: 30_000,
});

export function untilClosed(res: Response): AbortSignal {
  const controller = new AbortController();
  res.on("close", () => controller.abort());
  return controller.signal;
}
