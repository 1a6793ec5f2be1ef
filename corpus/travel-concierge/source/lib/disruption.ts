import { generateObject, generateText, tool, type ModelMessage } from "ai";
import { z } from "zod";
import { sql } from "./bookings";
import { mainModel, miniModel } from "./openai";

const Change = z.object({
  flight: z.string().regex(/^[A-Z0-9]{2}[0-9]{1,4}$/),
  cancelled: z.boolean(),
  summary: z.string(),
});

export async function readScheduleChange(notice: string) {
  const { object } = await generateObject({
    model: miniModel,
    schema: Change,
    maxOutputTokens: 300,
    abortSignal: AbortSignal.timeout(20_000),
    prompt:
      "Work out which flight has changed and whether it is cancelled. " +
      notice +
      " Then tell our duty desk, in two sentences, what guests should do.",
  });
  return object;
}

const searchFlights = tool({
  description: "List departures on the same route as a flight, a number of days from today.",
  inputSchema: z.object({ flight: z.string(), daysAhead: z.number().int() }),
  execute: async ({ flight, daysAhead }) => sql`
    select flight, departs_at, seats_left from departures
    where route = (select route from departures where flight = ${flight} limit 1)
      and departs_at::date = current_date + ${daysAhead}::int
    limit 10`,
});

export async function findAlternatives(flight: string): Promise<string> {
  const system = "A flight is cancelled. Search until you find seats, then list the options.";
  const messages: ModelMessage[] = [{ role: "user", content: flight }];

  while (true) {
    const turn = await generateText({
      model: mainModel,
      system,
      messages,
      tools: { searchFlights },
    });
    if (turn.finishReason !== "tool-calls") return turn.text;
    messages.push(...turn.response.messages);
  }
}
