// The first screen comes alone, and the rest of the site follows.

import { gzipSync } from "node:zlib";
import { botyard, expect, test } from "./fixtures.js";

const REST = /rest-\w+\.wasm/;
const seconds = async (yard) => parseFloat(await yard.time.textContent());

test.use({ serviceWorkers: "block" });

test("robots move with under 700 KB, and nothing more", async ({ yard, site, context }) => {
  let bytes = 0;
  const fetched = new Set();
  await context.route("**", async (route) => {
    const address = route.request().url();
    if (REST.test(address)) return;
    const response = await route.fetch();
    if (!fetched.has(address)) {
      fetched.add(address);
      bytes += gzipSync(await response.body(), { level: 9 }).length;
    }
    await route.fulfill({ response });
  });
  await yard.open(site);
  await expect.poll(() => seconds(yard)).toBeGreaterThan(2);
  expect([...fetched].join()).toContain("opener_bg.wasm");
  expect(bytes).toBeLessThan(700_000);
});

test("what is asked for early waits for the rest, and runs the same", async ({
  yard,
  site,
  context,
}) => {
  // Only the blocking request is ever answered.
  await context.route(
    REST,
    (route) => route.request().resourceType() === "xhr" && route.continue(),
  );
  await yard.open(site);
  await yard.tab("Inspect");
  const digest = await yard.finish();
  expect(digest).toBe(JSON.parse(botyard("run", await yard.shareLink(), "--json")).digest);
});

test("a download that fails is explained", async ({ yard, site, context, page }) => {
  yard.expectsFaults = true;
  await context.route(REST, (route) => route.abort());
  await yard.open(site);
  await yard.button("Share").click();
  await expect(page.getByText("Botyard could not finish loading")).toBeVisible();
});
