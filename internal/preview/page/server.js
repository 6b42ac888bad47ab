// The requests that the page makes.

async function ask(path, options) {
  const response = await fetch(path, options);
  if (!response.ok) throw new Refusal((await response.text()).trim());
  return response;
}

// A Refusal is the server's own answer. Any other failure means that it could not be reached.
export class Refusal extends Error {}

const post = (path, tuning, signal) => ask(path, { method: "POST", body: JSON.stringify(tuning), signal });

// listEffects waits until the list has another version than the one given.
export async function listEffects(after, signal) {
  return (await ask(`/effects?after=${after}`, { signal })).json();
}

export const thumbnailURL = ({ id, stamp }, still) => `/effects/${id}/thumbnail?stamp=${stamp}${still ? "&still" : ""}`;

export async function download(id, product, tuning) {
  const response = await post(`/effects/${id}/download/${product}`, tuning);
  const [, name] = response.headers.get("Content-Disposition").match(/filename\*?=(?:utf-8'')?"?([^"]*)/);
  return new File([await response.blob()], decodeURIComponent(name));
}

// clipMessages yields each message of a clip. clip.go describes them.
export async function* clipMessages(id, tuning, signal) {
  const reader = (await post(`/effects/${id}/clip`, tuning, signal)).body.getReader();
  let rest = new Uint8Array(0);
  async function take(length) {
    const bytes = new Uint8Array(length);
    for (let filled = 0; filled < length; ) {
      if (rest.length === 0) rest = (await reader.read()).value;
      if (!rest) throw new Error("the reply was cut short");
      const part = rest.subarray(0, length - filled);
      bytes.set(part, filled);
      filled += part.length;
      rest = rest.subarray(part.length);
    }
    return bytes;
  }
  for (;;) {
    const lengths = new DataView((await take(8)).buffer);
    const message = JSON.parse(new TextDecoder().decode(await take(lengths.getUint32(0))));
    message.pixels = await take(lengths.getUint32(4));
    signal.throwIfAborted();
    yield message;
  }
}
