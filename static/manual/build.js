// Makes the site's manual from the README and the docs: node static/manual/build.js FOLDER
//
// It fails on a link that leads nowhere.

import { Marked } from "marked";
import { cpSync, existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path/posix";

/** @typedef {{ id: string, page: string, heading: string, text: string }} Section */

const out = process.argv[2];
const read = (/** @type {string} */ file) => readFileSync(file, "utf8");
const listed = (/** @type {string} */ folder, /** @type {RegExp} */ pattern) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => pattern.test(name))
    .map((name) => `${folder}/${name}`);
const escaped = (/** @type {string} */ text) =>
  text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

const PAGES = ["README.md", "CHANGELOG.md", "CONTRIBUTING.md"]
  .concat(listed("docs", /\.md$/))
  .concat(listed("examples", /^[\w-]+\.(py|rhai)$/), listed("firmware", /^\w+\.(py|ts)$/));
/** The README's table of pages: a row for each thing that a reader may have come to do. */
const CONTENTS = [...read("README.md").matchAll(/^\| \*\*(.*?)\*\* \|(.*)/gm)];

/** @param {string} file */
function addressOf(file) {
  const name = file.replace(/^docs\/|\.md$/g, "").replace(/[/.]/g, "-");
  return `${name === "README" ? "index" : name.toLowerCase()}.html`;
}

/** As on GitHub, so that the same links work there. */
function slug(/** @type {string} */ heading) {
  const words = heading.toLowerCase().replace(/[^\p{L}\d _-]/gu, "");
  return words.replaceAll(" ", "-");
}

/** @param {string} html */
function plain(html) {
  const signs = { amp: "&", lt: "<", gt: ">", quot: '"', "#39": "'" };
  const text = html.replace(/<\/?(code|a|strong|em)\b[^>]*>/g, "").replace(/<[^>]*>/g, " ");
  const sign = (/** @type {string} */ all, /** @type {keyof typeof signs} */ name) =>
    signs[name] ?? all;
  return text
    .replace(/&(#?\w+);/g, sign)
    .replace(/\s+/g, " ")
    .trim();
}

/** @type {[Section[], string[]]} */
const [sections, links] = [[], []];

/** @param {string} file */
function render(file) {
  const within = (/** @type {string} */ href) => path.join(path.dirname(file), href);
  const marked = new Marked({
    renderer: {
      heading({ tokens, depth }) {
        const html = this.parser.parseInline(tokens);
        return `<h${depth} id="${slug(plain(html))}">${html}</h${depth}>`;
      },
      link({ href, tokens }) {
        const [words, [name, anchor]] = [this.parser.parseInline(tokens), href.split("#")];
        if (/^https?:/.test(href)) return `<a href="${escaped(href)}">${words}</a>`;
        const target = name ? within(name) : file;
        if (!existsSync(target)) throw new Error(`${file} links to ${target}, which is not there`);
        // The site has no source code.
        if (!PAGES.includes(target)) return words;
        const address = addressOf(target) + (anchor ? `#${anchor}` : "");
        if (anchor) links.push(address);
        return `<a href="${address}">${words}</a>`;
      },
      image: ({ href, text }) =>
        `<img src="${within(href).replace("docs/", "")}" alt="${escaped(text)}" loading="lazy">`,
    },
  });
  const markdown = file.endsWith(".md") ? read(file) : `# ${file}\n\n~~~\n${read(file)}~~~`;
  // What scrolls sideways must be in reach of the keyboard.
  return String(marked.parse(markdown))
    .replaceAll("<pre>", '<pre tabindex="0">')
    .replaceAll("<table>", '<table tabindex="0">')
    .replace(/<th( align="\w+")?><\/th>/g, "<td></td>");
}

/**
 * @param {string} file
 * @param {string} title
 * @param {string} body
 */
function layOut(file, title, body) {
  const entry = (/** @type {string[]} */ [, name, target]) =>
    `<li><a href="${addressOf(target)}"${target === file ? ' aria-current="page"' : ""}>${name}</a>`;
  const part = (/** @type {string[]} */ [, purpose, pages]) =>
    `<h2>${purpose}</h2><ul>${[...pages.matchAll(/\[(.*?)\]\((.*?)\)/g)].map(entry).join("")}</ul>`;
  return read("static/manual/page.html")
    .replace("{title}", () => escaped(title))
    .replace("{contents}", () => CONTENTS.map(part).join(""))
    .replace("{body}", () => body);
}

mkdirSync(out, { recursive: true });
cpSync("docs/images", `${out}/images`, { recursive: true });
for (const file of PAGES) {
  const [body, address] = [render(file), addressOf(file)];
  const parts = [...body.matchAll(/<h\d id="(.*?)">(.*?)<\/h\d>(.*?)(?=<h\d |$)/gs)];
  const page = plain(parts[0][2]);
  for (const [, id, heading, text] of parts) {
    sections.push({ id: `${address}#${id}`, page, heading: plain(heading), text: plain(text) });
  }
  writeFileSync(`${out}/${address}`, layOut(file, page, body));
}
const broken = links.filter((link) => !sections.some((section) => section.id === link));
if (broken.length > 0) throw new Error(`no heading is at ${broken.join(", ")}`);
writeFileSync(`${out}/sections.json`, JSON.stringify(sections));
