// Draws a frame, at a zoom, on a backdrop, under the overlays.
import { overChecks } from "./checks.js";
import { byId, choose, onChoice, press } from "./dom.js";
import { onRelight, paintPass } from "./passes.js";
import { tune, tuning } from "./tuning.js";

const stage = byId("stage");
const picture = byId("picture");
const canvas = byId("frame");
const backdrops = byId("backdrops");
const zooms = [1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 3, 4, 6, 8, 12, 16];
const checkSide = 10; // CSS pixels, about

/** @type {Clip | undefined} */
let clip;
let image;
let pinned; // a clip, its image, and the pixels on screen
let shown; // the pixels on screen
let chosenZoom; // undefined fits the window
let zoom = 1;
const overlays = { bounds: false, pivot: false };

export function clear() {
  clip = shown = chosenZoom = undefined;
  picture.hidden = true;
  byId("facts").textContent = "";
}

/** @param {Clip} next */
export function begin(next) {
  clip = next;
  shown = undefined;
  if (image?.width !== clip.width || image?.height !== clip.height) {
    image = new ImageData(clip.width, clip.height);
    Object.assign(canvas, { width: clip.width, height: clip.height });
  }
  picture.hidden = false;
  const number = (value) => Number(value.toFixed(2));
  byId("facts").textContent = [
    `${clip.width} × ${clip.height}`, `${clip.baked} ${clip.baked === 1 ? "frame" : "frames"} at ${number(clip.fps)} fps`,
    `${number(clip.baked / clip.fps)} s${clip.loop ? " loop" : ""}`,
  ].join(" · ");
  choose(backdrops, clip.backdrop);
  byId("backdrop-color").classList.toggle("chosen", clip.backdrop.startsWith("#"));
  byId("alpha").hidden = !clip.alpha || Boolean(clip.pass);
  byId("alpha").value = clip.alpha;
  placeOverlays();
  layOut();
}

/** @param {Uint8Array} pixels */
export function draw(pixels) {
  shown = pixels;
  paint(canvas, image, pixels, clip);
}

function paint(target, through, pixels, { alpha, pass }) {
  if (pass) paintPass(through, pixels, pass);
  else if (alpha) overChecks(through, pixels, alpha, Math.max(1, Math.round(checkSide / zoom)));
  else through.data.set(pixels);
  target.getContext("2d").putImageData(through, 0, 0);
}

/**
 * Makes room beside the picture for a pinned clip, or with none takes it away.
 * @param {Clip} other
 */
export function offerPinned(other) {
  pinned = other && { clip: other, image: new ImageData(other.width, other.height) };
  byId("pinned").hidden = !other;
  if (other) Object.assign(byId("pinned-frame"), { width: other.width, height: other.height });
  layOut();
}

/** @param {Uint8Array} pixels */
export function drawPinned(pixels) {
  pinned.shown = pixels;
  paint(byId("pinned-frame"), pinned.image, pixels, pinned.clip);
}

// fittingZoom is whole where it enlarges, so that every pixel has the same size.
function fittingZoom() {
  const { paddingLeft, paddingTop, columnGap } = getComputedStyle(stage);
  const { width = 0, height = 0 } = pinned?.clip ?? {};
  const across = stage.offsetWidth - 2 * parseFloat(paddingLeft) - (pinned ? parseFloat(columnGap) : 0);
  const room = Math.min(across / (clip.width + width), (stage.offsetHeight - 2 * parseFloat(paddingTop)) / Math.max(clip.height, height));
  return room < 1 ? Math.max(room, 0.01) : Math.min(Math.floor(room), zooms.at(-1));
}

function layOut() {
  if (!clip) return;
  const middleX = (stage.scrollLeft + stage.clientWidth / 2) / stage.scrollWidth;
  const middleY = (stage.scrollTop + stage.clientHeight / 2) / stage.scrollHeight;
  zoom = chosenZoom ?? fittingZoom();
  const fit = (box, { width, height }) => Object.assign(box.style, { width: `${width * zoom}px`, height: `${height * zoom}px` });
  fit(picture, clip);
  if (pinned) fit(byId("pinned"), pinned.clip);
  stage.scrollTo(middleX * stage.scrollWidth - stage.clientWidth / 2, middleY * stage.scrollHeight - stage.clientHeight / 2);
  stage.classList.toggle("enlarged", zoom > 1);
  byId("zoom-fit").textContent = `${Math.round(100 * zoom)}%`;
  redraw();
}

function redraw() {
  if (shown) draw(shown);
  if (pinned?.shown) drawPinned(pinned.shown);
}

export function setZoom(to) {
  chosenZoom = to;
  layOut();
}

export const zoomIn = () => setZoom(zooms.find((z) => z > zoom) ?? zoom);
export const zoomOut = () => setZoom(zooms.findLast((z) => z < zoom) ?? zoom);

function placeOverlays() {
  const across = (x) => `${(100 * x) / clip.width}%`;
  const down = (y) => `${(100 * y) / clip.height}%`;
  const [left, top, right, bottom] = clip.bounds ?? [];
  Object.assign(byId("bounds").style, { left: across(left), top: down(top), width: across(right - left), height: down(bottom - top) });
  Object.assign(byId("pivot").style, { left: across(clip.pivot[0]), top: down(clip.pivot[1]) });
  byId("bounds").hidden = !overlays.bounds || !clip.bounds;
  byId("pivot").hidden = !overlays.pivot;
}

export function toggleOverlay(name) {
  press(byId(`toggle-${name}`), (overlays[name] = !overlays[name]));
  tuning.bounds = overlays.bounds;
  if (!clip) return;
  if (overlays.bounds && !clip.bounds) tune({});
  placeOverlays();
}

export function offerOwnBackdrop(offered) {
  backdrops.querySelector("[value=own]").hidden = !offered;
}

export function nextBackdrop() {
  const names = [...backdrops.querySelectorAll(":not([hidden])")].map(({ value }) => value);
  const current = names.includes(tuning.backdrop) ? tuning.backdrop : clip?.backdrop;
  tune({ backdrop: names[(names.indexOf(current) + 1) % names.length] });
}

onRelight(redraw);
onChoice(backdrops, (backdrop) => tune({ backdrop }));
byId("backdrop-color").oninput = byId("backdrop-color").onclick = ({ target }) => tune({ backdrop: target.value });
byId("alpha").onchange = ({ target }) => tune({ alpha: target.value });
byId("toggle-bounds").onclick = () => toggleOverlay("bounds");
byId("toggle-pivot").onclick = () => toggleOverlay("pivot");
byId("zoom-in").onclick = zoomIn;
byId("zoom-out").onclick = zoomOut;
byId("zoom-fit").onclick = () => setZoom(undefined);
new ResizeObserver(layOut).observe(stage, { box: "border-box" });
