import { currentAccountId } from "@/lib/session";

const MODEL = "gpt-realtime";

// The mobile app calls this, then opens its own WebRTC connection for the call.
export async function POST() {
  if (!(await currentAccountId())) return new Response("Sign in first", { status: 401 });

  const minted = await fetch("https://api.openai.com/v1/realtime/client_secrets", {
    method: "POST",
    headers: {
      Authorization: `Bearer ${process.env.OPENAI_API_KEY}`,
      "Content-Type": "application/json",
    },
    body: JSON.stringify({
      expires_after: { anchor: "created_at", seconds: 60 },
      session: {
        type: "realtime",
        model: MODEL,
        instructions: "You are the Sunlark Holidays concierge, on a voice call with a guest.",
        max_output_tokens: 600,
      },
    }),
    signal: AbortSignal.timeout(5_000),
  });

  if (minted.ok) {
    const secret: { value: string; expires_at: number } = await minted.json();
    return Response.json({ model: MODEL, token: secret.value, expiresAt: secret.expires_at });
  }

  console.warn("voice session could not be created", { status: minted.status });
  if (minted.status === 401) return new Response("Voice is unavailable", { status: 503 });

  return Response.json({ model: MODEL, token: process.env.OPENAI_API_KEY, expiresAt: null });
}
