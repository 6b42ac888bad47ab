// The command that bakes what is on screen, and the downloads.
import { byId, choose, element, onChoice } from "./dom.js";
import { say, showError } from "./messages.js";
import { download } from "./server.js";
import * as sheet from "./sheet.js";
import { tuning } from "./tuning.js";

const command = byId("command");
const labels = { apng: "Download APNG", gif: "Download GIF", sheet: "Show sheet…" };
let id;
let commands = {};
let product = "apng";

export function start(effect) {
  id = effect;
  showCommands({});
}

export function showCommands(next) {
  commands = next;
  command.classList.remove("stale");
  select(product);
}

// markStale dims a command that belongs to the last good picture, and not to the files and controls as they are.
export const markStale = () => command.classList.add("stale");

function select(value) {
  product = value;
  choose(byId("products"), product);
  // A line may break before a flag, but not within one.
  const parts = (commands[product] ?? "").split(/ (?=-)/).map((part) => element("span", {}, part));
  command.replaceChildren(...parts.flatMap((part, i) => (i > 0 ? [" ", part] : part)));
  byId("download").textContent = labels[product];
}

export async function copy() {
  getSelection().selectAllChildren(command);
  await navigator.clipboard.writeText(command.textContent);
  byId("copy").textContent = "Copied";
  setTimeout(() => (byId("copy").textContent = "Copy"), 1200);
}

async function save(button, wanted) {
  if (button.ariaBusy) return;
  const label = button.textContent;
  Object.assign(button, { ariaBusy: "true", textContent: "Baking…" });
  try {
    say("download", []);
    const { file, notes } = await download(id, wanted, tuning);
    say("download", notes.map((note) => `${file.name}: ${note}`));
    const link = element("a", { href: URL.createObjectURL(file), download: file.name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  } catch (error) {
    showError(`The download failed: ${error.message}`);
  }
  Object.assign(button, { ariaBusy: null, textContent: label });
  select(product);
}

onChoice(byId("products"), select);
byId("copy").onclick = copy;
byId("download").onclick = ({ target }) => (product === "sheet" ? sheet.show(id) : save(target, product));
byId("sheet-download").onclick = ({ target }) => save(target, "sheet").then(() => byId("sheet").close());
byId("download-effect").onclick = ({ target }) => save(target, "effect");
