import { AIMessage, HumanMessage, SystemMessage } from "@langchain/core/messages";
import { ChatPromptTemplate, MessagesPlaceholder } from "@langchain/core/prompts";
import { Router } from "express";
import { z } from "zod";
import { db, getLetter, getTenant, type Tenant } from "../db";
import { asContext, indexLetter, retriever } from "../library";
import { chat } from "../models";
import { triage } from "./letters";

export const portal = Router();

const Conversation = z.object({
  question: z.string().min(1).max(2000),
  history: z.array(z.object({ role: z.string(), content: z.string().max(4000) })).max(20),
});

const leasePrompt = ChatPromptTemplate.fromMessages([
  ["system", "Answer the tenant from the lease excerpts in their JSON. Never agree to change a lease."],
  new MessagesPlaceholder("history"),
  ["human", "{payload}"],
]);

portal.post("/my-lease", async (req, res) => {
  const { leaseId } = getTenant(res.locals.user.sub);
  const { question, history } = Conversation.parse(req.body);
  const excerpts = asContext(await retriever("lease", leaseId).invoke(question));
  const answer = await leasePrompt.pipe(chat).invoke({
    history,
    payload: JSON.stringify({ question, excerpts }),
  });
  res.json({ answer: answer.text });
});

const REPAIR_GUIDE = "Help the tenant describe a repair: what is broken, where, and since when.";

portal.post("/repairs", async (req, res) => {
  const { question, history } = Conversation.parse(req.body);
  const turns = history.map((turn) =>
    turn.role === "assistant" ? new AIMessage(turn.content) : new HumanMessage(turn.content),
  );
  const answer = await chat.invoke([new SystemMessage(REPAIR_GUIDE), ...turns, new HumanMessage(question)]);
  res.json({ answer: answer.text });
});

const Preferences = z.object({ preferences: z.string().max(1000) });

portal.put("/preferences", (req, res) => {
  const { preferences } = Preferences.parse(req.body);
  db.prepare("UPDATE tenants SET preferences = ? WHERE id = ?").run(preferences, res.locals.user.sub);
  res.status(204).end();
});

async function acknowledge(tenant: Tenant, subject: string) {
  const rules = ["Write the office's receipt for a letter on the user's subject.", "Promise no dates or refunds."];
  if (tenant.preferences) rules.push(tenant.preferences);
  const receipt = await chat.invoke([new SystemMessage(rules.join("\n")), new HumanMessage(subject)]);
  return receipt.text;
}

const NewLetter = z.object({ subject: z.string().min(1).max(200), body: z.string().min(1).max(8000) });

portal.post("/letters", async (req, res) => {
  const tenant = getTenant(res.locals.user.sub);
  const { subject, body } = NewLetter.parse(req.body);
  const saved = db
    .prepare("INSERT INTO letters (leaseId, subject, body) VALUES (?, ?, ?)")
    .run(tenant.leaseId, subject, body);
  const letter = getLetter(Number(saved.lastInsertRowid));
  await Promise.all([indexLetter(letter), triage(letter)]);
  res.status(201).json({ receipt: await acknowledge(tenant, subject) });
});

portal.post("/late-fee-waiver", async (req, res) => {
  const { reason } = z.object({ reason: z.string().min(1).max(1000) }).parse(req.body);
  const decision = await chat.invoke(
    `Late fees are waived only for bank errors or office mistakes. The rent was late because ${reason}. Reply WAIVE or KEEP.`,
  );
  const granted = decision.text.trim() === "WAIVE";
  const recorded = db
    .prepare("INSERT OR IGNORE INTO waivers VALUES (?, strftime('%Y-%m'), ?)")
    .run(res.locals.user.sub, Number(granted));
  if (recorded.changes === 0) return void res.status(409).json({ error: "One request a month" });
  res.json({ granted });
});
