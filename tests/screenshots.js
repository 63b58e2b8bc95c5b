// Takes the manual's pictures of the built site: node tests/screenshots.js

import { chromium } from "@playwright/test";
import path from "node:path";
import { Yard, botyard, expect, root, serveSite } from "./fixtures.js";

const PICTURES = {
  "hide-and-seek": ["hide-and-seek", "--at", "40"],
  belief: ["hide-and-seek", "--set", "robots.seeker.behaviour=belief", "--at", "40"],
  localise: ["localise", "--at", "0.1"],
  coverage: ["coverage", "--at", "700"],
  explore: ["coverage", "--set", "robots.cleaner.behaviour=explore", "--at", "25"],
};

const { url, server } = await serveSite();
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
for (const [name, scenario] of Object.entries(PICTURES)) {
  const yard = new Yard(await browser.newPage({ viewport: { width: 1366, height: 768 } }));
  await yard.open(botyard("share", ...scenario, "--base", url));
  await expect(yard.digest).toBeVisible();
  await yard.painted(1);
  await yard.page.screenshot({ path: path.join(root, "docs/images", `${name}.png`) });
}
await browser.close();
server.close();
