// Shows a pass in place of colour: as it is stored, or lit as a game would light it, by a lamp that is dragged.
import { arrowOf, byId, clamp } from "./dom.js";
import { onTune, tune, tuning } from "./tuning.js";

const list = byId("pass");
const lamp = byId("lamp");
const listeners = [];
const ambient = 0.12;
const emissionColor = [1, 0.35, 0.08]; // in linear light; a game chooses its own
// From the middle of the picture, in halves of its size, with y up. At 0 the lamp is in front, and at `side` it is level with the effect.
let place = { x: -0.45, y: 0.45 };
const side = 0.75;

const toLinear = Float32Array.from({ length: 256 }, (_, level) => (level / 255) ** 2.2);
const toLevel = Uint8Array.from({ length: 4096 }, (_, i) => 255 * (i / 4095) ** (1 / 2.2) + 0.5);
const encoded = (light) => toLevel[Math.min(4095, (light * 4095) | 0)];

/** The listener is called when the same frame should look different. */
export const onRelight = (listener) => listeners.push(listener);

function direction() {
  const reach = Math.hypot(place.x, place.y), angle = Math.min((reach / side) * (Math.PI / 2), Math.PI);
  const across = Math.sin(angle) / (reach || 1);
  return [place.x * across, place.y * across, Math.cos(angle)];
}

/**
 * Writes the picture of a frame whose pixels are premultiplied colour, and then each image of its pass.
 * @param {ImageData} target @param {Uint8Array} pixels
 */
export function paintPass(target, pixels, pass) {
  const { data } = target;
  const [color, first, second] = [0, 1, 2].map((i) => pixels.subarray(i * data.length, (i + 1) * data.length));
  const view = list.value.startsWith(pass) ? list.value : pass; // a pinned clip may have another
  if (view === "normal lit") lightByNormals(data, color, first);
  else if (view === "sixway lit") lightSixWays(data, first, second);
  else data.set(view === "sixway b" ? second : first);
  for (let i = 3; i < data.length; i += 4) data[i] = 255;
}

function lightByNormals(out, color, normals) {
  const [x, y, z] = direction();
  for (let i = 0; i < out.length; i += 4) {
    const facing = (x * (normals[i] - 127.5) + y * (normals[i + 1] - 127.5) + z * (normals[i + 2] - 127.5)) / 127.5;
    const light = ambient + 1.3 * Math.max(facing, 0);
    for (let c = 0; c < 3; c++) out[i + c] = encoded(toLinear[color[i + c]] * light);
  }
}

// a has right, top, back and coverage; b has left, bottom, front and emission.
function lightSixWays(out, a, b) {
  const [x, y, z] = direction();
  const across = x > 0 ? a : b, up = y > 0 ? a : b, deep = z < 0 ? a : b;
  for (let i = 0; i < out.length; i += 4) {
    const light = (x * x * across[i] + y * y * up[i + 1] + z * z * deep[i + 2]) / 255;
    for (let c = 0; c < 3; c++) out[i + c] = (encoded(light + (emissionColor[c] * b[i + 3]) / 255) * a[i + 3]) / 255;
  }
}

function moveLamp(x, y) {
  place = { x: clamp(x, -1, 1), y: clamp(y, -1, 1) };
  Object.assign(lamp.style, { left: `${50 + 50 * place.x}%`, top: `${50 - 50 * place.y}%` });
  lamp.classList.toggle("behind", direction()[2] < 0);
  for (const listener of listeners) listener();
}

export function showChoice() {
  const pass = tuning.pass ?? "";
  if (list.value.split(" ")[0] !== pass) list.selectedIndex = [...list.options].findIndex(({ value }) => value.startsWith(pass));
  lamp.hidden = !list.value.endsWith("lit");
  byId("backdrops").inert = byId("backdrop-color").inert = list.value !== "";
}

list.onchange = () => {
  const [pass] = list.value.split(" ");
  if (pass !== (tuning.pass ?? "")) tune({ pass });
  showChoice();
  moveLamp(place.x, place.y);
};
lamp.onpointerdown = ({ pointerId }) => lamp.setPointerCapture(pointerId);
lamp.onpointermove = ({ pointerId, clientX, clientY }) => {
  const { left, top, width, height } = lamp.parentNode.getBoundingClientRect();
  if (lamp.hasPointerCapture(pointerId)) moveLamp((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height);
};
lamp.onkeydown = (event) => {
  const [right, up] = arrowOf(event) ?? [];
  if (right === undefined) return;
  event.preventDefault();
  moveLamp(place.x + right / 10, place.y + up / 10);
};
onTune(showChoice);
moveLamp(place.x, place.y);
