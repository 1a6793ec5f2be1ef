import { OpenAIClient } from "@langchain/openai";
import { useState } from "react";
import { api } from "./api";

const speech = new OpenAIClient({
  apiKey: "sk-proj-EXAMPLE0000000000000000000000",
  dangerouslyAllowBrowser: true,
  timeout: 20_000,
});

async function readAloud(text: string) {
  const clip = await speech.audio.speech.create({ model: "tts-1", voice: "alloy", input: text.slice(0, 4000) });
  await new Audio(URL.createObjectURL(await clip.blob())).play();
}

interface Turn {
  role: "user" | "assistant";
  content: string;
}

function Bubble({ turn }: { turn: Turn }) {
  const html = turn.content.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  return <p className={turn.role} dangerouslySetInnerHTML={{ __html: html.replaceAll("\n", "<br>") }} />;
}

export function Portal() {
  const [turns, setTurns] = useState<Turn[]>([]);
  const [text, setText] = useState("");

  function record(answer: string) {
    setTurns([...turns, { role: "user", content: text }, { role: "assistant", content: answer }]);
    setText("");
  }

  async function ask(path: string) {
    record((await api<{ answer: string }>(path, { question: text, history: turns.slice(-20) })).answer);
  }

  async function post() {
    const letter = { subject: text.split("\n")[0].slice(0, 200), body: text };
    record((await api<{ receipt: string }>("/portal/letters", letter)).receipt);
  }

  return (
    <section>
      {turns.map((turn, index) => (
        <Bubble key={index} turn={turn} />
      ))}
      <textarea aria-label="Message" value={text} onChange={(event) => setText(event.target.value)} />
      <button onClick={() => ask("/portal/my-lease")}>Ask about my lease</button>
      <button onClick={() => ask("/portal/repairs")}>Describe a repair</button>
      <button onClick={post}>Send to the office</button>
      {turns.length > 0 && <button onClick={() => readAloud(turns.at(-1)!.content)}>Read aloud</button>}
    </section>
  );
}
