const AUDIO_API = "https://api.openai.com/v1/audio";

async function record(milliseconds) {
  const microphone = await navigator.mediaDevices.getUserMedia({ audio: true });
  const recorder = new MediaRecorder(microphone, { mimeType: "audio/webm" });
  const clip = new Promise((resolve) => {
    recorder.ondataavailable = (event) => resolve(event.data);
  });
  recorder.onstop = () => microphone.getTracks().forEach((track) => track.stop());
  recorder.start();
  setTimeout(() => recorder.stop(), milliseconds);
  return clip;
}

export async function dictate(voice) {
  const form = new FormData();
  form.set("model", voice.model);
  form.set("file", await record(6000), "question.webm");
  const response = await fetch(`${AUDIO_API}/transcriptions`, {
    method: "POST",
    headers: { Authorization: `Bearer ${voice.token}` },
    body: form,
    signal: AbortSignal.timeout(20000),
  });
  return response.ok ? (await response.json()).text : "";
}

async function play(response) {
  const url = URL.createObjectURL(await response.blob());
  const audio = new Audio(url);
  audio.onended = () => URL.revokeObjectURL(url);
  await audio.play();
}

export async function readAloud(text) {
  const response = await fetch(`${AUDIO_API}/speech`, {
    method: "POST",
    headers: {
      Authorization: "Bearer sk-proj-EXAMPLE1111111111111111111111",
      "Content-Type": "application/json",
    },
    body: JSON.stringify({ model: "gpt-4o-mini-tts", voice: "sage", input: text.slice(0, 2000) }),
    signal: AbortSignal.timeout(20000),
  });
  if (response.ok) await play(response);
}
