"use strict";
// `entries` and `heatStops` come from page.go, and each entry's frames from a script that illustrate.go writes.
// Text from them goes in only through textContent.

const $ = id => document.getElementById(id);
const settings = { view: "side", background: "dark", zoom: "fit" };
const thumbRadius = 8; // the plot is inset by this, to line up with the scrubber

let chosen = -1;
let reel = null; // the chosen entry's timeline, with the frames that it can show
let shown = 0; // an index into reel.frames
let pictures = null; // decoded, of the frame on the canvases
let playing = null; // when time 0 was, in milliseconds
let flipped = false;

function element(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function buildList() {
  const most = Math.max(1e-9, ...entries.slice(0, 1000).map(e => e.worst?.distance ?? 0));
  entries.forEach((entry, i) => {
    if (entry.status !== entries[i - 1]?.status) $("list").append(element("h3", entry.status));
    const link = Object.assign(element("a", "", entry.status), { href: `#${i + 1}`, title: entry.name });
    link.append(element("span", entry.name));
    if (entry.worst) {
      link.append(element("i"));
      link.style.setProperty("--share", `${Math.max(6, 100 * Math.sqrt(entry.worst.distance / most))}%`);
    }
    $("list").append(link);
  });
}

function choose() {
  const index = Math.min(Math.max(parseInt(location.hash.slice(1)) || 1, 1), entries.length) - 1;
  if (index === chosen) return;
  const entry = entries[chosen = index];
  setPlaying(false);
  reel = pictures = null;
  $("list").querySelector("[aria-current]")?.removeAttribute("aria-current");
  $("list").querySelectorAll("a")[index].setAttribute("aria-current", "true");
  $("list").querySelector("[aria-current]").scrollIntoView({ block: "nearest" });
  $("name").textContent = entry.name;
  Object.assign($("status"), { textContent: entry.status, className: entry.status });
  $("description").textContent = entry.description ?? "";
  const findings = entry.findings ?? (entry.status === "equal" ? ["no pixel differs"] : []);
  $("findings").replaceChildren(...findings.map(text => element("li", text)));
  $("notes").replaceChildren(...(entry.notes ?? []).map(text => element("li", text[0].toUpperCase() + text.slice(1))));
  showError(entry.error);
  $("keys").hidden = !entry.keys;
  $("keys").tBodies[0].replaceChildren(...(entry.keys ?? []).map(key => {
    const row = element("tr");
    row.append(...[[key.file, key.key].filter(Boolean).join(": "), key.before, key.after].map(text => element("td", text)));
    return row;
  }));
  $("viewer").hidden = true;
  delete $("viewer").dataset.step;
  if (entry.files) loadFrames(entry.files);
}

function showError(text) {
  Object.assign($("error"), { hidden: !text, textContent: text ?? "" });
}

function loadFrames(files) {
  $("gif").href = files.gif;
  $("png").href = files.png;
  const script = Object.assign(element("script"), { src: files.frames });
  script.onload = () => script.remove();
  script.onerror = () => showError(`${files.frames} is missing. This page needs the folder “changes” beside it: unpack the whole report.`);
  document.body.append(script);
}

// An entry's script calls this.
function framesLoaded(name, frames, timeline) {
  if (name !== entries[chosen].files?.frames) return;
  frames.sort((a, b) => a.step - b.step);
  reel = { ...timeline, frames, hasBefore: Boolean(frames[0].before), hasAfter: Boolean(frames[0].after) };
  reel.isPair = reel.hasBefore && reel.hasAfter;
  for (const canvas of $("stage").querySelectorAll("canvas")) Object.assign(canvas, { width: reel.width, height: reel.height });
  $("stage").style.setProperty("--aspect", reel.width / reel.height);
  $("scrubber").max = reel.length;
  $("transport").hidden = reel.times.length < 2;
  $("png").textContent = reel.isPair ? "Worst frame" : "Still";
  $("probe").textContent = "";
  $("viewer").hidden = false;
  showWorst();
  arrange();
}

function showWorst() {
  setPlaying(false);
  show(reel.frames.findIndex(frame => frame.step === reel.worst));
}

// arrange shows the panes of the chosen view, at the chosen zoom.
function arrange() {
  for (const [name, value] of Object.entries(settings)) {
    for (const button of $(name).children) button.setAttribute("aria-pressed", button.value === value);
  }
  if (!reel) return;
  const apart = settings.view === "side" || !reel.isPair;
  $("pane-before").hidden = !apart || !reel.hasBefore;
  $("pane-after").hidden = !apart || !reel.hasAfter;
  $("pane-both").hidden = apart;
  $("pane-heat").hidden = $("view").hidden = !reel.isPair;
  $("wipe").hidden = $("divider").hidden = settings.view !== "wipe";
  const fits = settings.zoom === "fit";
  $("stage").classList.toggle("zoomed", !fits);
  $("stage").style.setProperty("--width", fits ? "100%" : `${reel.width * settings.zoom}px`);
  const across = $("stage").querySelector("figure:not([hidden]) canvas").clientWidth;
  $("stage").classList.toggle("crisp", across >= 2 * reel.width);
  const [x, y, width, height] = reel.frames[shown].pixels ? reel.frames[shown].box : [0, 0, reel.width, reel.height];
  if (!fits) $("wipe").value = (x + width / 2) / reel.width; // or it might be out of sight
  for (const pane of document.querySelectorAll(".window")) {
    pane.scrollTo((x + width / 2) * across / reel.width - pane.clientWidth / 2, (y + height / 2) * across / reel.width - pane.clientHeight / 2);
  }
  paint();
  drawPlot();
}

async function decode(base64) {
  if (!base64) return null;
  const image = Object.assign(new Image(), { src: `data:image/png;base64,${base64}` });
  await image.decode();
  return image;
}

// show waits for all three pictures, so that the panes are always in step.
async function show(index) {
  const owner = reel, frame = reel.frames[shown = Math.min(Math.max(index, 0), reel.frames.length - 1)];
  $("scrubber").value = reel.times[frame.step];
  drawPlot();
  const ticket = owner.asked = (owner.asked ?? 0) + 1;
  const [before, after, heat] = await (frame.decoded ??= Promise.all([frame.before, frame.after, frame.heat].map(decode)));
  if (reel !== owner || ticket < pictures?.ticket) return;
  pictures = { before, after, heat, frame, ticket };
  paint();
}

function backdrop(pen) {
  if (settings.background !== "checked") return settings.background === "dark" ? "#000" : "#fff";
  const side = Math.max(1, Math.round(Math.max(reel.width, reel.height) / 24));
  const tile = Object.assign(element("canvas"), { width: 2 * side, height: 2 * side }).getContext("2d");
  tile.fillStyle = "#999";
  tile.fillRect(0, 0, 2 * side, 2 * side);
  tile.fillStyle = "#666";
  tile.fillRect(0, 0, side, side);
  tile.fillRect(side, side, side, side);
  return pen.createPattern(tile.canvas, "repeat");
}

// compose draws colour + background × (1 − coverage), from a picture with colour on the left and coverage on the right.
function compose(canvas, picture) {
  const pen = canvas.getContext("2d"), { width, height } = reel;
  const fill = (operation, style) => {
    Object.assign(pen, { globalCompositeOperation: operation, fillStyle: style });
    pen.fillRect(0, 0, width, height);
  };
  fill("source-over", "#000");
  if (picture) pen.drawImage(picture, -width, 0);
  fill("difference", "#fff");
  fill("multiply", backdrop(pen));
  pen.globalCompositeOperation = "lighter";
  if (picture) pen.drawImage(picture, 0, 0);
}

function paint() {
  if (!pictures) return;
  const { frame } = pictures, label = side => (side === "before" ? "Before" : "After") + (pictures[side] ? "" : " has ended");
  for (const side of ["before", "after"]) {
    compose($(side), pictures[side]);
    $(`pane-${side}`).firstChild.textContent = label(side);
  }
  const wiping = settings.view === "wipe", both = $("both").getContext("2d");
  const split = Math.round(reel.width * (wiping ? $("wipe").value : flipped ? 0 : 1));
  both.drawImage($("after"), 0, 0);
  if (split > 0) both.drawImage($("before"), 0, 0, split, reel.height, 0, 0, split, reel.height);
  $("divider").style.left = `${100 * split / reel.width}%`;
  $("pane-both").firstChild.replaceChildren(...wiping
    ? [element("span", `${label("before")}  |  ${label("after")}`), element("span", "drag to wipe", "legend")]
    : [element("span", label(flipped ? "after" : "before")), element("span", "click to flip", "legend")]);

  const heat = $("heat").getContext("2d");
  heat.clearRect(0, 0, reel.width, reel.height);
  if (pictures.heat) heat.drawImage(pictures.heat, 0, 0);
  const [x, y, width, height] = frame.box, percent = (part, whole) => `${100 * part / whole}%`;
  $("ring").hidden = !frame.pixels || Math.max(width / reel.width, height / reel.height) > 0.1;
  Object.assign($("ring").style, { left: percent(x, reel.width), top: percent(y, reel.height), width: percent(width, reel.width), height: percent(height, reel.height) });
  $("moment").textContent = describe(frame);
  $("viewer").dataset.step = frame.step;
}

function describe(frame) {
  const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
  const parts = reel.times.length > 1 ? [`${reel.times[frame.step].toFixed(3)} s`, `frame ${frame.step}`] : [];
  if (parts.length === 0) return "Point at a pixel to read its colour and coverage";
  if (frame.pixels) parts.push(`${counted(frame.pixels, "pixel")} off by up to ${counted(frame.levels, "level")}`);
  else if (frame.heat) parts.push(frame.levels ? "within the tolerance" : "the same pixels");
  if (frame.pixels && frame.step === reel.worst) parts.push("the worst frame");
  if (reel.frames.length < reel.times.length) parts.push(`${reel.frames.length} of the ${reel.times.length} frames can be shown here`);
  return parts.join("  ·  ");
}

// probe tells the stored values of the pixel under the pointer.
function probe(event) {
  if (!pictures) return;
  const box = event.currentTarget.getBoundingClientRect(), within = (share, size) => Math.min(Math.max(Math.floor(share * size), 0), size - 1);
  const x = within((event.clientX - box.left) / box.width, reel.width), y = within((event.clientY - box.top) / box.height, reel.height);
  const pen = Object.assign(element("canvas"), { width: 2, height: 1 }).getContext("2d", { willReadFrequently: true });
  const values = [pictures.before, pictures.after].filter(Boolean).map(picture => {
    for (const half of [0, 1]) pen.drawImage(picture, x + half * reel.width, y, 1, 1, half, 0, 1, 1);
    const [r, g, b, , coverage] = pen.getImageData(0, 0, 2, 1).data;
    return `${r} ${g} ${b} / ${coverage}`;
  });
  $("probe").textContent = `(${x}, ${y})  ${values.join("  →  ")}`;
}

function drawPlot() {
  const canvas = $("plot"), width = canvas.clientWidth, height = canvas.clientHeight;
  if (!reel || !width) return;
  const pen = Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio }).getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  const color = name => getComputedStyle(canvas).getPropertyValue(name);
  const at = time => thumbRadius + (width - 2 * thumbRadius) * time / reel.length, top = 20, floor = height - 1;
  const most = reel.distances.reduce((a, b) => Math.max(a, b), 0), now = reel.frames[shown].step;
  const bar = (step, style) => {
    const left = at(reel.times[step]), room = at(reel.times[step + 1] ?? reel.length) - left, distance = reel.distances[step];
    const tall = distance < 0 ? floor - top : distance > 0 ? Math.max(3, (floor - top) * distance / most) : 0;
    pen.fillStyle = style;
    pen.fillRect(left, floor - tall, room > 4 ? room - 1 : Math.max(room, 1), tall);
  };
  reel.distances.forEach((distance, step) => bar(step, distance < 0 ? color("--raised") : "#a8763a"));
  if (reel.distances[reel.worst] > 0) bar(reel.worst, color("--changed"));
  pen.fillStyle = color("--line");
  pen.fillRect(thumbRadius, floor, width - 2 * thumbRadius, 1);
  pen.fillStyle = color("--accent");
  pen.fillRect(at(reel.times[now]) - 1, top - 2, 2, height);
  Object.assign(pen, { font: "11px system-ui, sans-serif", fillStyle: color("--quiet") });
  const peak = most > 0 ? `peak ${most.toPrecision(2)}` : "none";
  if (reel.isPair) pen.fillText(`Difference over time (mean OKLab distance): ${peak}`, thumbRadius, 11);
  pen.textAlign = "right";
  pen.fillText(`${reel.isPair && reel.distances.at(-1) < 0 ? "grey: one side has ended  ·  " : ""}${+reel.length.toFixed(3)} s`, width - thumbRadius, 11);
}

const frameAt = time => reel.frames.findLastIndex(frame => reel.times[frame.step] <= time + 1e-6);

function seek(index) {
  setPlaying(false);
  show(index);
}

function setPlaying(on) {
  const clock = playing = on && reel.times.length > 1 ? { origin: performance.now() - 1000 * reel.times[reel.frames[shown].step] } : null;
  $("play").textContent = playing ? "Pause" : "Play";
  const tick = () => {
    if (!clock || playing !== clock) return;
    const index = frameAt((performance.now() - clock.origin) / 1000 % reel.length);
    if (index !== shown) show(index);
    requestAnimationFrame(tick);
  };
  tick();
}

function flip() {
  flipped = settings.view === "flip" ? !flipped : true;
  if (settings.view === "flip") return paint();
  settings.view = "flip";
  arrange();
}

function onKey(event) {
  const step = by => () => reel && seek(shown + by), go = by => () => location.hash = Math.min(Math.max(chosen + 1 + by, 1), entries.length);
  const action = {
    j: go(1), k: go(-1), arrowleft: step(-1), arrowright: step(1), f: flip,
    w: () => reel && showWorst(), " ": () => reel && setPlaying(!playing),
  }[event.key.toLowerCase()];
  // The wipe keeps its arrows, and a button that was reached by keyboard keeps its space.
  const isTaken = (event.target === $("wipe") && event.key.startsWith("Arrow")) || (event.key === " " && event.target.matches("button"));
  if (!action || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
}

function start() {
  buildList();
  $("headline").textContent = $("headline").textContent.replace(/(\d) /g, "$1\u00a0");
  $("scale").style.background = `linear-gradient(90deg, ${heatStops.map(stop => `rgb(${stop})`)})`;
  for (const name of Object.keys(settings)) {
    $(name).onclick = event => {
      settings[name] = event.target.value ?? settings[name];
      arrange();
    };
  }
  for (const button of document.querySelectorAll("button")) button.onpointerup = () => button.blur();
  const panes = document.querySelectorAll(".window");
  for (const pane of panes) {
    pane.firstChild.onpointermove = probe;
    pane.onscroll = () => pane.matches(":hover") && panes.forEach(other => other !== pane && other.scrollTo(pane.scrollLeft, pane.scrollTop));
  }
  $("play").onclick = () => setPlaying(!playing);
  $("scrubber").oninput = () => seek(frameAt(+$("scrubber").value));
  $("plot").onpointerdown = $("plot").onpointermove = event => {
    if (event.buttons) seek(frameAt(reel.length * (event.offsetX - thumbRadius) / ($("plot").clientWidth - 2 * thumbRadius)));
  };
  $("wipe").oninput = paint;
  $("both").onclick = flip;
  addEventListener("keydown", onKey);
  addEventListener("resize", drawPlot);
  addEventListener("hashchange", choose);
  arrange();
  choose();
}

if (entries.length > 0) start();
