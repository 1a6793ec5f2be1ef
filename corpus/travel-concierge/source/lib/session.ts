import "server-only";
import { jwtVerify } from "jose";
import { cookies } from "next/headers";
import { findTrip } from "./bookings";

export async function currentAccountId(): Promise<string | null> {
  const secret = process.env.SESSION_SECRET;
  if (!secret) throw new Error("SESSION_SECRET is not set");

  const token = (await cookies()).get("sunlark_session")?.value;
  if (!token) return null;
  try {
    const { payload } = await jwtVerify(token, new TextEncoder().encode(secret), {
      algorithms: ["HS256"],
      audience: "sunlark-guests",
    });
    return payload.sub ?? null;
  } catch {
    return null;
  }
}

/** The trip, if the signed-in guest is in its party. */
export async function currentTrip(tripId: string) {
  const accountId = await currentAccountId();
  return accountId ? findTrip(tripId, accountId) : null;
}
