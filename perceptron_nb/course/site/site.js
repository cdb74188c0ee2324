
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const headerHeight = () => document.querySelector("header").offsetHeight;

// ---- The language switch keeps the place: the cell, how far into it, each stepper's choice and step, and the open folds.

const partsOf = (cell) => all("h1, h2, h3, p, li, tr", cell).filter((part) => !part.closest(".pn-box"));
const twin = document.querySelector(".twin");
twin?.addEventListener("click", () => {
  const cell = all(".cell").find((cell) => cell.getBoundingClientRect().bottom > headerHeight() + 1);
  const box = cell?.getBoundingClientRect();
  const parts = cell ? partsOf(cell) : [];
  const part = parts.findIndex((part) => part.getBoundingClientRect().top > headerHeight() - 20);
  twin.search = new URLSearchParams({
    cell: scrollY && cell ? cell.id : "", // not as a fragment, to which the browser would scroll back
    part: [part, parts.length, Math.round(parts[part]?.getBoundingClientRect().top ?? 0)],
    into: box ? ((headerHeight() - box.top) / box.height).toFixed(4) : 0,
    steps: all(".pn-player").map((player) => player.querySelector(".pn-stage")?.dataset.step ?? ""),
    choices: all(".pn-player").map((player) => player.querySelector(".pn-stage")?.dataset.choice.replaceAll(",", ".") ?? ""),
    open: all("main details").flatMap((fold, i) => (fold.open ? [i] : [])),
  });
});

async function restore(stage, choice, step) {
  if (!step || stage.setup.quiz) return;
  const name = stage.setup.files?.[choice?.replaceAll(".", ",")];
  if (name) {
    const scene = { ...(await loadRecording(name)), choice: choice.replaceAll(".", ",") };
    stage.shelf.reels.set(scene.choice, new Reel(scene));
    choice.split(".").forEach((position, i) => stage.knobs.models[i].set(+position));
  }
  stage.goTo(+step);
}

// The players grow after the browser has scrolled, so go to the place once they have.
Promise.all([Promise.all(players), document.fonts.ready]).then(async ([stages]) => {
  if (performance.getEntriesByType("navigation")[0]?.type !== "navigate") return;
  const place = new URLSearchParams(location.search);
  const listed = (name) => place.get(name)?.split(",") ?? [];
  const folds = all("main details");
  for (const i of listed("open")) if (folds[i]) folds[i].open = true;
  await Promise.allSettled(stages.map((stage, i) => restore(stage, listed("choices")[i], listed("steps")[i])));
  if (location.hash) return document.getElementById(decodeURIComponent(location.hash.slice(1)))?.scrollIntoView();
  const target = document.getElementById(place.get("cell"));
  if (!target) return;
  // Twins usually have the same paragraphs and rows. If they do not, go by the share of the cell's height.
  const [part, count, top] = listed("part").map(Number);
  const same = partsOf(target).length === count && partsOf(target)[part];
  const box = target.getBoundingClientRect();
  if (same) scrollBy(0, same.getBoundingClientRect().top - top);
  else scrollBy(0, box.top + place.get("into") * box.height - headerHeight());
});

// ---- The contents: a menu on a narrow screen, and always in view on a wide one.

const contents = document.querySelector("header details");
const wide = matchMedia("(min-width: 1240px)");
wide.onchange = () => (contents.open = wide.matches);
wide.onchange();
if (wide.matches) contents.querySelector("[aria-current]").scrollIntoView({ block: "nearest" });
addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || !contents.open || wide.matches) return;
  contents.open = false;
  contents.querySelector("summary").focus();
});
addEventListener("click", ({ target }) => wide.matches || contents.contains(target) || (contents.open = false));

// ---- From a folder, a browser would show a notebook's raw text in place of downloading it.

for (const link of location.protocol === "file:" ? all(".download") : []) {
  link.onclick = (event) => {
    event.preventDefault();
    window.saveNotebook = (text) => download(decodeURIComponent(link.pathname.split("/").at(-1)), text);
    document.head.append(Object.assign(document.createElement("script"), { src: `${link.href}.js` }));
  };
}

// ---- What is too wide for the screen scrolls, and its edge says so.

function markEdges(element) {
  const hidden = element.scrollWidth - element.clientWidth;
  element.classList.toggle("more-right", hidden - element.scrollLeft > 4);
  element.classList.toggle("more-left", element.scrollLeft > 4);
  if (hidden > 4) element.tabIndex = 0;
}

const sizes = new ResizeObserver((entries) => entries.forEach(({ target }) => markEdges(target)));
for (const element of all(".wide")) sizes.observe(element);
Promise.all(players).then(() => all(".pn-main").forEach((element) => sizes.observe(element)));
addEventListener("scroll", ({ target }) => target.matches?.(".wide, .pn-main") && markEdges(target), true);

/** A formula in a sentence cannot break, so one that is longer than a line scrolls too. */
function freeLongFormulas() {
  const isLong = (formula) => formula.getBoundingClientRect().width > formula.closest("p, li, div").clientWidth;
  for (const formula of all(".formula:not(.wide, table *)").filter(isLong)) {
    formula.classList.add("wide");
    formula.tabIndex = 0;
    sizes.observe(formula);
  }
}
document.fonts.ready.then(freeLongFormulas);
for (const kind of ["resize", "toggle"]) addEventListener(kind, freeLongFormulas, true);

// ---- The glossary is searched as one types, or shown one lesson at a time.

const finder = document.querySelector(".finder");
if (finder) {
  const [words, lessons, status] = finder.children;
  const rows = all("main tbody tr");
  const plain = (text) => text.normalize("NFKC").toLowerCase();
  const lessonsOf = (row) => row.lastElementChild.textContent.match(/^[\d\sb,–]+$/)?.[0].match(/\d+b?/g) ?? [];
  const numbers = [...new Set(rows.flatMap(lessonsOf))].sort(new Intl.Collator("en", { numeric: true }).compare);
  for (const number of numbers) lessons.add(new Option(`${lessons.dataset.each} ${number}`, number));
  finder.oninput = () => {
    const wanted = plain(words.value).split(/\s+/);
    for (const row of rows) {
      const inLesson = !lessons.value || lessonsOf(row).includes(lessons.value);
      row.hidden = !inLesson || !wanted.every((word) => plain(row.textContent).includes(word));
    }
    for (const table of all("main table")) table.hidden = all("tbody tr", table).every((row) => row.hidden);
    status.textContent = rows.every((row) => row.hidden) ? status.dataset.none : "";
    if (scrollY > finder.nextElementSibling.offsetTop) scrollTo(0, 0);
  };
  finder.hidden = false;
}

// ---- Paper cannot unfold, so it gets the answers.

addEventListener("beforeprint", () => {
  const folded = all("main details:not([open])");
  for (const details of folded) details.open = true;
  addEventListener("afterprint", () => folded.forEach((details) => (details.open = false)), { once: true });
});
