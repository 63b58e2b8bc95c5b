// What every browser test shares: the built site, and a user's way of driving it.

import { test as base, expect } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";

export { expect };

export const root = path.resolve(import.meta.dirname, "..");
const SUB_PATH = "/some/sub/path/";
/** The one that the manual gives. */
const POLICY = /Content-Security-Policy: (.*)/.exec(
  await readFile(path.join(root, "docs/development.md"), "utf8"),
)[1];
export const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".gif": "image/gif",
  ".cur": "image/x-icon",
  ".wasm": "application/wasm",
  ".zip": "application/zip",
};

/** Serves `dist` as a plain static host would, under a sub-path and a strict policy. */
export async function serveSite(folder = () => path.join(root, "dist")) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const name = pathname.startsWith(SUB_PATH) && (pathname.slice(SUB_PATH.length) || "index.html");
    try {
      const body = await readFile(path.join(folder(), name));
      const type = TYPES[path.extname(name)];
      response
        .writeHead(200, { "Content-Type": type, "Content-Security-Policy": POLICY })
        .end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  return { url: `http://127.0.0.1:${server.address().port}${SUB_PATH}`, server };
}

/** The command line, which `cargo test` has built unless `BOTYARD` names another. */
export const binary =
  process.env.BOTYARD ??
  path.join(process.env.CARGO_TARGET_DIR ?? path.join(root, "target"), "debug", "botyard");

export function botyard(...words) {
  return execFileSync(binary, words, { encoding: "utf8", stdio: "pipe" }).trim();
}

/** Likewise the Python package's, which `scripts/test` has put on `PYTHONPATH`. */
export function pipBotyard(...words) {
  const options = { encoding: "utf8", stdio: "pipe" };
  return execFileSync("python3", ["-m", "botyard", ...words], options).trim();
}

/** A link to a preset in which a group runs this program, as mine.py. */
export function pythonLink(site, source, [preset, group], ...words) {
  const scenario = JSON.parse(botyard("show", preset, ...words));
  Object.assign(scenario.robots[group], { behaviour: "mine.py", params: {} });
  const input = JSON.stringify({ ...scenario, scripts: { "mine.py": { source } } });
  return execFileSync(binary, ["share", "-", "--base", site], { encoding: "utf8", input }).trim();
}

export class Yard {
  constructor(page) {
    this.page = page;
    this.arena = page.getByRole("application", { name: "Arena" });
    this.time = page.getByRole("timer");
    this.state = page.getByTestId("state");
    this.score = page.getByTestId("score");
    this.digest = page.getByTestId("digest");
    this.title = page.getByRole("heading", { level: 1 });
    this.alert = page.getByRole("alert");
    this.editor = page.getByRole("textbox", { name: "Script", exact: true });
  }

  async open(url) {
    await this.page.goto(url);
    await this.score.waitFor();
    await this.showTabs();
  }

  /** Leaves the ways in, if they are showing. */
  async showTabs() {
    const button = this.button("Change this scenario");
    if (await button.isVisible()) await button.click();
  }

  /** Opens all the folds of these titles that are in view. */
  async unfold(title = /./) {
    const folds = this.page.locator("details:not([open]) > summary:visible", { hasText: title });
    while ((await folds.count()) > 0) await folds.first().click();
  }

  async settled() {
    await expect(this.page.getByRole("region", { name: "Arena" })).toHaveAttribute(
      "aria-busy",
      "false",
    );
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  field(label) {
    return this.page.getByLabel(label, { exact: true }).filter({ visible: true });
  }

  async type(label, text) {
    if ((await this.field(label).count()) === 0) await this.unfold("More settings");
    await this.field(label).fill(text);
    await this.field(label).press("Enter");
    await this.settled();
  }

  async choose(label, option) {
    await this.field(label).selectOption(option);
    await this.settled();
  }

  async preset(name) {
    await this.button("Scenarios").click();
    await this.page.locator(`[data-preset="${name}"]`).click();
    await this.settled();
  }

  async tab(name) {
    const tab = this.page.getByRole("tab", { name });
    await tab.or(this.button("Change this scenario")).first().waitFor();
    await this.showTabs();
    await tab.click();
  }

  /** Puts this in place of all that is in the editor, and runs it. */
  async runScript(source) {
    await this.editor.press("Control+a");
    await this.page.keyboard.insertText(source);
    await this.editor.press("Control+Enter");
    await this.settled();
  }

  /** The scenario in the address bar. */
  scenario() {
    return JSON.parse(botyard("show", this.page.url()));
  }

  /** Where on the page a place is, in a fitted arena of this size. */
  async pixel([x, y], [width, height]) {
    const canvas = await this.arena.boundingBox();
    // As the camera fits it: with a margin all round, and room above for the tools.
    const [margin, tools] = [16, 46];
    const room = [canvas.width - 2 * margin, canvas.height - 2 * margin - tools];
    const scale = Math.min(room[0] / width, room[1] / height);
    return [
      canvas.x + canvas.width / 2 + (x - width / 2) * scale,
      canvas.y + (canvas.height + tools) / 2 - (y - height / 2) * scale,
    ];
  }

  /** Clicks a button, and gives the names and bytes of the files that it saves. */
  async download(name, count = 1) {
    const downloads = [];
    this.page.on("download", (download) => downloads.push(download));
    await this.button(name).click();
    await expect.poll(() => downloads.length).toBe(count);
    const read = async (it) => [it.suggestedFilename(), await readFile(await it.path())];
    return Object.fromEntries(await Promise.all(downloads.map(read)));
  }

  /** Plays at top speed to the end, and gives the digest. */
  async finish() {
    await this.field("Playback speed").selectOption("Max");
    if ((await this.state.textContent()) === "Paused") await this.button("Play").click();
    await expect(this.state).toHaveText(/Completed|Job not done|Time is up/, { timeout: 60_000 });
    return this.digest.textContent();
  }

  async shareLink() {
    await this.button("Share").click();
    const link = await this.page.getByRole("textbox", { name: "Link", exact: true }).inputValue();
    await this.button("Close").click();
    return link;
  }

  /** Drops files, given as { name: contents }, on the arena. */
  async drop(files) {
    const encoded = Object.entries(files).map(([name, data]) => [
      name,
      Buffer.from(data).toString("base64"),
    ]);
    const dataTransfer = await this.page.evaluateHandle((encoded) => {
      const transfer = new DataTransfer();
      for (const [name, base64] of encoded) {
        const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
        transfer.items.add(new File([bytes], name));
      }
      return transfer;
    }, encoded);
    await this.arena.dispatchEvent("drop", { dataTransfer });
    await this.settled();
  }

  /** The number of painted pixels on a canvas, and the box round them: 0 is the floor, 1 the run. */
  async painted(canvasIndex) {
    return this.page
      .locator("canvas")
      .nth(canvasIndex)
      .evaluate(async (canvas) => {
        await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
        const { width, height } = canvas;
        const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
        const box = { count: 0, left: width, right: 0, top: height, bottom: 0 };
        for (let pixel = 0; pixel < width * height; pixel++) {
          if (data[4 * pixel + 3] === 0) continue;
          const [x, y] = [pixel % width, Math.floor(pixel / width)];
          box.count++;
          [box.left, box.right] = [Math.min(box.left, x), Math.max(box.right, x)];
          [box.top, box.bottom] = [Math.min(box.top, y), Math.max(box.bottom, y)];
        }
        return box;
      });
  }
}

export const test = base.extend({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern to find fixtures.
    async ({}, use) => {
      const { url, server } = await serveSite();
      await use(url);
      server.close();
    },
    { scope: "worker" },
  ],

  /** Also fails a test in which the page logs an error or asks another origin for anything. */
  yard: async ({ page, site }, use) => {
    const faults = [];
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    // A sandbox's worker is a blob with no origin.
    const isOwn = (request) =>
      request.url().startsWith("blob:null/") ||
      request
        .url()
        .replace(/^blob:/, "")
        .startsWith(new URL(site).origin);
    page.on("request", (request) => isOwn(request) || faults.push(request.url()));
    const yard = new Yard(page);
    await use(yard);
    if (!yard.expectsFaults) expect(faults).toEqual([]);
  },
});

/** Gives whole numbers below a limit, by Park and Miller's generator. */
export function dice(seed) {
  let state = seed * 7919;
  return (limit) => (state = (state * 48271) % 2147483647) % limit;
}
