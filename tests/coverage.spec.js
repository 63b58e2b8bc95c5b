// What the page shows of floor coverage.

import { botyard, expect, test } from "./fixtures.js";

const behaviour = (name) => ["--set", `robots.cleaner.behaviour=${name}`];

/** How many pixels of the run's canvas a layer's switch changes. */
async function pixelsOf(yard, layer) {
  const pixels = async () => {
    await yard.painted(1);
    return yard.page
      .locator("canvas")
      .nth(1)
      .evaluateHandle((canvas) => {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        return new Uint32Array(data.buffer);
      });
  };
  const shown = await pixels();
  await yard.field(layer).uncheck();
  const hidden = await pixels();
  await yard.field(layer).check();
  return shown.evaluate((a, b) => a.filter((pixel, index) => pixel !== b[index]).length, hidden);
}

test("missed floor appears at the end, beside the chart, and goes on a reset", async ({
  yard,
  site,
  page,
}) => {
  await yard.open(
    botyard("share", "coverage", ...behaviour("bounce"), "--time", "300", "--base", site),
  );
  await yard.finish();
  for (const layer of ["Visits", "Missed at the end", "Unreachable", "Dirt", "Dock"]) {
    expect(await pixelsOf(yard, layer), layer).toBeGreaterThan(100);
  }
  const line = page.getByRole("img", { name: "Coverage over time" }).locator("polyline");
  expect((await line.getAttribute("points")).split(" ").length).toBeGreaterThan(100);

  await yard.field("Timeline").fill("10");
  await expect(yard.time).toHaveText("10.00 s");
  expect(await pixelsOf(yard, "Missed at the end")).toBe(0);
});

test("roomba shows its phase, and the dot eaters their dots", async ({ yard, site, page }) => {
  await yard.open(
    botyard("share", "coverage", ...behaviour("roomba"), "--at", "1", "--base", site),
  );
  await expect(page.getByTestId("doing")).toHaveText(/^Spiralling outward · Room: not judged yet/);

  await yard.open(
    botyard("share", "coverage", ...behaviour("weighted-food"), "--at", "200", "--base", site),
  );
  await expect(yard.time).toHaveText("200.00 s");
  for (const layer of ["Dots", "Dots given up", "Chosen dot"]) {
    expect(await pixelsOf(yard, layer), layer).toBeGreaterThan(0);
  }
});

test("explore is fitted with a lidar, draws its map, and ends as on the command line", async ({
  yard,
  site,
}) => {
  await yard.open(botyard("share", "coverage", "--at", "0", "--base", site));
  await yard.choose("Behaviour", "explore");
  const digest = await yard.finish();
  expect(await pixelsOf(yard, "Its map")).toBeGreaterThan(50_000);
  expect(digest).toBe(
    JSON.parse(botyard("run", "coverage", ...behaviour("explore"), "--json")).digest,
  );
});

test("a robot too wide for the doors gets a warning that names one", async ({ yard, site }) => {
  await yard.open(
    botyard("share", "coverage", "--set", "robots.cleaner.body.radius=0.48", "--base", site),
  );
  await expect(yard.alert).toContainText(/a cleaner 0.96 m wide can reach only .* the door at/);
});
