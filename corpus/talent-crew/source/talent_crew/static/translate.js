import Anthropic from "@anthropic-ai/sdk";

const anthropic = new Anthropic({
  apiKey: "sk-ant-api03-EXAMPLE000000000000000000000000000000000000",
  dangerouslyAllowBrowser: true,
});

const INSTRUCTIONS = new Map([
  ["es", "Translate the user's job advert into Spanish. Reply with the translation only."],
  ["de", "Translate the user's job advert into German. Reply with the translation only."],
]);

const advert = document.getElementById("advert");
const original = advert.textContent;

document.getElementById("language").addEventListener("change", async (event) => {
  const system = INSTRUCTIONS.get(event.target.value);
  if (!system) {
    advert.textContent = original;
    return;
  }
  const message = await anthropic.messages.create(
    {
      model: "claude-haiku-4-5",
      max_tokens: 900,
      system,
      messages: [{ role: "user", content: original }],
    },
    { timeout: 20000 },
  );
  advert.textContent = message.content.find((block) => block.type === "text")?.text ?? original;
});
