// The suite natively and in Chromium, beside the bare loop, Enki and IR-SIM: scripts/bench peers

import { chromium } from "@playwright/test";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { botyard, root, serveSite } from "../fixtures.js";
import { TURNS, figure, median, medianRatio, row } from "./turns.js";

const SIZES = [10, 100, 1_000, 10_000, 100_000];
const { BARE_LOOP, ENKI, IRSIM_PYTHON, BOTYARD_TEST_DATA } = process.env;
const MAP = BOTYARD_TEST_DATA
  ? ["--map", `${BOTYARD_TEST_DATA}/maps/ros/mit_stata_basement/stata_basement.yaml`]
  : [];

const lastLine = (program, ...words) =>
  execFileSync(program, words.map(String), { encoding: "utf8" })
    .trim()
    .split("\n")
    .at(-1)
    .split(" ");

/** Each gives robot-steps a second, or nothing at a size at which one tick takes minutes. */
const PEERS = {
  "Bare loop": (robots) => BARE_LOOP && 1e6 * lastLine(BARE_LOOP, robots)[1],
  Enki: (robots) => ENKI && robots <= 10_000 && Number(lastLine(ENKI, robots, 1)[0]),
  "IR-SIM": (robots) =>
    IRSIM_PYTHON &&
    robots <= 1_000 &&
    Number(
      lastLine(IRSIM_PYTHON, path.join(root, "tests/bench/peers/irsim_wander.py"), robots, 1)[0],
    ),
};

const rates = {};
const keep = (who, name, rate) => rate && ((rates[name] ??= {})[who] ??= []).push(rate);
const natively = (...words) => JSON.parse(botyard("bench", ...words, "--json")).cases;

const { url, server } = await serveSite();
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
let cases;
for (let turn = 1; turn <= TURNS; turn++) {
  console.error(`Turn ${turn} of ${TURNS}`);
  for (const robots of SIZES) {
    keep("Botyard", robots, natively(`wander-${robots}`)[0].rate);
    Object.entries(PEERS).forEach(([peer, measure]) => keep(peer, robots, measure(robots)));
  }
  cases = natively(...MAP);
  cases.forEach(({ name, rate }) => keep("Native", name, rate));
  const page = await browser.newPage({ serviceWorkers: "block" });
  await page.goto(botyard("share", "hide-and-seek", ...MAP, "--base", `${url}?bench`));
  await page.getByText("Finished.").waitFor({ timeout: 600_000 });
  const rows = await page
    .locator("[data-case]")
    .evaluateAll((all) => all.map((row) => ({ ...row.dataset })));
  rows.forEach((row) => keep("Chromium", row.case, Number(row.rate)));
  await page.close();
}
await browser.close();
server.close();

const peers = Object.keys(PEERS);

console.log("Thousands of robot-steps a second, and in brackets Botyard's native rate over that\n");
row(["Robots", "Botyard", ...peers]);
console.log(`|${"--:|".repeat(2 + peers.length)}`);
for (const robots of SIZES) {
  const { Botyard, ...others } = rates[robots];
  const thousands = (turns) => figure(median(turns) / 1e3);
  const cell = (turns) =>
    turns ? `${thousands(turns)} (${figure(medianRatio(Botyard, turns))})` : "–";
  row([robots.toLocaleString("en"), thousands(Botyard), ...peers.map((it) => cell(others[it]))]);
}

console.log("\n| Case | In a second | Native | Chromium | Ratio |\n|---|---|--:|--:|--:|");
for (const { name, unit } of cases) {
  const { Native, Chromium } = rates[name];
  const medians = [Native, Chromium].map(median).map(figure);
  row([`\`${name}\``, unit, ...medians, medianRatio(Chromium, Native).toFixed(2)]);
}
