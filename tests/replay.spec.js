// The page and the command line give the same bits.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { Yard, binary, botyard, expect, root, test } from "./fixtures.js";
import { ImportDialog } from "./plans.js";

const digests = JSON.parse(readFileSync(path.join(root, "tests/digests.json")));

for (const [preset, digest] of Object.entries(digests)) {
  test(`the ${preset} preset ends with its committed digest`, async ({ yard, site }) => {
    await yard.open(site);
    await yard.preset(preset);
    expect(await yard.finish()).toBe(digest);
  });
}

test("noisy sensors, sliding and a crowd of cleaners match the command line", async ({
  yard,
  site,
}) => {
  const omni = { count: 6, behaviour: "wander", model: "omni" };
  const sets = ["robots.cleaner.count=4", `robots.omni=${JSON.stringify(omni)}`, "time_limit=300"];
  const link = botyard(
    "share",
    "coverage",
    "--base",
    site,
    ...sets.flatMap((set) => ["--set", set]),
  );
  await yard.open(link);
  expect(await yard.finish()).toBe(JSON.parse(botyard("run", link, "--json")).digest);
});

test("a run that was driven from outside replays with no program", async ({ yard, site }) => {
  const example = path.join(path.dirname(binary), "external");
  const [, digest, link] = execFileSync(example, [site], { encoding: "utf8" }).split("\n");
  await yard.open(link);
  await yard.field("Playback speed").selectOption("Max");
  await expect(yard.time).toHaveText("120.00 s");
  expect(`digest ${await yard.digest.textContent()}`).toBe(digest);
});

test("a real house is dropped and swept, and its link replays bit for bit", async ({
  yard,
  site,
  browser,
}) => {
  const data = process.env.BOTYARD_TEST_DATA;
  test.skip(!data, "BOTYARD_TEST_DATA is not set");
  const file = (name) => readFileSync(path.join(data, "maps/ros/aws_small_house", name));
  await yard.open(site);
  await yard.preset("coverage");
  await yard.drop({ "map.yaml": file("map.yaml"), "map.pgm": file("map.pgm") });
  await new ImportDialog(yard).take();
  const digest = await yard.finish();
  await expect(yard.state).toHaveText("Completed");
  expect(parseFloat(await yard.score.textContent())).toBeGreaterThanOrEqual(95);

  const link = await yard.shareLink();
  const report = JSON.parse(botyard("run", link, "--json"));
  expect(report.metrics.reachable_area).toBeGreaterThan(150);
  expect(report.digest).toBe(digest);

  const freshProfile = await browser.newContext();
  const stranger = new Yard(await freshProfile.newPage());
  await stranger.open(link);
  expect(await stranger.finish()).toBe(digest);

  // A run that would take minutes, so that the controls are tried in the thick of it.
  await stranger.choose("Behaviour", "bounce");
  await stranger.type("Time limit", "10000000");
  await expect(stranger.state).toHaveText(/^At \d+×$/);
  await stranger.button("Pause").click();
  await expect(stranger.digest).toBeAttached();
  await expect(stranger.state).toHaveText("Paused");
  await freshProfile.close();
});

test("a link that names a moment opens paused there", async ({ yard, site }) => {
  await yard.open(botyard("share", "wander", "--base", site, "--at", "12.5"));
  await expect(yard.time).toHaveText("12.5 s");
  await expect(yard.digest).toHaveText(
    JSON.parse(botyard("run", "wander", "--time", "12.5", "--json")).digest,
  );

  await yard.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await yard.button("Share").click();
  await yard.field("Open paused at 12.5 s").check();
  await yard.button("Copy link").click();
  await expect(yard.page.getByText("Copied.")).toBeVisible();
  expect(await yard.page.evaluate(() => navigator.clipboard.readText())).toBe(yard.page.url());
});

test("the better seekers and hiders match the command line", async ({ yard, site }) => {
  const sets = [
    "robots.seeker.behaviour=belief",
    "robots.seeker.count=2",
    "robots.seeker.sensors.localiser.steers=true",
    "robots.hider.behaviour=evade",
    ...["pkr2mcl", "corner", "evolved-hider"].map(
      (behaviour) =>
        `robots.${behaviour}=${JSON.stringify({ behaviour, role: "hider", model: "scout" })}`,
    ),
  ];
  const link = botyard(
    "share",
    "hide-and-seek",
    "--base",
    site,
    ...sets.flatMap((set) => ["--set", set]),
  );
  await yard.open(link);
  expect(await yard.finish()).toBe(JSON.parse(botyard("run", link, "--json")).digest);
});
