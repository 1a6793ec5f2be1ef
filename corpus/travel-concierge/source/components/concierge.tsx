"use client";

import { useChat } from "@ai-sdk/react";
import { DefaultChatTransport } from "ai";
import { useState } from "react";
import { diningCard, packingList, rainyDayIdeas } from "@/app/trips/[id]/actions";

export function Concierge({ tripId }: { tripId: string }) {
  const [handout, setHandout] = useState("");
  const { messages, sendMessage, status } = useChat({
    id: tripId,
    transport: new DefaultChatTransport({ api: `/api/trips/${tripId}/chat` }),
  });
  const busy = status === "submitted" || status === "streaming";

  function ask(form: FormData) {
    void sendMessage({ text: String(form.get("question")) });
  }

  return (
    <section>
      {messages.map((message) => (
        <p key={message.id} className={message.role}>
          {message.parts.map((part) => (part.type === "text" ? part.text : "")).join("")}
        </p>
      ))}
      <form action={ask}>
        <input name="question" placeholder="Ask about your holiday" required />
        <button disabled={busy}>Send</button>
      </form>

      <button onClick={() => packingList(tripId).then(setHandout)}>Packing list</button>
      <button onClick={() => rainyDayIdeas(tripId).then(setHandout)}>If it rains</button>
      <button onClick={() => diningCard(tripId).then(setHandout)}>Dining card</button>
      {handout && <pre>{handout}</pre>}
    </section>
  );
}
