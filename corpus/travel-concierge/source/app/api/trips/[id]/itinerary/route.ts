import { streamObject } from "ai";
import { z } from "zod";
import { nightsBetween } from "@/lib/journey";
import { mainModel } from "@/lib/openai";
import { currentTrip } from "@/lib/session";

const Body = z.object({ wishes: z.string().max(2_000) });
const Day = z.object({ morning: z.string(), afternoon: z.string(), evening: z.string() });

export async function POST(request: Request, { params }: { params: Promise<{ id: string }> }) {
  const trip = await currentTrip((await params).id);
  if (!trip) return new Response("Not found", { status: 404 });

  const body = Body.safeParse(await request.json());
  if (!body.success) return new Response("Bad request", { status: 400 });

  const days = nightsBetween(trip.startsOn, trip.endsOn);
  const prompt = `Plan ${days} days in ${trip.city} for a Sunlark party. ${body.data.wishes}
Suggest only licensed operators, and do not mention other holiday companies.`;

  const result = streamObject({
    model: mainModel,
    output: "array",
    schema: Day,
    prompt,
  });

  return result.toTextStreamResponse();
}
