// Follows the address, and gives the controls and the keys their work.

/** Reads #name=…&frame=…&view=aligned, or #3 for the third entry. Anything else is the overview. */
function route() {
  const hash = location.hash.slice(1), asked = new URLSearchParams(hash);
  const named = name => entries.find(entry => entry.name === name);
  const entry = entries[hash - 1] ?? named(asked.get("name")) ?? (listed.length === 1 && hash !== "all" ? listed[0] : null);
  chosen = named(entry?.renamed_to) ?? entry;
  document.body.classList.toggle("in-entry", Boolean(chosen));
  $("overview").hidden = Boolean(chosen);
  $("entry").hidden = !chosen;
  $("unknown").textContent = asked.has("name") && !chosen ? `This report has no entry called ${asked.get("name")}.` : "";
  markChosen();
  if (!chosen) return closeView();
  showEntry(chosen);
  const frame = asked.get("frame"), view = ["baked", "aligned"].find(name => name === asked.get("view") && chosen.aligned);
  openView(view ?? firstView(chosen), /^\d+$/.test(frame) ? Number(frame) : undefined);
}

/** Keeps the address a link to the frame on screen. It waits, as browsers limit how often that may change. */
function rememberPlace() {
  clearTimeout(rememberPlace.timer);
  const owner = reel, link = linkTo(chosen, { frame: reel.frames[shown].step, ...chosen.aligned && { view: wanted.name } });
  rememberPlace.timer = setTimeout(() => reel === owner && history.replaceState(null, "", link), 200);
}

function go(by) {
  const among = matching(), next = among[clamp(among.indexOf(chosen) + by, 0, among.length - 1)];
  if (next && next !== chosen) location.hash = linkTo(next);
}

function onKey(event) {
  const { target, key } = event;
  if (target === $("search") || event.ctrlKey || event.metaKey || event.altKey) return;
  // The wipe keeps its arrows, and a button that was reached by keyboard keeps its space.
  if ((target === $("wipe") && key.startsWith("Arrow")) || (key === " " && target.matches("button"))) return;
  const far = event.shiftKey ? 10 : 1, move = (right, down) => () => moveProbe(right * far, down * far);
  const anywhere = {
    j: () => go(1), k: () => go(-1), o: () => location.hash = "all", "/": () => $("search").focus(), escape: () => target.blur(),
  };
  const withFrames = { arrowleft: () => seek(shown - far), arrowright: () => seek(shown + far), f: flip, w: showWorst, " ": togglePlaying };
  const inPane = { arrowleft: move(-1, 0), arrowright: move(1, 0), arrowup: move(0, -1), arrowdown: move(0, 1) };
  const action = { ...anywhere, ...reel && withFrames, ...reel && panes.includes(target) && inPane }[key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
}

function start() {
  $("headline").textContent = $("headline").textContent.replace(/(\d) /g, "$1\u00a0");
  $("scale").style.background = `linear-gradient(90deg, ${heatStops.map(stop => `rgb(${stop})`)})`;
  for (const name of Object.keys(settings)) $(name).onclick = ({ target }) => target.value && adjust(name, target.value);
  $("framing").onclick = ({ target }) => target.value && (location.hash = linkTo(chosen, { view: target.value }));
  // What was clicked lets go of the keys, so that Space still plays and the arrows still step.
  addEventListener("click", ({ target, detail }) => detail > 0 && target.closest("button, .window")?.blur());
  for (const pane of panes) {
    pane.firstChild.onpointermove = pane.firstChild.onpointerdown = probePointer;
    pane.onscroll = () => followPane(pane);
  }
  $("play").onclick = togglePlaying;
  $("scrubber").oninput = () => seek(frameAt(+$("scrubber").value));
  $("plot").onpointerdown = $("plot").onpointermove = event => {
    if (event.buttons) seek(frameAt(reel.length * (event.offsetX - thumbRadius) / ($("plot").clientWidth - 2 * thumbRadius)));
  };
  $("wipe").oninput = paint;
  $("both").onclick = flip;
  addEventListener("keydown", onKey);
  addEventListener("resize", drawPlot);
  $("copy").onclick = copyApproval;
  addEventListener("hashchange", route);
  buildFilters();
  buildLists();
  route();
}
