// The list at the side and the overview's cards, with the search and the filters that narrow both.

const groups = ["error", "changed", "renamed", "added", "removed", "equal"];
const listed = groups.flatMap(group => entries.filter(entry => !entry.renamed_to && statusOf(entry) === group));
let filter = "all";

const passes = (entry, name) => name === "all" || name === statusOf(entry) || (name === "warnings" && Boolean(entry.warnings));

function matching() {
  const words = $("search").value.toLowerCase().split(/\s+/);
  return listed.filter(entry => {
    const keys = (entry.keys ?? []).flatMap(key => [key.file, key.key]);
    const text = [entry.name, entry.renamed_from, entry.description, ...keys].join(" ").toLowerCase();
    return passes(entry, filter) && words.every(word => text.includes(word));
  });
}

function buildFilters() {
  for (const name of ["all", ...groups, "warnings"]) {
    const count = listed.filter(entry => passes(entry, name)).length;
    if (count > 0) $("filters").append(Object.assign(element("button", `${name} ${count}`), { value: name }));
  }
  $("filters").onclick = event => {
    filter = event.target.value ?? filter;
    buildLists();
  };
  $("search").oninput = buildLists;
  $("search").onkeydown = event => {
    const [first] = matching();
    if (event.key === "Enter" && first) location.hash = linkTo(first);
    if (event.key === "Enter" || event.key === "Escape") $("search").blur();
  };
}

function buildLists() {
  const shown = matching(), most = listed.reduce((most, entry) => Math.max(most, entry.visibility), 1e-9);
  pressOne($("filters"), filter);
  $("list").replaceChildren();
  $("cards").replaceChildren();
  shown.forEach((entry, i) => {
    if (i === 0 || statusOf(entry) !== statusOf(shown[i - 1])) $("list").append(element("h3", statusOf(entry)));
    $("list").append(listLink(entry, most));
    if (entry.status !== "equal" || entry.warnings || filter === "equal") $("cards").append(card(entry));
  });
  const plain = shown.length - $("cards").children.length;
  $("rest").textContent = shown.length === 0 ? "Nothing matches." : plain > 0 ? `${counted(plain, "comparison")} found no difference.` : "";
  markChosen();
}

function listLink(entry, most) {
  const link = Object.assign(element("a", "", statusOf(entry)), { href: linkTo(entry), title: entry.name, entry });
  const name = link.appendChild(element("span")), cut = entry.name.lastIndexOf("/") + 1; // a long path gives up its folder first
  name.append(element("span", entry.name.slice(0, cut), "folder"), element("span", entry.name.slice(cut)));
  if (entry.visibility > 0) {
    link.append(element("i"));
    link.style.setProperty("--share", `${Math.max(6, 100 * Math.sqrt(entry.visibility / most))}%`);
  }
  return link;
}

function card(entry) {
  const link = Object.assign(element("a", "", `card ${statusOf(entry)}`), { href: linkTo(entry) });
  const files = viewsOf(entry)[firstView(entry)].files, cover = element("div", "", "cover");
  if (files) cover.append(Object.assign(element("img"), { loading: "lazy", alt: "", src: files.thumbnail }));
  else cover.append(element("p", entry.error?.split("\n")[0] ?? "The same pixels"));
  const title = element("div", "", "title");
  title.append(element("strong", entry.name), element("span", statusOf(entry), "badge"));
  link.append(cover, title, element("small", entry.renamed_from ? `was ${entry.renamed_from}` : entry.findings?.[0] ?? entry.description));
  if (entry.warnings) link.append(element("small", counted(entry.warnings.length, "warning"), "warning"));
  return link;
}

function markChosen() {
  for (const link of $("list").querySelectorAll("a")) link.ariaCurrent = link.entry === chosen ? "true" : null;
  $("home").ariaCurrent = chosen ? null : "true";
  const current = $("list").querySelector("[aria-current]");
  if (current?.offsetParent) current.scrollIntoView({ block: "nearest" });
}
