// The work that people wait for, each beside a peer or an aim: scripts/bench

import { chromium } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { botyard } from "../fixtures.js";
import { openSlowly } from "./link.js";
import { TURNS, figure, median, medianRatio, row } from "./turns.js";

const { PEERS, BARE_LOOP, BOTYARD_TEST_DATA } = process.env;
const run = (program, ...words) => execFileSync(program, words, { encoding: "utf8" });

function takeTurn(_, turn) {
  console.error(`Turn ${turn + 1} of ${TURNS}`);
  const races = ["localisation", "paths", "swarm", "planning"];
  const results = JSON.parse(run(PEERS, `${BOTYARD_TEST_DATA}/maps`, ...races));
  const [{ rate, check }] = JSON.parse(botyard("bench", "wander-10", "--json")).cases;
  const peer = 1e6 * run(BARE_LOOP, "10").split(" ")[1];
  return {
    ...results,
    localisation: [results.localisation],
    wander: [{ botyard: rate, peer, check }],
  };
}

const turns = Array.from({ length: TURNS }, takeTurn);
const verdict = (aim, isReached) => `${aim}: ${isReached ? "reached" : "**missed**"}`;

function raceRows(name, { work, unit, beside, aim, isReached }) {
  turns[0][name].forEach((race, index) => {
    const [ours, theirs] = ["botyard", "peer"].map((side) =>
      turns.map((it) => it[name][index][side]),
    );
    const ratio = medianRatio(ours, theirs);
    row([
      work(race.case),
      `${figure(median(ours))} ${unit} a second`,
      `${figure(median(theirs))} by ${beside}`,
      ratio.toFixed(2),
      verdict(aim, isReached(ratio, median(ours))),
      race.check,
    ]);
  });
}

function planningRow(behaviour) {
  const floors = turns.map((it) => it.planning.filter((floor) => floor.behaviour === behaviour));
  const [small, large] = floors[0];
  const [short, long] = [0, 1].map((index) => floors.map((it) => it[index].seconds));
  const growth = medianRatio(long, short) / (large.area / small.area);
  const silence = median(floors.map((it) => it[1].longest_silence));
  row([
    `\`${behaviour}\` plans ${figure(large.area)} m²`,
    `${figure(median(long))} s`,
    `${figure(median(short))} s for ${figure(small.area)} m²`,
    growth.toFixed(2),
    verdict("the same time for each m², to within a tenth", growth <= 1.1),
    `plans made: ${large.plans}; progress comes at least every ${silence.toFixed(1)} s`,
  ]);
}

console.log("| Work | Botyard | Beside | Ratio | Aim | Check |\n|---|--:|--:|--:|---|---|");
raceRows("localisation", {
  work: (map) => `Localisation on ${map}, from lost`,
  unit: "updates",
  beside: "a plain loop",
  aim: "1,000, or 0.8",
  isReached: (ratio, rate) => rate >= 1000 || ratio >= 0.8,
});
const asFast = { aim: "1", isReached: (ratio) => ratio >= 1 };
raceRows("paths", {
  work: (map) => `Paths on ${map}`,
  unit: "paths",
  beside: "`polyanya`",
  ...asFast,
});
raceRows("swarm", { work: (crowd) => crowd, unit: "robot-steps", beside: "`dodgy_2d`", ...asFast });
raceRows("wander", {
  work: () => "Ten wandering robots",
  unit: "robot-steps",
  beside: "the bare loop",
  aim: "0.7",
  isReached: (ratio) => ratio >= 0.7,
});
["lanes", "explore"].forEach(planningRow);

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
for (const preset of ["hide-and-seek", "goal"]) {
  const { seconds, kilobytes } = await openSlowly(browser, preset);
  const cells = [`${seconds.toFixed(2)} s`, "", "", verdict("2 s", seconds <= 2)];
  row([`A link to \`${preset}\`, until robots move`, ...cells, `${figure(kilobytes)} KB`]);
}
await browser.close();
