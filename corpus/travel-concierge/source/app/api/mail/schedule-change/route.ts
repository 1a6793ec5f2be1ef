import { createHmac, timingSafeEqual } from "node:crypto";
import { z } from "zod";
import { sql } from "@/lib/bookings";
import { findAlternatives, readScheduleChange } from "@/lib/disruption";

const Mail = z.object({ subject: z.string(), text: z.string() });

function signedByRelay(body: string, signature: string): boolean {
  const secret = process.env.MAIL_RELAY_SECRET;
  if (!secret) return false;
  const expected = createHmac("sha256", secret).update(body).digest();
  const given = Buffer.from(signature, "hex");
  return given.length === expected.length && timingSafeEqual(given, expected);
}

export async function POST(request: Request) {
  const body = await request.text();
  if (!signedByRelay(body, request.headers.get("x-relay-signature") ?? "")) {
    return new Response("Bad signature", { status: 401 });
  }

  const mail = Mail.parse(JSON.parse(body));
  const change = await readScheduleChange(`${mail.subject}\n${mail.text}`.slice(0, 8_000));
  const advice = change.cancelled ? await findAlternatives(change.flight) : null;

  // The duty desk works through this queue and contacts the guests.
  await sql`
    insert into flight_alerts (flight, cancelled, summary, advice)
    values (${change.flight}, ${change.cancelled}, ${change.summary}, ${advice})`;
  return new Response(null, { status: 204 });
}
