// What a visitor sees while the site loads, and how much of it a link needs.

import { gzipSync } from "node:zlib";
import { Yard, botyard, expect, serveSite, test } from "./fixtures.js";

const PAGE = /page-\w+_bg\.wasm/;
const seconds = async (yard) => parseFloat(await yard.time.textContent());
const simulators = (addresses) =>
  [...addresses].flatMap((address) => /\/(\w+)_bg\.wasm\?/.exec(address)?.[1] ?? []);

test.use({ serviceWorkers: "block" });

test("any preset's link costs at most 1,600 KB gzipped, or 2,000 KB with a rover's physics", async ({
  yard,
  site,
  context,
  page,
}) => {
  test.slow();
  const [sizes, fetched] = [new Map(), new Set()];
  await context.route("**", async (route) => {
    const [address, response] = [route.request().url(), await route.fetch()];
    if (!sizes.has(address)) sizes.set(address, gzipSync(await response.body()).length);
    fetched.add(address);
    await route.fulfill({ response });
  });
  for (const { name } of JSON.parse(botyard("list", "--json")).presets) {
    await page.goto("about:blank");
    fetched.clear();
    await yard.open(botyard("share", name, "--base", site));
    await expect.poll(() => seconds(yard)).toBeGreaterThan(0);
    const bytes = [...fetched].reduce((sum, address) => sum + sizes.get(address), 0);
    const hasRover = botyard("show", name).includes('"model": "rover"');
    expect(bytes, name).toBeLessThanOrEqual(hasRover ? 2_000_000 : 1_600_000);
    expect(simulators(fetched), name).toEqual([hasRover ? "physics_only" : "simulator"]);
  }
});

test("a link with a script fetches only the simulator that can run it", async ({
  yard,
  site,
  context,
  page,
}) => {
  const fetched = new Set();
  context.on("request", (request) => fetched.add(request.url()));
  for (const [preset, simulator] of [
    ["beacon", "full"],
    ["goal", "physics"],
  ]) {
    await page.goto("about:blank");
    fetched.clear();
    await yard.open(botyard("challenge", preset, "--base", site));
    await expect.poll(() => seconds(yard)).toBeGreaterThan(0);
    expect(simulators(fetched), preset).toEqual([simulator]);
  }
});

test("a rover's link can go on to a script, which its first simulator cannot run", async ({
  yard,
  site,
  page,
}) => {
  await yard.open(botyard("share", "goal", "--base", site));
  await yard.tab("Code");
  await yard.button("Write a script for robot").click();
  await yard.runScript(`fn init() { print("rolling"); }\nfn tick() { steer(0.1, 0); }`);
  await expect(page.locator(".console p")).toHaveText("0.00 s rolling");
});

test("after one visit by a rover's link, that link works offline", async ({ browser }) => {
  const { url, server } = await serveSite();
  const context = await browser.newContext({ serviceWorkers: "allow" });
  const [yard, link] = [new Yard(await context.newPage()), botyard("share", "goal", "--base", url)];
  await yard.open(link);
  const isStored = async () =>
    Boolean((await caches.match("physics.js")) && (await caches.match("physics_bg.wasm")));
  await expect.poll(() => yard.page.evaluate(isStored)).toBe(true);
  server.closeAllConnections();
  server.close();
  await yard.page.goto("about:blank");
  await yard.open(link);
  await expect.poll(() => seconds(yard)).toBeGreaterThan(0);
  await context.close();
});

test("the layout and a progress bar show before any WebAssembly", async ({
  yard,
  site,
  context,
  page,
}) => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await context.route(PAGE, (route) => released.then(() => route.continue()));
  await page.goto(site, { waitUntil: "commit" });
  await expect(page.getByRole("progressbar", { name: "Download" })).toBeVisible();
  const empty = await page.locator("aside").boundingBox();

  release();
  await expect.poll(() => seconds(yard)).toBeGreaterThan(0);
  await expect(page.getByRole("progressbar", { name: "Download" })).toBeHidden();
  expect(await page.locator("aside").boundingBox()).toEqual(empty);
});

test("a download that fails is explained", async ({ yard, site, context, page }) => {
  yard.expectsFaults = true;
  await context.route(PAGE, (route) => route.fulfill({ status: 503 }));
  await page.goto(site);
  await expect(page.getByText(/Botyard could not start.*503/)).toBeVisible();
});
