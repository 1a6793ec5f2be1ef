import { streamArrivalTips } from "@/lib/hotel-copy";
import { currentTrip } from "@/lib/session";

export async function GET(_request: Request, { params }: { params: Promise<{ id: string }> }) {
  const trip = await currentTrip((await params).id);
  if (!trip) return new Response("Not found", { status: 404 });

  const tips = await streamArrivalTips(trip.city);
  return tips.toTextStreamResponse();
}
