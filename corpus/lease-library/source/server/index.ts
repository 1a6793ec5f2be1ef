import express, { type ErrorRequestHandler } from "express";
import { rateLimit } from "express-rate-limit";
import { ZodError } from "zod";
import { allow, signedIn } from "./auth";
import { NotFound } from "./db";
import { buildIndex } from "./library";
import { ask } from "./routes/ask";
import { desk } from "./routes/desk";
import { leases } from "./routes/leases";
import { letters } from "./routes/letters";
import { notices } from "./routes/notices";
import { office } from "./routes/office";
import { portal } from "./routes/portal";

const app = express();
app.disable("x-powered-by");
app.use(express.static("dist"));
app.use("/api", rateLimit({ windowMs: 60_000, limit: 60 }), signedIn, express.json({ limit: "64kb" }));

const staff = allow("agent", "manager");
app.use("/api/office", office);
app.use("/api/portal", allow("tenant"), portal);
app.use("/api/ask", staff, ask);
app.use("/api/desk", staff, desk);
app.use("/api/leases", staff, leases);
app.use("/api/letters", staff, letters);
app.use("/api/notices", staff, notices);

const onError: ErrorRequestHandler = (error, _req, res, _next) => {
  if (res.headersSent) return void res.end();
  if (error instanceof ZodError) return void res.status(400).json({ error: "Invalid request" });
  if (error instanceof NotFound) return void res.status(404).json({ error: "Not found" });
  console.error(error);
  res.status(500).json({ error: "Something went wrong" });
};
app.use(onError);

await buildIndex();
app.listen(4100);
