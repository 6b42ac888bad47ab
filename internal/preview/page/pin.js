// Keeps a version of the effect beside the live one, at the same time and zoom.
import { byId, press } from "./dom.js";
import * as stage from "./stage.js";

let pinned; // a clip with all of its frames

/**
 * Pins a clip, or with none lets go.
 * @param {{clip: Clip, frames: Message[]}} whole
 */
export function set(whole) {
  pinned = whole;
  press(byId("toggle-pin"), Boolean(pinned));
  stage.offerPinned(pinned?.clip);
}

export const isSet = () => Boolean(pinned);

/** Shows the pinned frame for a time. A loop goes round, and anything else stays on its last frame. */
export function show(seconds) {
  if (!pinned) return;
  const { clip, frames } = pinned;
  const index = Math.floor((seconds * clip.fps) / clip.stride + 1e-6);
  stage.drawPinned(frames[clip.loop ? index % clip.frames : Math.min(index, clip.frames - 1)].pixels);
}
