// Searches the manual, as the reader types.

import MiniSearch from "minisearch";

/** @typedef {{ id: string, page: string, heading: string, text: string }} Section */

const MOST_RESULTS = 20;
const EXCERPT_LETTERS = 220;

const find = (/** @type {string} */ selector) =>
  /** @type {HTMLElement} */ (document.querySelector(selector));
const box = /** @type {HTMLInputElement} */ (find("input"));
const [results, article] = [find("main > section"), find("article")];

/** @type {Promise<{ sections: Section[], index: MiniSearch }> | undefined} */
let loading;

async function load() {
  /** @type {Section[]} */
  const sections = await (await fetch("sections.json")).json();
  const index = new MiniSearch({
    fields: ["page", "heading", "text"],
    searchOptions: {
      boost: { heading: 4, page: 2 },
      prefix: true,
      fuzzy: 0.15,
      combineWith: "AND",
    },
  });
  index.addAll(sections.map((section, id) => ({ ...section, id })));
  return { sections, index };
}

/**
 * @param {Section} section
 * @param {string[]} words
 */
function entry({ id, page, heading, text }, words) {
  const item = document.createElement("li");
  const title = page === heading ? page : `${page}: ${heading}`;
  const link = Object.assign(document.createElement("a"), { href: id, textContent: title });
  const first = Math.max(0, text.toLowerCase().indexOf(words[0]) - EXCERPT_LETTERS / 4);
  const start = first && text.indexOf(" ", first) + 1;
  const excerpt = document.createElement("p");
  excerpt.append(start > 0 ? "…" : "");
  for (const piece of text.slice(start, start + EXCERPT_LETTERS).split(/(\p{L}+)/u)) {
    const mark = Object.assign(document.createElement("mark"), { textContent: piece });
    excerpt.append(words.includes(piece.toLowerCase()) ? mark : piece);
  }
  excerpt.append(start + EXCERPT_LETTERS < text.length ? "…" : "");
  item.append(link, excerpt);
  return item;
}

async function search() {
  const status = find("[role=status]");
  [results.hidden, article.hidden] = [!box.value.trim(), Boolean(box.value.trim())];
  try {
    const { sections, index } = await (loading ??= load());
    const found = index.search(box.value).slice(0, MOST_RESULTS);
    find("main ol").replaceChildren(...found.map((it) => entry(sections[it.id], it.terms)));
    status.textContent = found.length > 0 ? "" : "No page has all those words. Try fewer.";
  } catch {
    loading = undefined;
    status.textContent = "The index could not be fetched.";
  }
}

box.addEventListener("input", search);
find("form").addEventListener("submit", (event) => {
  event.preventDefault();
  results.querySelector("a")?.click();
});
// A result may be on this very page.
results.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLAnchorElement) [results.hidden, article.hidden] = [true, false];
});
