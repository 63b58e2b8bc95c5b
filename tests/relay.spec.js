// Fuzzes the relay between the simulator and Python's sandboxes, on a clock of its own. A program
// may take its sandbox over, so a sandbox here says anything at all, or nothing.

import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import { dice, expect, test } from "./fixtures.js";

const SOURCE = readFileSync(new URL("../static/python/link.js", import.meta.url), "utf8");
const SEEDS = Number(process.env.BOTYARD_RELAY_SEEDS ?? 300);
const ROBOTS = 3;
/** Values that survive being posted, of which some cannot even be turned into text. */
const JUNK = [
  ...[undefined, null, true, 0, -1, NaN, 2n, "", "1", "\ud800", "x".repeat(9 << 20)],
  ...[[], new Array(2 ** 32 - 1), { toString: 0, valueOf: 0 }, new Map(), new Uint8Array(9)],
];

class Port {
  sent = [];
  isClosed = false;
  postMessage = (message) => this.sent.push(message);
  close = () => (this.isClosed = true);
  receive = (data) => this.isClosed || this.onmessage({ data });
}

/** The relay, with the far end of each of its ports and its timers in the test's hands. */
class Rig {
  timers = new Map();
  #port;
  #count = 0;

  constructor() {
    const self = {};
    runInNewContext(SOURCE, {
      self,
      performance: { now: () => this.#count },
      setTimeout: (ring) => this.timers.set(++this.#count, ring) && this.#count,
      clearTimeout: (timer) => this.timers.delete(timer),
      postMessage: (port) => (this.page = port),
      MessageChannel: function () {
        this.port1 = this.port2 = new Port();
      },
    });
    this.link = self.openPython(() => (this.isWoken = true));
    this.link.prepare(0, ROBOTS, "pass", true);
  }

  /** Grants the sandboxes that have been asked for, and gives the port of the latest. */
  lend() {
    for (const request of this.page.sent.splice(0).filter((it) => it.port)) {
      this.#port = request.port;
      this.page.receive({ loan: request.loan });
    }
    return this.#port;
  }

  runOutOfPatience() {
    const timers = [...this.timers.values()];
    this.timers.clear();
    timers.forEach((ring) => ring());
  }
}

function misbehave(rig, roll) {
  const [port, pick] = [rig.lend(), (list) => list[roll(list.length)]];
  const { robot, ticket } = pick([port.sent.at(-1), pick(port.sent)]) ?? {};
  const message = { robot, ticket, request: `{"line":${roll(99)},"calls":[]}` };
  if (roll(2)) message[pick(["robot", "ticket", "request", "isStuck"])] = pick(JUNK);
  port.receive(roll(8) ? message : pick(JUNK));
}

/** Gives what went wrong, if anything did, and notes which kinds of answer it met. */
function play(seed, kinds) {
  const [rig, roll] = [new Rig(), dice(seed)];
  const histories = Array.from({ length: ROBOTS }, () => []);
  for (let tick = 0; tick < 20; tick++) {
    // Now and then the run is rewound, and goes on differently.
    const number = roll(5) ? histories[0].length : roll(histories[0].length + 1);
    const ask = () => histories.map((_, robot) => rig.link.exchange(robot, number, `${tick}`));
    const mustWait = ask().includes(undefined);
    rig.isWoken = false;
    for (let left = roll(12); left > 0; left--) misbehave(rig, roll);
    rig.lend();
    rig.runOutOfPatience();

    const answers = ask();
    const isBounded = (answer) => typeof answer === "string" && answer.length <= 8 << 20;
    if (!answers.every(isBounded)) return `tick ${tick} has no proper answer`;
    answers.forEach((it) => kinds.add(/"calls":\[\]}|too long|^x|^$/.exec(it)?.[0]));
    if (mustWait && !rig.isWoken) return `the simulator slept through tick ${tick}`;
    histories.forEach((past, robot) => past.splice(number, Infinity, [`${tick}`, answers[robot]]));
    const isRemembered = (past, robot) =>
      past.every(([message, answer], at) => rig.link.exchange(robot, at, message) === answer);
    if (!histories.every(isRemembered)) return `an answer had changed by tick ${tick}`;
  }
}

test("whatever a sandbox says, each robot gets one answer in time, and keeps it", () => {
  const kinds = new Set();
  for (let seed = 1; seed <= SEEDS; seed++)
    expect(play(seed, kinds), `seed ${seed}`).toBeUndefined();
  // The program's own, the relay's on running out of patience, one cut short, and one of no text.
  expect([...kinds]).toEqual(expect.arrayContaining(['"calls":[]}', "too long", "x", ""]));
});
