#!/usr/bin/env node
// Asks a model behind an OpenAI-compatible endpoint to review each code file under the current
// folder, and prints native findings. It is a contestant in the benchmark, not part of the program.
//
//   llm-review.mjs --model NAME [--endpoint URL] [--seconds-per-file N] [--max-tokens N]
//
// A hosted endpoint takes its key from OPENAI_API_KEY.
import { readdirSync, readFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import path from "node:path";
import { text } from "node:stream/consumers";
import { parseArgs } from "node:util";

/** @typedef {{category: string, lineStart: number, lineEnd: number, message: string}} Finding */
/** @typedef {{model: string, endpoint: string, secondsPerFile: number, maxTokens: number}} Settings */

const CODE_FILE = /\.(py|[cm]?[jt]sx?|svelte|vue|html|java|go|rb)$/;
const PROMPT = readFileSync(new URL("review-prompt.txt", import.meta.url), "utf8");
const CATEGORIES = [...PROMPT.matchAll(/^- ([a-z-]+):/gm)].map((match) => match[1]);

/** @param {Record<string, object>} properties */
const objectOf = (properties) => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});

const ANSWER_SCHEMA = objectOf({
  findings: {
    type: "array",
    items: objectOf({
      category: { type: "string", enum: CATEGORIES },
      lineStart: { type: "integer" },
      lineEnd: { type: "integer" },
      message: { type: "string" },
    }),
  },
});

/** @returns {Settings} */
function readSettings() {
  const { values } = parseArgs({
    options: {
      model: { type: "string" },
      endpoint: { type: "string", default: "http://127.0.0.1:11434/v1" },
      "seconds-per-file": { type: "string", default: "1800" },
      "max-tokens": { type: "string", default: "1024" },
    },
  });
  const secondsPerFile = Number(values["seconds-per-file"]);
  const maxTokens = Number(values["max-tokens"]);
  if (!values.model || !(secondsPerFile > 0) || !(maxTokens > 0)) {
    console.error("usage: llm-review.mjs --model NAME [--endpoint URL] [--seconds-per-file N] [--max-tokens N]");
    process.exit(2);
  }
  return { model: values.model, endpoint: values.endpoint.replace(/\/$/, ""), secondsPerFile, maxTokens };
}

function codeFiles() {
  const files = readdirSync(".", { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((file) => path.join(file.parentPath, file.name).replaceAll(path.sep, "/"));
  return paths.filter((file) => CODE_FILE.test(file)).sort();
}

/**
 * Not `fetch`, which gives up on a silent server after five minutes.
 * @param {Settings} settings
 * @param {object} body
 */
async function complete({ endpoint, secondsPerFile }, body) {
  const url = new URL(`${endpoint}/chat/completions`);
  const key = process.env.OPENAI_API_KEY;
  const headers = { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) };
  const signal = AbortSignal.timeout(secondsPerFile * 1000);
  const client = url.protocol === "https:" ? https : http;
  try {
    /** @type {http.IncomingMessage} */
    const response = await new Promise((resolve, reject) => {
      client.request(url, { method: "POST", headers, signal }, resolve).on("error", reject).end(JSON.stringify(body));
    });
    const answer = await text(response);
    if (response.statusCode !== 200) throw new Error(`the endpoint answered with status ${response.statusCode}`);
    return JSON.parse(answer);
  } catch (error) {
    throw signal.aborted ? new Error(`no answer in ${secondsPerFile} seconds`) : error;
  }
}

/**
 * Not every endpoint holds its model to the schema.
 * @param {Partial<Finding> | null} value
 */
function isFinding(value) {
  const { category, lineStart, lineEnd, message } = value ?? {};
  return CATEGORIES.includes(category) && [lineStart, lineEnd].every(Number.isInteger) && typeof message === "string";
}

/**
 * Throws unless the model gave a whole answer of the right shape.
 * @param {Settings} settings
 * @param {string} file
 * @returns {Promise<Finding[]>}
 */
async function review(settings, file) {
  const lines = readFileSync(file, "utf8").trimEnd().split(/\r\n?|\n/);
  const numbered = lines.map((line, index) => `${index + 1} ${line}`).join("\n");
  const { choices } = await complete(settings, {
    model: settings.model,
    temperature: 0,
    max_tokens: settings.maxTokens,
    response_format: { type: "json_schema", json_schema: { name: "review", strict: true, schema: ANSWER_SCHEMA } },
    messages: [
      { role: "system", content: PROMPT },
      { role: "user", content: `File: ${file}\n\n${numbered}` },
    ],
  });
  if (!choices?.[0]?.message) throw new Error("the endpoint sent no answer");
  const { message, finish_reason: ending } = choices[0];
  if (message.refusal || ending === "content_filter") throw new Error("the model refused");
  if (ending !== "stop") throw new Error("the answer was cut off");
  const findings = JSON.parse(message.content)?.findings;
  if (!Array.isArray(findings) || !findings.every(isFinding)) throw new Error("the answer is not a list of findings");
  return findings;
}

const settings = readSettings();
const files = codeFiles();
const findings = [];
const errors = files.length > 0 ? [] : ["no code file was found"];
for (const file of files) {
  try {
    const found = await review(settings, file);
    findings.push(...found.map((finding) => ({ ...finding, file })));
    console.error(`${file}: ${found.length} found`);
  } catch (error) {
    const reason = error instanceof SyntaxError ? "the answer is not JSON" : /** @type {Error} */ (error).message;
    errors.push(`${file}: ${reason}`);
    console.error(`${file}: ${reason}`);
  }
}
console.log(JSON.stringify({ findings, errors }, null, 2));
