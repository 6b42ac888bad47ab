// Turns a drag, or a press of an arrow, into one step of undo.
import { arrowOf } from "../dom.js";
import * as store from "./store.js";

/**
 * Follows the pointer that has just gone down, and changes the store as it moves.
 * @param {(right: number, down: number) => void} move gets the CSS pixels since the start
 */
export function drag(down, move) {
  if (down.button !== 0) return;
  const done = new AbortController();
  const listen = (type, listener) => {
    addEventListener(type, (event) => event.pointerId === down.pointerId && listener(event), { signal: done.signal });
  };
  let hasMoved = false;
  listen("pointermove", ({ clientX, clientY }) => {
    const right = clientX - down.clientX, below = clientY - down.clientY;
    hasMoved ||= Math.hypot(right, below) > 2; // a click is not a drag
    if (hasMoved) store.change(() => move(right, below));
  });
  for (const type of ["pointerup", "pointercancel"]) {
    listen(type, () => {
      done.abort();
      store.commit();
    });
  }
  down.stopPropagation();
}

/** Calls move with steps right and up if a key is an arrow, ten with Shift, and reports whether it was. */
export function nudge(event, move) {
  const way = arrowOf(event);
  if (!way) return false;
  event.preventDefault();
  store.apply(() => move(...way.map((step) => step * (event.shiftKey ? 10 : 1))));
  return true;
}
