import { Router } from "express";
import { z } from "zod";
import { allow } from "../auth";
import { db, houseStyle } from "../db";
import { provider } from "../models";

export const office = Router();

office.get("/settings", allow("manager"), (_req, res) => {
  const { apiKey, ...tuning } = provider;
  res.json({ ...tuning, apiKey: apiKey ? "configured" : "missing", houseStyle: houseStyle() });
});

office.put("/house-style", allow("manager"), (req, res) => {
  const { style } = z.object({ style: z.string().min(1).max(600) }).parse(req.body);
  db.prepare("INSERT OR REPLACE INTO settings (name, value) VALUES ('houseStyle', ?)").run(style);
  res.status(204).end();
});

office.get("/session", (_req, res) => {
  res.json({ role: res.locals.user.role, assistant: provider });
});
