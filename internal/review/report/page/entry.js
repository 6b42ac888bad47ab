// What is said of one comparison: its findings, warnings, keys and textures.

/**
 * An entry as report.json has it, with what page.go adds. The view that it is itself shows it as it bakes.
 * @typedef {{worst?: {seconds: number, distance: number}, files?: {gif: string, png: string, frames: string, thumbnail: string}}} View
 * @typedef {View & {name: string, status: string, description?: string, error?: string, findings: ?string[], notes?: string[],
 *   warnings?: {name: string, message: string}[], keys?: {file?: string, key?: string, before?: string, after?: string}[],
 *   textures: ?{file: string, before: ?string, after: ?string}[], pixels?: object, aligned?: View, visibility: number,
 *   renamed_from?: string, renamed_to?: string, approve?: string}} Entry
 */

/** @type {?Entry} null for the overview */
let chosen = null;

const viewsOf = entry => ({ baked: entry, aligned: entry.aligned });

/** An entry opens as it bakes, unless only the other view shows the change. */
const firstView = entry => entry.aligned?.worst && !entry.worst ? "aligned" : "baked";

function showEntry(entry) {
  const items = texts => texts.map(text => element("li", text));
  $("name").textContent = entry.renamed_from ? `${entry.renamed_from} → ${entry.name}` : entry.name;
  Object.assign($("status"), { textContent: statusOf(entry), className: `badge ${statusOf(entry)}` });
  $("description").textContent = entry.description ?? "";
  $("findings").replaceChildren(...items(entry.findings ?? (entry.status === "equal" || entry.pixels ? ["no pixel differs"] : [])));
  $("warnings").replaceChildren(...items((entry.warnings ?? []).map(({ name, message }) => `${message} [${name}]`)));
  $("notes").replaceChildren(...items((entry.notes ?? []).map(text => text[0].toUpperCase() + text.slice(1))));
  showError(entry.error);
  $("changes").hidden = !entry.keys;
  $("keys").tBodies[0].replaceChildren(...(entry.keys ?? []).map(keyRow));
  $("approval").hidden = !entry.approve;
  $("approve").textContent = entry.approve ?? "";
  $("copy").textContent = "Copy";
}

function showError(text) {
  Object.assign($("error"), { hidden: !text, textContent: text ?? "" });
}

function keyRow(key) {
  const row = element("tr"), texture = !key.key && chosen.textures?.find(({ file }) => file === key.file);
  row.append(element("td", [key.file, key.key].filter(Boolean).join(": ")));
  for (const side of ["before", "after"]) {
    const cell = row.appendChild(element("td", key[side]));
    if (!texture?.[side]) continue;
    const src = `data:image/png;base64,${texture[side]}`;
    cell.replaceChildren(Object.assign(element("img"), { src, alt: `${key.file}, ${side}`, title: key[side] }));
  }
  return row;
}

async function copyApproval() {
  getSelection().selectAllChildren($("approve"));
  await navigator.clipboard?.writeText($("approve").textContent);
  if (navigator.clipboard) $("copy").textContent = "Copied";
}
