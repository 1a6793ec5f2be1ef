import "server-only";
import { createOpenAI } from "@ai-sdk/openai";

const openai = createOpenAI({ apiKey: process.env.OPENAI_API_KEY });

export const mainModel = openai("gpt-4.1");
export const miniModel = openai("gpt-4.1-mini");
