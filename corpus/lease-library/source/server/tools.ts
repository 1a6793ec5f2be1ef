import { readFile } from "node:fs/promises";
import path from "node:path";
import { tool } from "@langchain/core/tools";
import { z } from "zod";
import { DATA_DIR, db } from "./db";
import { asContext, retriever } from "./library";

const MAX_RESULT_CHARS = 6000;

export const expiringLeases = tool(
  async ({ withinDays, orderBy }) => {
    const column = orderBy === "rent" ? "rentCents" : "endsOn";
    const rows = db
      .prepare(`SELECT id, endsOn FROM leases WHERE endsOn BETWEEN date() AND date('now', ?) ORDER BY ${column} LIMIT 50`)
      .all(`+${withinDays} days`);
    return JSON.stringify(rows);
  },
  {
    name: "expiring_leases",
    description: "List the leases that end soon.",
    schema: z.object({ withinDays: z.number().int().min(1).max(365), orderBy: z.enum(["date", "rent"]) }),
  },
);

export const blankForm = tool(
  async ({ form }) => {
    const text = await readFile(path.join(DATA_DIR, "forms", `${form}.txt`), "utf8");
    return text.slice(0, MAX_RESULT_CHARS);
  },
  {
    name: "blank_form",
    description: "Read one of the office's blank forms.",
    schema: z.object({ form: z.enum(["renewal", "non-renewal", "month-to-month"]) }),
  },
);

export const searchLetters = tool(async ({ query }) => asContext(await retriever("letter").invoke(query)), {
  name: "search_letters",
  description: "Find passages in tenant letters.",
  schema: z.object({ query: z.string() }),
});

export const queryRecords = tool(
  async ({ sql }) => {
    const rows = db.prepare(sql).all();
    return JSON.stringify(rows).slice(0, MAX_RESULT_CHARS);
  },
  {
    name: "query_records",
    description: "Run a SELECT on leases(id, building, unit, rentCents, endsOn) or letters(id, leaseId, attachment).",
    schema: z.object({ sql: z.string() }),
  },
);

export const openAttachment = tool(
  async ({ fileName }) => {
    const text = await readFile(path.join(DATA_DIR, "attachments", fileName), "utf8");
    return text.slice(0, MAX_RESULT_CHARS);
  },
  {
    name: "open_attachment",
    description: "Read the text of a file attached to a letter.",
    schema: z.object({ fileName: z.string() }),
  },
);

const Link = z.object({
  url: z.string().describe("The full address, as it appears in the letter"),
});

export const openLink = tool(
  async ({ url }) => {
    const page = await fetch(url, { signal: AbortSignal.timeout(10_000) });
    return (await page.text()).slice(0, MAX_RESULT_CHARS);
  },
  { name: "open_link", description: "Read a web page that a letter refers to.", schema: Link },
);
