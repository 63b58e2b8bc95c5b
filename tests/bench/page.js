// How the page draws, answers and scales, and what memory a run takes: scripts/bench page

import { chromium } from "@playwright/test";
import { execFileSync, spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Yard, botyard, binary, expect, serveSite } from "../fixtures.js";
import { TURNS, medianRatio } from "./turns.js";

const COMPARISON = [
  "hide-and-seek",
  "--vary",
  "robots.seeker.behaviour=rmcl,belief",
  "--seeds",
  "1..200",
];

const { url, server } = await serveSite();
const launch = () => chromium.launch({ executablePath: process.env.CHROMIUM });
const browser = await launch();
const report = (what, value) => console.log(`| ${what} | ${value} |`);

/** A new process is held to the same cores as its parent. */
async function launchOnOneCore() {
  const affinity = (...cores) => `${execFileSync("taskset", ["-pc", ...cores, `${process.pid}`])}`;
  const all = affinity().split(": ")[1].trim();
  affinity(`${parseInt(all)}`);
  return launch().finally(() => affinity(all));
}

async function withYard(use, host = browser) {
  const page = await host.newPage({
    viewport: { width: 1366, height: 768 },
    serviceWorkers: "block",
  });
  return use(new Yard(page), page).finally(() => page.close());
}

async function crowd(yard, page) {
  await yard.open(botyard("share", "wander", "--set", "robots.bots.count=10000", "--base", url));
  await yard.field("Playback speed").selectOption("1×");
  await sleep(2000);
  const tools = await page.context().newCDPSession(page);
  await tools.send("Performance.enable");
  const busy = async () =>
    (await tools.send("Performance.getMetrics")).metrics.find((it) => it.name === "TaskDuration")
      .value;
  const [before, began] = [await busy(), parseFloat(await yard.time.textContent())];
  const { paintings, longTasks } = await page.evaluate(async () => {
    const counts = { paintings: 0, longTasks: 0 };
    new PerformanceObserver((list) => (counts.longTasks += list.getEntries().length)).observe({
      type: "longtask",
    });
    // Each painting of a crowd puts one image, so this counts real frames and not refreshes.
    const { putImageData } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.putImageData = function (...given) {
      counts.paintings++;
      putImageData.apply(this, given);
    };
    await new Promise((later) => setTimeout(later, 10_000));
    return counts;
  });
  const [work, played] = [
    (await busy()) - before,
    parseFloat(await yard.time.textContent()) - began,
  ];
  report(
    "10,000 robots at 1x",
    `${(paintings / 10).toFixed(1)} frames a second, ${((1000 * work) / paintings).toFixed(1)} ms of main-thread work each, ` +
      `${longTasks} long tasks, ${played.toFixed(1)} s played in 10`,
  );
}

/** From the press of a real click to the start of its handling. */
async function slowestClick(yard, page, preset) {
  await yard.open(botyard("share", preset, "--base", url));
  await page.evaluate(() => {
    window.delays = [];
    addEventListener(
      "pointerdown",
      (event) => window.delays.push(performance.now() - event.timeStamp),
      true,
    );
  });
  await yard.field("Playback speed").selectOption("Max");
  const { x, y } = await yard.button("Reset").boundingBox();
  for (let click = 0; click < 15; click++) {
    await sleep(170);
    await page.mouse.click(x + 10, y + 10);
  }
  return page.evaluate(() => Math.max(...window.delays));
}

async function compareInPage(yard, page, cores) {
  await page.addInitScript(
    (value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }),
    cores,
  );
  await yard.open(botyard("share", "hide-and-seek", "--at", "0", "--base", url));
  await yard.tab("Compare");
  await yard.field("Seeds").fill("200");
  return timed(async () => {
    await yard.button("Compare").click();
    await page.waitForFunction(() => document.querySelector(".results"), null, {
      polling: 100,
      timeout: 0,
    });
    await expect(yard.alert).toHaveCount(0);
  });
}

/** WebAssembly's memory never shrinks, so its size is the most that was ever needed. */
async function longRun(yard, page) {
  const crowd = ["--set", "robots.bots.count=10000", "--time", "86400", "--at", "0"];
  await yard.open(botyard("share", "wander", ...crowd, "--base", url));
  const tools = await page.context().newCDPSession(page);
  const megabytes = async () => {
    await tools.send("HeapProfiler.collectGarbage");
    const sizes = [
      (await tools.send("Runtime.getHeapUsage")).usedSize,
      await page.evaluate(async () => {
        const { js } = document.querySelector("script[data-wasm]").dataset;
        const program = await import(new URL(js, location.href));
        return (await program.default()).memory.buffer.byteLength;
      }),
      await page
        .workers()
        .at(-1)
        .evaluate("wasm_bindgen().then((it) => it.memory.buffer.byteLength)"),
    ];
    return Math.round(sizes.reduce((sum, size) => sum + size) / 1e6);
  };
  const samples = [`${await megabytes()} MB at the start`];
  await yard.field("Playback speed").selectOption("Max");
  await yard.button("Play").click();
  for (const seconds of [20, 100]) {
    await sleep(1000 * seconds);
    samples.push(`${await megabytes()} after ${parseInt(await yard.time.textContent())} s`);
  }
  report("The page and its worker, as 10,000 robots run on", samples.join(", "));
}

async function timed(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** The most that the process ever holds, by Linux's own count. */
async function peakBytes(...words) {
  const child = spawn(binary, words, { stdio: "ignore" });
  let peak = 0;
  while (child.exitCode === null) {
    const kilobytes = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))?.[1];
    peak = Math.max(peak, 1024 * (kilobytes ?? 0));
    await sleep(5);
  }
  return peak;
}

console.log("| What | Measured |\n|---|---|");
await withYard(crowd);

const clicks = [];
for (const { name } of JSON.parse(botyard("list", "--json")).presets) {
  clicks.push([await withYard((yard, page) => slowestClick(yard, page, name)), name]);
}
const [delay, preset] = clicks.sort(([a], [b]) => b - a)[0];
report(
  "Slowest click, over every preset at top speed",
  `${Math.round(delay)} ms, in \`${preset}\``,
);

/** How much faster the first is than each other. */
async function speedUps(...measures) {
  const times = measures.map(() => []);
  for (let turn = 0; turn < TURNS; turn++) {
    for (const [index, measure] of measures.entries()) times[index].push(await measure());
  }
  return times.slice(1).map((slower) => `${medianRatio(slower, times[0]).toFixed(2)}x`);
}
const natively = (jobs) => () => timed(() => botyard("compare", ...COMPARISON, "--jobs", jobs));
report("`compare` on two cores, natively", await speedUps(natively("2"), natively("1")));

const confined = await launchOnOneCore();
const inPage = (workers, host) => () =>
  withYard((yard, page) => compareInPage(yard, page, workers), host);
const [overOneCore, overOneWorker] = await speedUps(inPage(2), inPage(1, confined), inPage(1));
await confined.close();
report(
  "`compare` on two cores, in the page",
  `${overOneCore} a browser held to one core, and ${overOneWorker} one worker with a core to spare`,
);

const perRobot = async (seconds) =>
  Math.round(
    (await peakBytes("run", "wander", "--set", "robots.bots.count=100000", "--time", seconds)) /
      1e5,
  );
report(
  "The whole process, for each of 100,000 robots",
  `${await perRobot("3")} bytes over 3 s, and ${await perRobot("60")} over 60 s`,
);
await withYard(longRun);

await browser.close();
server.close();
