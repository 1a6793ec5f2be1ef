import { marked } from "marked";
import { useState } from "react";
import { api, readText } from "./api";

interface Result {
  answer: string;
  sources: string[];
}

function Answer({ result }: { result: Result }) {
  const html = marked.parse(result.answer, { async: false });
  return <article dangerouslySetInnerHTML={{ __html: html }} />;
}

export function AskPanel() {
  const [question, setQuestion] = useState("");
  const [result, setResult] = useState<Result>();
  const [streamed, setStreamed] = useState("");

  const run = (path: string) => async () => setResult(await api<Result>(path, { question }));
  const stream = (path: string) => () => readText(path, { question }, setStreamed);

  return (
    <section>
      <textarea aria-label="Question" value={question} onChange={(event) => setQuestion(event.target.value)} />
      <button onClick={run("/ask/leases")}>Ask the leases</button>
      <button onClick={run("/ask/letters")}>Ask the letters</button>
      <button onClick={run("/desk/research")}>Research</button>
      <button onClick={run("/desk/renewals")}>Plan renewals</button>
      <button onClick={stream("/ask/compare")}>Compare leases</button>
      <button onClick={stream("/ask/define")}>Define a term</button>
      {result && <Answer result={result} />}
      {result && <small title={result.sources.join(", ")}>Sources: {result.sources.length}</small>}
      <pre>{streamed}</pre>
    </section>
  );
}
