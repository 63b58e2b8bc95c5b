// Splits the built page and its opener into what the first screen runs, and the rest:
// node split/main.js FOLDER

import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { Program, hash } from "./program.js";
import { visit } from "./visit.js";

const folder = process.argv[2];
const inSite = (/** @type {string} */ name) => path.join(folder, name);

/**
 * @param {Program} program
 * @param {string} stem Of the new files.
 * @param {ReturnType<Program["split"]>} parts
 */
function replace(program, stem, { first, rest, glue }) {
  [program.wasm, program.script].forEach((name) => rmSync(inSite(name)));
  writeFileSync(inSite(`${stem}_bg.wasm`), first);
  writeFileSync(inSite(`${stem}.js`), glue);
  writeFileSync(inSite(rest.file), rest.bytes);
}

const scratch = mkdtempSync(path.join(tmpdir(), "botyard-"));
try {
  const [page, opener] = [/^page-\w+\.js$/, /^opener\.js$/].map((pattern) => {
    const script = readdirSync(folder).find((name) => pattern.test(name)) ?? "";
    return new Program(folder, path.basename(script, ".js"), scratch);
  });
  const profiles = await visit(folder, new Map([...page.watched(), ...opener.watched()]));
  replace(opener, opener.stem, opener.split(profiles.map((it) => it.worker)));

  // Trunk named the page by its content, which is now another.
  const parts = page.split(profiles.map((it) => it.page));
  const stem = `page-${hash(Buffer.concat([parts.first, Buffer.from(parts.glue)]))}`;
  replace(page, stem, parts);
  const html = readFileSync(inSite("index.html"), "utf8");
  writeFileSync(inSite("index.html"), html.replaceAll(page.stem, stem));
} finally {
  rmSync(scratch, { recursive: true });
}
