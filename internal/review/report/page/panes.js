// Draws the pictures side by side, as a wipe or as a flip, and keeps them panned alike.

const settings = { view: "side", background: "dark", zoom: "fit" };
const panes = [...document.querySelectorAll(".window")];
let flipped = false;

const firstPane = () => panes.find(pane => pane.offsetWidth > 0);
const scaleOf = pane => pane.firstChild.clientWidth / reel.width;

/** Returns the pixel in the middle of the panes. */
function place() {
  const pane = firstPane(), across = Math.min(pane.clientWidth, pane.firstChild.clientWidth);
  return [(pane.scrollLeft + across / 2) / scaleOf(pane), (pane.scrollTop + pane.clientHeight / 2) / scaleOf(pane)];
}

function middleOfDifference() {
  const [x, y, width, height] = reel.frames[shown].pixels ? reel.frames[shown].box : [0, 0, reel.width, reel.height];
  return [x + width / 2, y + height / 2];
}

function panTo(x, y) {
  for (const pane of panes) scrollPane(pane, x * scaleOf(pane) - pane.clientWidth / 2, y * scaleOf(pane) - pane.clientHeight / 2);
}

function scrollPane(pane, left, top) {
  pane.scrollTo(left, top);
  pane.placed = `${pane.scrollLeft} ${pane.scrollTop}`;
}

/** Brings the other panes along, unless it was this script that scrolled one. */
function followPane(pane) {
  if (pane.placed === `${pane.scrollLeft} ${pane.scrollTop}`) return;
  pane.placed = null;
  for (const other of panes) if (other !== pane) scrollPane(other, pane.scrollLeft, pane.scrollTop);
}

/** Changes one of the settings. The place is kept, but zooming in from the whole goes to the difference. */
function adjust(name, value) {
  const [x, y] = settings.zoom === "fit" ? middleOfDifference() : place();
  settings[name] = value;
  arrange();
  if (name === "background") return;
  if (settings.zoom !== "fit") $("wipe").value = x / reel.width; // or it might be out of sight
  panTo(x, y);
  paint();
}

// arrange shows the panes of the chosen view, at the chosen zoom.
function arrange() {
  for (const [name, value] of Object.entries(settings)) pressOne($(name), value);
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
  paint();
  drawPlot();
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
  const [x, y, width, height] = frame.box;
  $("ring").hidden = !frame.pixels || Math.max(width / reel.width, height / reel.height) > 0.1;
  Object.assign($("ring").style, {
    left: percent(x, reel.width), top: percent(y, reel.height), width: percent(width, reel.width), height: percent(height, reel.height),
  });
  $("moment").textContent = describe(frame);
  showProbe();
  $("viewer").dataset.step = frame.step;
}

function describe(frame) {
  const parts = reel.times.length > 1 ? [`${reel.times[frame.step].toFixed(3)} s`, `frame ${frame.step}`] : [];
  if (frame.pixels) parts.push(`${counted(frame.pixels, "pixel")} off by up to ${counted(frame.levels, "level")}`);
  else if (reel.isPair && !(frame.before && frame.after)) parts.push("one side has ended");
  else if (frame.heat) parts.push(frame.levels ? "within the tolerance" : "the same pixels");
  if (reel.distances[frame.step] > 0 && frame.step === reel.worst) parts.push("the worst frame");
  if (reel.frames.length < reel.times.length) parts.push(`${reel.frames.length} of the ${reel.times.length} frames can be shown here`);
  return parts.join("  ·  ");
}

function flip() {
  flipped = settings.view === "flip" ? !flipped : true;
  if (settings.view === "flip") paint();
  else adjust("view", "flip");
}
