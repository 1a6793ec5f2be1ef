import type { RequestHandler } from "express";
import { createRemoteJWKSet, jwtVerify } from "jose";
import { z } from "zod";

const Claims = z.object({ sub: z.string(), role: z.enum(["tenant", "agent", "manager"]) });
type User = z.infer<typeof Claims>;

declare global {
  namespace Express {
    interface Locals {
      user: User;
    }
  }
}

const keys = createRemoteJWKSet(new URL(process.env.SSO_JWKS_URL ?? "https://sso.example.com/jwks"));

export const signedIn: RequestHandler = async (req, res, next) => {
  const token = req.get("authorization")?.replace(/^Bearer /, "") ?? "";
  try {
    const { payload } = await jwtVerify(token, keys, {
      issuer: "https://sso.example.com",
      audience: "lease-library",
      algorithms: ["RS256"],
    });
    res.locals.user = Claims.parse(payload);
  } catch {
    return void res.status(401).json({ error: "Sign in first" });
  }
  next();
};

export function allow(...roles: User["role"][]): RequestHandler {
  return (_req, res, next) => {
    if (roles.includes(res.locals.user.role)) return next();
    res.status(403).json({ error: "Not allowed" });
  };
}
