// Training in the page.

import { botyard, expect, test } from "./fixtures.js";

const SCENARIO = [
  "hide-and-seek",
  "--time",
  "100",
  "--set",
  "robots.seeker.behaviour=evolved-seeker",
];

test.use({ reducedMotion: "reduce" });
test.beforeEach(async ({ yard, site, page }) => {
  await yard.open(botyard("share", ...SCENARIO, "--base", site));
  await page.getByRole("tab", { name: "Train" }).click();
});

test("workers breed the same network as the command line", async ({ yard, page }) => {
  const settings = { Generations: "3", Population: "8", Games: "2" };
  for (const [label, value] of Object.entries(settings)) await yard.field(label).fill(value);
  await yard.button("Train seeker").click();
  await expect(page.getByText("Finished 3 generations")).toBeVisible();
  await expect(page.getByRole("img", { name: /Time hidden/ }).locator("circle")).toHaveCount(6);
  await yard.button("Watch the best").click();
  await yard.settled();

  const options = Object.entries(settings).flatMap(([label, value]) => [
    `--${label.toLowerCase()}`,
    value,
  ]);
  expect(botyard("show", await yard.shareLink())).toBe(botyard("evolve", ...SCENARIO, ...options));
});

test("a bad setting is refused, and cancelling ends the workers but keeps the best", async ({
  yard,
  page,
}) => {
  await yard.field("Generations").fill("0");
  await yard.button("Train seeker").click();
  await expect(yard.alert).toContainText("generations is");
  await yard.field("Generations").fill("10000");
  await yard.button("Train seeker").click();
  await expect(yard.button("Watch the best")).toBeVisible();
  await yard.button("Cancel training").click();
  await expect(page.getByText(/Stopped after \d+ of 10000/)).toBeVisible();
  await expect.poll(() => page.workers().length).toBe(1);
  await expect(yard.button("Watch the best")).toBeVisible();
});
