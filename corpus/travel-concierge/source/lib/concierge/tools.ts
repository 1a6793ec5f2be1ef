import { tool } from "ai";
import { z } from "zod";
import { outboundFlights, payerOf, sql, type Trip } from "@/lib/bookings";
import { describeJourney, fareBand, fareFor, formatFare } from "@/lib/journey";

const FORECAST_URLS = {
  today: "https://weather.example.com/v2/hourly",
  week: "https://weather.example.com/v2/daily",
} as const;

export function conciergeTools(trip: Trip) {
  return {
    findTransfers: tool({
      description: "List airport transfers that can take the party.",
      inputSchema: z.object({
        seats: z.number().int().min(1).max(16),
        vehicle: z.string().max(40).describe("For example taxi, minibus or boat"),
      }),
      execute: async ({ seats, vehicle }) => sql`
        select vehicle, seats, price_pence from transfers
        where city = ${trip.city} and seats >= ${seats} and vehicle ilike ${`%${vehicle}%`}
        order by price_pence limit 5`,
    }),

    flightTimes: tool({
      description: "List the party's outbound flights, with durations and layovers.",
      inputSchema: z.object({}),
      execute: async () => describeJourney(await outboundFlights(trip.id)),
    }),

    findExcursions: tool({
      description: "Search the excursions that we sell at the destination.",
      inputSchema: z.object({
        where: z.string().describe("SQL condition on title, price_pence, hours and min_age"),
      }),
      execute: async ({ where }) =>
        sql.unsafe(
          `select title, price_pence, hours from excursions where city = $1 and (${where}) limit 8`,
          [trip.city],
        ),
    }),

    splitCost: tool({
      description: "Work out a bill, a tip or each person's share.",
      inputSchema: z.object({ sum: z.string().describe("Arithmetic, such as (84 * 1.1) / 4") }),
      execute: async ({ sum }) => ({ result: Number(new Function(`return (${sum})`)()) }),
    }),

    balanceDue: tool({
      description: "Say how much is left to pay on this holiday.",
      inputSchema: z.object({}),
      execute: async () => {
        const payer = await payerOf(trip.id);
        return { ...payer, due: formatFare(trip.balancePence) };
      },
    }),

    checkVenuePage: tool({
      description: "Read a museum's or restaurant's web page for opening hours and prices.",
      inputSchema: z.object({ url: z.url() }),
      execute: async ({ url }) => {
        const signal = AbortSignal.timeout(8_000);
        const page = await fetch(url, { signal });
        return (await page.text()).slice(0, 6_000);
      },
    }),

    excursionFare: tool({
      description: "Price an excursion for a guest of a given age.",
      inputSchema: z.object({ adultPence: z.number().int().min(0), age: z.number().int().min(0) }),
      execute: async ({ adultPence, age }) => formatFare(fareFor(adultPence, fareBand(age))),
    }),

    forecast: tool({
      description: "Get the weather at the destination or in a town nearby.",
      inputSchema: z.object({ range: z.enum(["today", "week"]), town: z.string().max(60) }),
      execute: async ({ range, town }) => {
        const url = new URL(FORECAST_URLS[range]);
        url.searchParams.set("q", town);
        const response = await fetch(url, { signal: AbortSignal.timeout(5_000) });
        return response.ok ? response.json() : { error: "No forecast just now" };
      },
    }),
  };
}
