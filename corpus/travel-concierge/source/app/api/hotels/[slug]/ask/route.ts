import { streamText, type ModelMessage } from "ai";
import { z } from "zod";
import { findHotel } from "@/lib/bookings";
import { miniModel } from "@/lib/openai";
import { currentAccountId } from "@/lib/session";

const Body = z.object({
  turns: z
    .array(z.object({ role: z.string(), text: z.string().max(1_000) }))
    .min(1)
    .max(12),
});

export async function POST(request: Request, { params }: { params: Promise<{ slug: string }> }) {
  if (!(await currentAccountId())) return new Response("Sign in first", { status: 401 });

  const body = Body.safeParse(await request.json());
  if (!body.success) return new Response("Bad request", { status: 400 });

  const turns = body.data.turns.map(
    ({ role, text }): ModelMessage => ({
      role: role === "assistant" ? "assistant" : "user",
      content: text,
    }),
  );

  const hotel = await findHotel((await params).slug);
  if (!hotel) return new Response("Not found", { status: 404 });

  const preamble: ModelMessage[] = [
    { role: "system", content: "You answer guests' questions about one hotel. Keep it short." },
  ];
  if (hotel.houseRules) preamble.push({ role: "system", content: hotel.houseRules });

  const result = streamText({
    model: miniModel,
    messages: [...preamble, ...turns],
    temperature: 0.2,
    maxOutputTokens: 400,
    abortSignal: AbortSignal.any([request.signal, AbortSignal.timeout(20_000)]),
  });
  return result.toTextStreamResponse();
}
