// How long a shared link takes, on a cold cache at 10 Mbit/s, until its robots move.

import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { TYPES, botyard, root } from "../fixtures.js";
import { TURNS, median } from "./turns.js";

const BYTES_A_SECOND = 10e6 / 8;
const ROUND_TRIP_MS = 20;

/** The host's link is throttled here, since the browser's own throttle leaves workers out. */
export async function openSlowly(browser, preset) {
  const [packed, load] = [new Map(), { bytes: 0, freeAt: 0 }];
  const slow = createServer(async (request, response) => {
    const name = new URL(request.url, "http://host").pathname.slice(1) || "index.html";
    if (!packed.has(name))
      packed.set(name, gzipSync(readFileSync(path.join(root, "dist", name)), { level: 9 }));
    const body = packed.get(name);
    await sleep(ROUND_TRIP_MS);
    response.writeHead(200, {
      "Content-Type": TYPES[path.extname(name)],
      "Content-Encoding": "gzip",
      "Cache-Control": "max-age=600",
    });
    for (let at = 0; at < body.length; at += 16_384) {
      const chunk = body.subarray(at, at + 16_384);
      load.bytes += chunk.length;
      load.freeAt =
        Math.max(load.freeAt, performance.now()) + (1000 * chunk.length) / BYTES_A_SECOND;
      await sleep(load.freeAt - performance.now());
      response.write(chunk);
    }
    response.end();
  });
  await new Promise((listening) => slow.listen(0, "127.0.0.1", listening));
  const link = botyard("share", preset, "--base", `http://127.0.0.1:${slow.address().port}/`);
  const seconds = [];
  for (let turn = 0; turn <= TURNS; turn++) {
    load.bytes = 0;
    const page = await browser.newPage({ serviceWorkers: "block" });
    await page.goto(link, { waitUntil: "commit" });
    const isMoving = () =>
      parseFloat(document.querySelector("[role=timer]")?.textContent) > 0 && performance.now();
    seconds.push((await (await page.waitForFunction(isMoving)).jsonValue()) / 1000);
    await page.close();
  }
  slow.close();
  // In the first turn the host was still compressing its files.
  return { seconds: median(seconds.slice(1)), kilobytes: Math.round(load.bytes / 1000) };
}
