let token = "";

// The sign-in service sends people back with a token in the fragment.
export function signIn(): boolean {
  token = new URLSearchParams(location.hash.slice(1)).get("access_token") ?? "";
  history.replaceState(null, "", location.pathname);
  if (!token) location.assign("https://sso.example.com/login?app=lease-library");
  return token !== "";
}

async function send(path: string, body?: object): Promise<Response> {
  const response = await fetch(`/api${path}`, {
    method: body ? "POST" : "GET",
    headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
    body: body && JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`Request failed with status ${response.status}`);
  return response;
}

export async function api<T>(path: string, body?: object): Promise<T> {
  return (await send(path, body)).json();
}

export async function readText(path: string, body: object, onText: (soFar: string) => void) {
  const reader = (await send(path, body)).body!.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    text += part.value;
    onText(text);
  }
}
