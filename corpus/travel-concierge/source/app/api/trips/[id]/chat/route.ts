import { convertToModelMessages, streamText, type UIMessage } from "ai";
import { conciergeInstructions } from "@/lib/concierge/instructions";
import { conciergeTools } from "@/lib/concierge/tools";
import { mainModel } from "@/lib/openai";
import { currentTrip } from "@/lib/session";

export async function POST(request: Request, { params }: { params: Promise<{ id: string }> }) {
  const trip = await currentTrip((await params).id);
  if (!trip) return new Response("Not found", { status: 404 });

  const { messages }: { messages: UIMessage[] } = await request.json();
  const history = convertToModelMessages(messages.slice(-30));

  const conversation = {
    messages: history,
    system: conciergeInstructions(trip),
  };
  const tools = conciergeTools(trip);

  const result = streamText({
    model: mainModel,
    ...conversation,
    tools,
    stopWhen: ({ steps }) => steps.at(-1)?.finishReason === "stop",
  });

  return result.toUIMessageStreamResponse();
}
