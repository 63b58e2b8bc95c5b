// What refusing hostile input costs, and how a job's cost grows: scripts/bench limits

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { constants, crc32, deflateRawSync } from "node:zlib";
import { binary } from "../fixtures.js";
import { row } from "./turns.js";

const folder = mkdtempSync(path.join(tmpdir(), "botyard-"));

function file(name, contents) {
  writeFileSync(path.join(folder, name), contents);
  return name;
}

/** Seconds and megabytes, by GNU time. */
function cost(line, status) {
  const began = performance.now();
  const words = ["-f", "%M", "-o", "peak", binary, ...line.split(" ")];
  const run = spawnSync("time", words, { cwd: folder, encoding: "utf8", maxBuffer: 1 << 28 });
  if (run.status !== status) throw new Error(`${line} gave ${run.status}: ${run.stderr}`);
  const kilobytes = readFileSync(path.join(folder, "peak"), "utf8").trim().split("\n").at(-1);
  return [(performance.now() - began) / 1000, (1024 * kilobytes) / 1e6];
}

function bomb() {
  const block = deflateRawSync(Buffer.alloc(1 << 24, " "), { finishFlush: constants.Z_FULL_FLUSH });
  const body = `v1.e1.${Buffer.concat(Array(256).fill(block)).toString("base64url")}`;
  return `#${body}.${crc32(body).toString(16).padStart(8, "0")}`;
}

function pngHeader(side) {
  const chunk = Buffer.from("IHDR\0\0\0\0\0\0\0\0\x10\x06\0\0\0", "latin1");
  [4, 8].forEach((at) => chunk.writeUInt32BE(side, at));
  const sum = Buffer.alloc(4);
  sum.writeUInt32BE(crc32(chunk));
  const text = (bytes) => Buffer.from(bytes, "latin1");
  return Buffer.concat([text("\x89PNG\r\n\x1a\n\0\0\0\r"), chunk, sum, text("\0\0\0\x01IDAT")]);
}

/** A square of rooms, each 5 m across and with a door to the next. */
function building(side) {
  const isWall = (along, across) => along % 20 === 0 && Math.abs((across % 20) - 10) > 2;
  const line = (_, y) =>
    Array.from({ length: side }, (_, x) => (isWall(x, y) || isWall(y, x) ? "@" : ".")).join("");
  const rows = Array.from({ length: side }, line).join("\n");
  const name = file(`${side}.map`, `type octile\nheight ${side}\nwidth ${side}\nmap\n${rows}\n`);
  return `${name} --resolution 0.25`;
}

truncateSync(path.join(folder, file("vast.pgm", "P5 ")), 2 ** 32);
const aliases = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`);
const keys = Array.from({ length: 1000 }, (_, n) => `"K${n}":"${"x".repeat(55)}"`);
const HOSTILE = {
  "A link that inflates to 4 GiB": `run ${file("bomb.txt", bomb())}`,
  "A PNG that claims a million pixels a side": `map ${file("huge.png", pngHeader(1e6))}`,
  "A PNG that claims the largest size, and is empty": `map ${file("void.png", pngHeader(8192))}`,
  "A map file of 4 GiB": "map vast.pgm",
  "A map that never ends": "map /dev/zero",
  "JSON nested 500,000 deep": `run ${file("deep.json", "[".repeat(5e5))}`,
  "JSON of the most objects allowed": `run ${file("wide.json", `[${'{"a":0},'.repeat(142e3)}0]`)}`,
  "JSON of the most keys allowed": `run ${file("keys.json", `[${Array(498).fill(`{${keys.join()}}`)}]`)}`,
  "YAML nested 500,000 deep": `map ${file("deep.yaml", `image: ${"[".repeat(5e5)}`)}`,
  "YAML whose aliases double 30 times": `map ${file("a.yaml", `a0: &a0 x\n${aliases.join("\n")}`)}`,
  "An SVG of 100,000 shapes that each cover the page": `map ${file("many.svg", `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">${'<path d="M0 0H9V9H0Z"/>'.repeat(1e5)}</svg>`)}`,
  "A laser log of 4 GiB": "slam vast.pgm",
  "A scan that claims a billion rays": `slam ${file("rays.clf", "FLASER 1000000000 1 1 1\n")}`,
  "A bag whose first record claims 8 EiB": `slam ${file("long.mcap", Buffer.from(`\x89MCAP0\r\n\x01${"\xff".repeat(7)}\x7f`, "latin1"))}`,
  "A billion robots": "run wander --set robots.bots.count=1000000000",
  "A billion particles": "run localise --set robots.robot.sensors.localiser.particles=1000000000",
  "A tick of a nanosecond": "run wander --set tick=1e-9",
  "A radius of NaN": "run wander --set robots.bots.body.radius=NaN",
};
console.log("| Refused | Seconds | MB |\n|---|--:|--:|");
for (const [what, line] of Object.entries(HOSTILE)) {
  const [seconds, megabytes] = cost(line, 2);
  row([what, seconds.toFixed(2), megabytes.toFixed(0)]);
}

const JOBS = {
  "10,000 wanderers": (times) => `run wander --time 30 --set robots.bots.count=${1e4 * times}`,
  "1,000 s of wandering, traced": (times) => `run wander --time ${1e3 * times} --trace t.csv`,
  "5,000 particles": (times) =>
    `run localise --time 30 --set robots.robot.sensors.localiser.particles=${5e3 * times}`,
  "Reading a map of 640,000 cells": (times) => `map ${building(Math.round(800 * times ** 0.5))}`,
  "Cleaning 400 m² of rooms": (times) =>
    `run coverage --map ${building(Math.round(80 * times ** 0.5))}`,
  "Comparing over 50 seeds": (times) => `compare hide-and-seek --jobs 1 --seeds 1..${50 * times}`,
};
console.log("\n| Job | Seconds | At ten times | MB | At ten times |\n|---|--:|--:|--:|--:|");
for (const [what, line] of Object.entries(JOBS)) {
  const costs = [1, 10].map((times) => cost(line(times), 0));
  row([what, ...costs.map((it) => it[0].toFixed(2)), ...costs.map((it) => it[1].toFixed(0))]);
}

const data = process.env.BOTYARD_TEST_DATA;
if (data) {
  file("photo.jpg", readFileSync(path.join(data, "plans", "sketch.jpg")));
  console.log("\n| A 9-megapixel photograph of a sketch | Seconds | MB |\n|---|--:|--:|");
  const ways = { "With its scale given": " --resolution 0.0032", "With its scale guessed": "" };
  for (const [what, options] of Object.entries(ways)) {
    const [seconds, megabytes] = cost(`map photo.jpg${options}`, 0);
    row([what, seconds.toFixed(2), megabytes.toFixed(0)]);
  }
} else {
  console.log("\nSkipped the photograph: BOTYARD_TEST_DATA is not set");
}
rmSync(folder, { recursive: true });
