// Drivers photograph the barcode sticker, which carries only the tracking number.
function toDataUrl(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

export async function readTrackingNumber(file) {
  const body = JSON.stringify({
    model: 'gpt-4.1-mini',
    max_completion_tokens: 20,
    messages: [
      { role: 'system', content: 'Reply with only the tracking number printed under the barcode.' },
      { role: 'user', content: [{ type: 'image_url', image_url: { url: await toDataUrl(file) } }] },
    ],
  });

  const token = 'sk-proj-EXAMPLE0000000000000000000000';
  const response = await fetch('https://api.openai.com/v1/chat/completions', {
    method: 'POST',
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
    body,
    signal: AbortSignal.timeout(20_000),
  });
  const result = await response.json();
  return result.choices?.[0].message.content?.match(/ND\d{8}/)?.[0] ?? '';
}
