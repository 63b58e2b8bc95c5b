// Records the README's animation from the built site: node tests/tour.js

import { chromium } from "@playwright/test";
import gifenc from "gifenc";
import { writeFileSync } from "node:fs";
import { PNG } from "pngjs";
import { botyard, expect, root, serveSite } from "./fixtures.js";
import { Pupil } from "./pupil.js";

const [WIDTH, HEIGHT] = [1100, 640];
/** A frame leaves a pixel as it was by giving it this colour, which keeps the file small. */
const UNCHANGED = 255;

const { url, server } = await serveSite();
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const page = await browser.newPage({ viewport: { width: WIDTH, height: HEIGHT } });
const pupil = new Pupil(page);
const gif = gifenc.GIFEncoder();
let last = new Uint32Array(WIDTH * HEIGHT);

/** Adds the page as it is now, to be shown for `delay` milliseconds. */
async function capture(delay) {
  await pupil.painted(1);
  const rgba = new Uint8Array(PNG.sync.read(await page.screenshot()).data);
  const pixels = new Uint32Array(rgba.buffer);
  const palette = gifenc.quantize(rgba, UNCHANGED);
  const indices = gifenc
    .applyPalette(rgba, palette)
    .map((index, at) => (pixels[at] === last[at] ? UNCHANGED : index));
  gif.writeFrame(indices, WIDTH, HEIGHT, {
    palette: Array.from({ length: 256 }, (_, index) => palette[index] ?? [0, 0, 0]),
    delay,
    transparent: true,
    transparentIndex: UNCHANGED,
    dispose: 1,
  });
  last = pixels;
}

/** Goes through the run by its timeline, so that a slow machine records the same frames. */
async function replay(step, frames) {
  for (let frame = 0; frame <= frames; frame++) {
    const time = Number((frame * step).toFixed(2));
    await pupil.field("Timeline").fill(String(time));
    await expect.poll(async () => parseFloat(await pupil.time.textContent())).toBeCloseTo(time);
    await capture(frame === frames ? 900 : 110);
  }
}

async function open(...scenario) {
  await page.goto("about:blank");
  await pupil.open(botyard("share", ...scenario, "--base", url));
  await expect(pupil.digest).toBeAttached({ timeout: 60_000 });
  await pupil.button("Botyard").click();
}

await page.goto(url);
await pupil.lesson("Drive");
await page.getByText("Starting Python").waitFor();
await page.getByText("Starting Python").waitFor({ state: "detached" });
await pupil.value("30").click();
await capture(900);
await page.keyboard.type("90\n");
await expect(pupil.python).toContainText("0.9");
await capture(700);
await pupil.button("Run").click();
await pupil.result.waitFor({ timeout: 60_000 });
await replay(0.2, Math.floor(parseFloat(await pupil.time.textContent()) / 0.2));

await open("coverage", "--at", "700");
await replay(20, 35);
await open("hide-and-seek", "--at", "40");
await replay(0.8, 40);

gif.finish();
writeFileSync(`${root}/docs/images/tour.gif`, gif.bytes());
await browser.close();
server.close();
