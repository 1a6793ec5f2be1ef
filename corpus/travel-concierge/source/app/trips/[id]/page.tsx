import Link from "next/link";
import { notFound } from "next/navigation";
import { Concierge } from "@/components/concierge";
import { MenuReader, Phrasebook } from "@/components/language-tools";
import { outboundFlights } from "@/lib/bookings";
import { describeJourney, describeStay } from "@/lib/journey";
import { currentTrip } from "@/lib/session";

export default async function TripPage({ params }: { params: Promise<{ id: string }> }) {
  const trip = await currentTrip((await params).id);
  if (!trip) notFound();
  const journey = describeJourney(await outboundFlights(trip.id));

  return (
    <main>
      <h1>Your holiday in {trip.city}</h1>
      <p>{describeStay(trip.startsOn, trip.endsOn)}</p>
      <ol aria-label="Getting there">
        {journey.map((line, index) => (
          <li key={index}>{line}</li>
        ))}
      </ol>
      <nav>
        <Link href={`/hotels/${trip.hotelSlug}`}>Your hotel</Link>{" "}
        <a href={`/api/trips/${trip.id}/arrival`}>Arrival tips</a>
      </nav>

      <Concierge tripId={trip.id} />

      <h2>Out and about</h2>
      <Phrasebook language={trip.language} />
      <MenuReader connection={{ apiKey: process.env.OPENAI_API_KEY }} />
    </main>
  );
}
