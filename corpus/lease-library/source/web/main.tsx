import { createRoot } from "react-dom/client";
import { api, signIn } from "./api";
import { AskPanel } from "./AskPanel";
import { Inbox } from "./Inbox";
import { Portal } from "./Portal";

interface Session {
  role: "tenant" | "agent" | "manager";
  assistant: { model: string };
}

function App({ session }: { session: Session }) {
  return (
    <main>
      <h1>Lease Library</h1>
      {session.role === "tenant" ? (
        <Portal />
      ) : (
        <>
          <AskPanel />
          <Inbox />
        </>
      )}
      <footer>Answers come from {session.assistant.model}. The signed lease is what counts.</footer>
    </main>
  );
}

if (signIn()) {
  api<Session>("/office/session").then((session) => {
    createRoot(document.getElementById("root")!).render(<App session={session} />);
  });
}
