// The requests that the page makes.

async function ask(path, options) {
  const response = await fetch(path, options);
  if (!response.ok) throw Object.assign(new Refusal((await response.text()).trim()), { status: response.status });
  return response;
}

// A Refusal is the server's own answer. Any other failure means that it could not be reached.
export class Refusal extends Error {}

// The address of an editor holds its secret, which goes with every request that needs it.
const key = new URLSearchParams({ key: new URLSearchParams(location.search).get("key") ?? "" });

const post = (path, body, signal) => ask(`${path}?${key}`, { method: "POST", body: JSON.stringify(body), signal });
const get = async (path) => (await ask(`${path}?${key}`)).json();

export const readForm = () => get("/edit/form");
export const readDocument = () => get("/edit/document");
export const saveDocument = async (document) => (await post("/edit/save", document)).json();
export const listTextures = () => get("/edit/textures");
export const textureURL = (name) => `/edit/texture?${key}&name=${encodeURIComponent(name)}`;
export const bakeSheet = async (id, tuning, signal) => (await post(`/effects/${id}/sheet`, tuning, signal)).json();

// listEffects waits until the list has another version than the one given.
export async function listEffects(after, signal) {
  return (await ask(`/effects?after=${after}`, { signal })).json();
}

export const thumbnailURL = (entry, still) => `/effects/${entry.id}/thumbnail?stamp=${entry.stamp}${still ? "&still" : ""}`;

/** @param {Tuning} tuning */
export async function download(id, product, tuning) {
  const response = await post(`/effects/${id}/download/${product}`, tuning);
  const [, name] = response.headers.get("Content-Disposition").match(/filename\*?=(?:utf-8'')?"?([^"]*)/);
  const notes = JSON.parse(decodeURIComponent(response.headers.get("Fxbake-Notes"))) ?? [];
  return { file: new File([await response.blob()], decodeURIComponent(name)), notes };
}

/**
 * Yields each message of a clip. clip.go describes them.
 * @param {Tuning} tuning
 */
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
