// Gathers the sets of lessons into the one file that the page reads: node lessons/build.js FILE

import { readFileSync, writeFileSync } from "node:fs";

/** @typedef {{ folder: string, title: string, summary: string, lessons: string[] }} Ladder */

const read = (/** @type {string} */ name) => readFileSync(new URL(name, import.meta.url), "utf8");

/**
 * Its JSON, with the starter that lies beside it put in.
 * @param {string} stem
 */
function lesson(stem) {
  const scenario = JSON.parse(read(`${stem}.json`));
  scenario.robots[scenario.challenge.group].behaviour = "entry.py";
  return JSON.stringify({ ...scenario, scripts: { "entry.py": { source: read(`${stem}.py`) } } });
}

/** @type {Ladder[]} */
const ladders = JSON.parse(read("sets.json"));
const sets = ladders.map(({ folder, title, summary, lessons }) => {
  return { format: 1, title, summary, lessons: lessons.map((name) => lesson(`${folder}/${name}`)) };
});
writeFileSync(process.argv[2], JSON.stringify(sets));
