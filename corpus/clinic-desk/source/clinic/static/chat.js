import { dictate, readAloud } from "./voice.js";

const page = document.body.dataset.page;
const boot = JSON.parse(document.getElementById("boot").textContent);
const log = document.getElementById("log");
const input = document.getElementById("question");
const history = [];
const showReply = page === "desk" ? addCard : addLine;

async function send(body) {
  const response = await fetch(`/api/${page}/chat`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
  if (!response.ok) return "Sorry, that didn't work. Please try again.";
  return (await response.json()).reply;
}

function addLine(text) {
  const line = document.createElement("p");
  line.textContent = text;
  log.append(line);
}

document.getElementById("ask").addEventListener("submit", async (event) => {
  event.preventDefault();
  const question = input.value;
  input.value = "";
  addLine(question);

  const reply = await send({ question, history: history.slice(-10) });
  history.push({ role: "user", content: question }, { role: "assistant", content: reply });
  showReply(reply);
});

function addCard(reply) {
  log.insertAdjacentHTML("beforeend", `<section class="card">${reply}</section>`);
  log.lastElementChild.scrollIntoView();
}

document.getElementById("talk")?.addEventListener("click", async () => {
  input.value = await dictate(boot.voice);
});

document.getElementById("listen")?.addEventListener("click", () => {
  if (history.length) readAloud(history.at(-1).content);
});
