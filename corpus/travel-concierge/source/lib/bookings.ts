import "server-only";
import postgres from "postgres";
import type { Leg } from "./journey";

export const sql = postgres(process.env.DATABASE_URL!, { transform: postgres.camel });

export interface Trip {
  id: string;
  // City and language come from our destination catalogue.
  city: string;
  language: string;
  hotelSlug: string;
  startsOn: Date;
  endsOn: Date;
  balancePence: number;
  partyNotes: string;
}

export interface Traveller {
  id: string;
  fullName: string;
  bornOn: Date;
  passportNumber: string;
  nationality: string;
  phone: string;
  diet: "none" | "vegetarian" | "vegan" | "halal" | "kosher" | "coeliac";
}

export interface Payer {
  email: string;
  billingAddress: string;
  iban: string;
}

export interface Hotel {
  slug: string;
  name: string;
  lat: number;
  lon: number;
  listing: string;
  houseRules: string;
}

export interface Review {
  id: string;
  stars: number;
  body: string;
}

export async function findTrip(id: string, accountId: string): Promise<Trip | null> {
  const [trip] = await sql<Trip[]>`
    select t.* from trips t join travellers p on p.trip_id = t.id
    where t.id = ${id} and p.account_id = ${accountId}`;
  return trip ?? null;
}

export async function travellersOn(tripId: string): Promise<Traveller[]> {
  return sql<Traveller[]>`
    select id, full_name, born_on, passport_number, nationality, phone, diet
    from travellers where trip_id = ${tripId}`;
}

export async function outboundFlights(tripId: string): Promise<Leg[]> {
  return sql<Leg[]>`
    select flight, origin, destination, departs_at, arrives_at
    from flight_legs where trip_id = ${tripId} and direction = 'outbound'`;
}

export async function payerOf(tripId: string): Promise<Payer> {
  const [payer] = await sql<Payer[]>`
    select email, billing_address, iban from payers where trip_id = ${tripId}`;
  return payer;
}

export async function findHotel(slug: string): Promise<Hotel | null> {
  const [hotel] = await sql<Hotel[]>`select * from hotels where slug = ${slug}`;
  return hotel ?? null;
}

export async function reviewsOf(slug: string): Promise<Review[]> {
  return sql<Review[]>`
    select id, stars, body from reviews where hotel_slug = ${slug}
    order by created_at desc limit 200`;
}

export async function briefingFor(city: string): Promise<string> {
  const [row] = await sql<{ body: string }[]>`
    select body from destination_briefings where city = ${city} and published`;
  return row?.body ?? "";
}
