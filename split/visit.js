// Plays the first screen in Chromium, to learn which functions it runs.

import { chromium } from "@playwright/test";
import path from "node:path";

/** Nothing is sent there: the files are handed to the browser as it asks. */
const SITE = "http://localhost/";
/** Of the run, which begins at twice life speed. */
const SECONDS = 8;

/** @type {import("@playwright/test").BrowserContextOptions[]} */
const VISITORS = [
  { viewport: { width: 1366, height: 768 } },
  {
    viewport: { width: 390, height: 844 },
    deviceScaleFactor: 2,
    hasTouch: true,
    colorScheme: "dark",
  },
];

/**
 * Gives the page's profile and its worker's, for each visitor.
 * @param {string} folder
 * @param {Map<string, string | Buffer>} replacements Files to serve in place of the folder's.
 */
export async function visit(folder, replacements) {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  try {
    const profiles = [];
    for (const visitor of VISITORS) {
      const context = await browser.newContext({ ...visitor, serviceWorkers: "block" });
      await context.route("**", (route) => {
        const name = new URL(route.request().url()).pathname.slice(1) || "index.html";
        const body = replacements.get(name);
        const contentType = name.endsWith(".js") ? "text/javascript" : "application/wasm";
        return route.fulfill(body ? { body, contentType } : { path: path.join(folder, name) });
      });
      profiles.push(await watch(await context.newPage()));
      await context.close();
    }
    return profiles;
  } finally {
    await browser.close();
  }
}

/** @param {import("@playwright/test").Page} page */
async function watch(page) {
  await page.goto(SITE);
  const hasPlayed = (/** @type {number} */ seconds) =>
    parseFloat(document.querySelector("[role=timer]")?.textContent ?? "") >= seconds;
  await page.waitForFunction(hasPlayed, SECONDS, { timeout: 120_000 });
  // A pointer may well rest on the page as it loads.
  const { width, height } = page.viewportSize() ?? { width: 0, height: 0 };
  await page.mouse.move(width, height, { steps: 20 });
  return {
    page: Buffer.from(await page.evaluate(writeProfile)),
    worker: Buffer.from(await page.workers()[0].evaluate(writeProfile)),
  };
}

/** In the page or in its worker. */
async function writeProfile() {
  const PAGE_BYTES = 1 << 16;
  const { memory, __write_profile } = (await Reflect.get(globalThis, "watched")).instance.exports;
  const length = __write_profile(0, 0);
  const start = PAGE_BYTES * memory.grow(Math.ceil(length / PAGE_BYTES));
  __write_profile(start, length);
  return Array.from(new Uint8Array(memory.buffer, start, length));
}
