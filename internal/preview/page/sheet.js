// Shows a sheet, its files and its notes, before it is downloaded.
import { byId, element } from "./dom.js";
import { bakeSheet } from "./server.js";
import { tuning } from "./tuning.js";

const dialog = byId("sheet");
let request = new AbortController();

export async function show(id) {
  const { signal } = (request = new AbortController());
  const say = (texts) => byId("sheet-notes").replaceChildren(...texts.map((text) => element("li", {}, text)));
  say([]);
  byId("sheet-files").textContent = "Baking…";
  byId("sheet-pages").replaceChildren();
  byId("sheet-download").disabled = true;
  dialog.showModal();
  try {
    const { files, notes } = await bakeSheet(id, tuning, signal);
    say(notes ?? []);
    byId("sheet-pages").append(...files.filter(({ image }) => image).map(page));
    byId("sheet-files").textContent = files.map(({ name, bytes }) => `${name} (${Math.ceil(bytes / 1000)} kB)`).join(", ");
    byId("sheet-download").disabled = false;
    byId("sheet-download").focus();
  } catch (error) {
    if (signal.aborted) return;
    say([error.message]);
    byId("sheet-files").textContent = "The sheet could not be baked.";
  }
}

function page({ name, image }) {
  const caption = element("figcaption", {}, name);
  const picture = element("img", { src: `data:image/png;base64,${image}`, alt: name });
  picture.onload = () => caption.append(` · ${picture.naturalWidth} × ${picture.naturalHeight}`);
  return element("figure", {}, picture, caption);
}

dialog.addEventListener("close", () => request.abort());
