import { ChatOpenAI } from "@langchain/openai";
import { useEffect, useState } from "react";
import { api } from "./api";

interface Letter {
  id: number;
  subject: string;
  priority: string | null;
  receivedAt: string;
}

interface LetterPage {
  items: Letter[];
  hasOlder: boolean;
}

async function polish(draft: string): Promise<string> {
  const proofreader = new ChatOpenAI({
    apiKey: import.meta.env.VITE_OPENAI_API_KEY,
    model: import.meta.env.OPENAI_MODEL,
    maxTokens: 900,
    timeout: 20_000,
  });
  const polished = await proofreader.invoke([
    ["system", "Correct the spelling and grammar of the user's text. Return only the text."],
    ["human", draft],
  ]);
  return polished.text;
}

export function Inbox() {
  const [page, setPage] = useState(1);
  const [letters, setLetters] = useState<LetterPage>();
  const [draft, setDraft] = useState("");

  useEffect(() => {
    api<LetterPage>(`/letters?page=${page}`).then(setLetters);
  }, [page]);

  async function reply(id: number) {
    setDraft((await api<{ draft: string }>(`/letters/${id}/reply`, {})).draft);
  }

  return (
    <section>
      <h2>Letters</h2>
      <ul>
        {letters?.items.map((letter) => (
          <li key={letter.id}>
            {letter.receivedAt.slice(0, 10)}: {letter.subject} ({letter.priority ?? "new"})
            <button onClick={() => reply(letter.id)}>Draft a reply</button>
          </li>
        ))}
      </ul>
      {letters?.hasOlder && <button onClick={() => setPage(page + 1)}>Older</button>}
      <textarea aria-label="Reply" value={draft} onChange={(event) => setDraft(event.target.value)} />
      <button onClick={async () => setDraft(await polish(draft))}>Polish</button>
    </section>
  );
}
