// A long plan shows how far it has got, and can be given up.

import { botyard, expect, test } from "./fixtures.js";

/** A bare hall, to be swept in lanes so close together that they take seconds to plan. */
function hall(site, side, behaviour, more = {}) {
  const outline = `[[0,0],[${side},0],[${side},${side}],[0,${side}]]`;
  const cleaner = { behaviour, "params.overlap": 0.9, start: "random", ...more };
  const edits = Object.entries(cleaner).map(([path, value]) => `robots.cleaner.${path}=${value}`);
  const sets = [`arena={"floor":{"outline":${outline}}}`, ...edits].flatMap((it) => ["--set", it]);
  return botyard("share", "coverage", ...sets, "--base", site);
}

const bar = (page) => page.getByRole("progressbar", { name: /^Planning: / });

test("lanes shows its planning as it opens, and Cancel keeps what was on screen", async ({
  yard,
  site,
  page,
}) => {
  await yard.open(site);
  await page.goto(hall(site, 180, "lanes"));
  await expect(bar(page)).toBeVisible();
  await yard.button("Cancel").click();
  await expect(bar(page)).toBeHidden();
  await expect(yard.title).toHaveText("Hide and seek");
});

test("explore shows its planning, Stop ends that at once, and Play goes on through it", async ({
  yard,
  site,
  page,
}) => {
  test.slow();
  const lidar = { "sensors.lidar": '{"range":50,"rays":2000}', start: '{"at":[[25,25,0]]}' };
  await yard.open(hall(site, 50, "explore", lidar));
  await expect(bar(page)).toBeVisible({ timeout: 30_000 });
  await yard.button("Stop").click();
  await yard.settled();
  await expect(bar(page)).toBeHidden();
  await expect(yard.state).toHaveText("Paused");
  await expect(yard.time).toHaveText(/^0\.0/);

  await yard.button("Play").click();
  await expect(bar(page)).toBeVisible({ timeout: 30_000 });
  await expect(bar(page)).toBeHidden({ timeout: 60_000 });
  await expect(yard.state).not.toHaveText("Paused");
});
