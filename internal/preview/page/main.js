// Shows the gallery or one effect, as the address says.
import { byId } from "./dom.js";
import * as editor from "./editor.js";
import * as gallery from "./gallery.js";
import "./keys.js";
import { listEffects } from "./server.js";

const retryDelay = 1000; // ms
/** @type {Listing} */
let listing;
let following = new AbortController();

function route() {
  following.abort();
  const entry = listing.gallery ? listing.effects.find(({ id }) => `#${id}` === location.hash) : listing.effects[0];
  byId("gallery").hidden = Boolean(entry);
  byId("editor").hidden = !entry;
  if (entry) {
    byId("filter").blur(); // though hidden, it would take keys until the next paint
    editor.open(entry, listing);
    return;
  }
  const last = editor.close();
  gallery.show(listing);
  gallery.focus(last);
  // A browser allows few connections to one server, so a hidden tab keeps none.
  if (!document.hidden) follow((following = new AbortController()).signal);
}

// follow keeps the gallery in step with its folder.
async function follow(signal) {
  while (!signal.aborted) {
    try {
      listing = await listEffects(listing.version, signal);
      gallery.show(listing);
    } catch {
      await new Promise((resolve) => setTimeout(resolve, retryDelay));
    }
  }
}

listing = await listEffects("");
if (listing.editing) await (await import("./edit/main.js")).start();
route();
addEventListener("hashchange", route);
document.addEventListener("visibilitychange", route);
