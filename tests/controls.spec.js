// Playing, looking and changing things.

import { botyard, expect, test } from "./fixtures.js";

test("the first screen is already running", async ({ yard, site }) => {
  await yard.open(site);
  await expect(yard.title).toHaveText("Hide and seek");
  await expect(yard.state).toHaveText("Running");
  await expect.poll(async () => parseFloat(await yard.time.textContent())).toBeGreaterThan(1);
});

test.describe("with reduced motion, so paused", () => {
  test.use({ reducedMotion: "reduce" });
  test.beforeEach(async ({ yard, site }) =>
    yard.open(botyard("share", "coverage", "--base", site)),
  );

  test("step, play, pause, the timeline and reset move through one run", async ({ yard }) => {
    await expect(yard.state).toHaveText("Paused");
    const start = await yard.digest.textContent();
    await yard.button("Step").click();
    await expect(yard.time).toHaveText("0.05 s");
    const second = await yard.digest.textContent();

    await yard.button("Play").click();
    await expect.poll(async () => parseFloat(await yard.time.textContent())).toBeGreaterThan(1);
    await yard.button("Pause").click();
    await yard.field("Timeline").fill("0.05");
    await expect(yard.digest).toHaveText(second);
    await yard.button("Reset").click();
    await expect(yard.digest).toHaveText(start);
  });

  test("the swept floor is drawn, can be hidden, and is wiped by a reset", async ({ yard }) => {
    const painted = async () => (await yard.painted(1)).count;
    const floor = (await yard.painted(0)).count;
    await yard.finish();
    await expect.poll(painted).toBeGreaterThan(0.7 * floor);
    await yard.field("Visits").uncheck();
    const withTrail = await painted();
    expect(withTrail).toBeLessThan(0.2 * floor);
    for (const layer of ["Unreachable", "Dirt"]) await yard.field(layer).uncheck();
    await yard.field("Trails").uncheck();
    expect(await painted()).toBeLessThan(withTrail / 2);

    await yard.field("Visits").check();
    await yard.field("Timeline").fill("0");
    await expect.poll(painted).toBeLessThan(0.2 * floor);
  });

  test("zoom, pan and fit work by mouse and by keyboard", async ({ yard, page }) => {
    const fitted = await yard.painted(0);
    await yard.arena.press("z");
    const small = await yard.painted(0);
    expect((fitted.right - fitted.left) / (small.right - small.left)).toBeCloseTo(1.4, 1);

    await page.mouse.move(500, 400);
    await page.mouse.down();
    await page.mouse.move(540, 420);
    await page.mouse.up();
    await yard.arena.press("Shift+ArrowLeft");
    expect(await yard.painted(0)).toMatchObject({ left: small.left + 100, top: small.top + 20 });

    await page.mouse.wheel(0, -200);
    await expect.poll(async () => (await yard.painted(0)).count).toBeGreaterThan(1.5 * small.count);
    await yard.button("Fit").click();
    expect(await yard.painted(0)).toEqual(fitted);
  });

  test("clicking a robot inspects it, and y is up", async ({ yard, site, page }) => {
    await yard.open(
      botyard(
        "share",
        "coverage",
        "--base",
        site,
        "--set",
        'robots.cleaner.start={"at":[[3,3.5,0]]}',
      ),
    );
    await yard.settled();
    // The flat is 11 x 7.4 m.
    const { left, right, top, bottom } = await yard.painted(0);
    const position = {
      x: left + ((right - left) * 3) / 11,
      y: bottom - ((bottom - top) * 3.5) / 7.4,
    };
    await yard.arena.click({ position });
    const panel = page.getByRole("tabpanel", { name: "Inspect" });
    await expect(panel).toContainText("3.00, 3.50 m, 0°");
    await expect(panel).toContainText("the map, its true pose");
    await yard.arena.press("Escape");
    await expect(panel).toContainText("No robot is selected");
  });

  test("one-key shortcuts act only while the arena has focus", async ({ yard, page }) => {
    await yard.button("Fit").press("n");
    await yard.arena.press("n");
    await expect(yard.time).toHaveText("0.05 s");
    await page.keyboard.press("F1");
    await expect(page.getByRole("dialog", { name: "Help" })).toContainText("Take one tick");
  });

  test("the form makes the same scenario as the command line's options", async ({
    yard,
    site,
    page,
  }) => {
    await yard.choose("Behaviour", "bounce");
    await page.getByText("Parameters", { exact: true }).click();
    await yard.type("Longest spin", "4.5");
    await yard.type("Seed", "42");
    await page.getByRole("tabpanel").getByText("Sensors", { exact: true }).click();
    await yard.field("Lidar").check();
    await expect(yard.field("Field of view")).toBeVisible();
    const sets = ["behaviour=bounce", "params.longest_spin=4.5", "sensors.lidar=true"];
    const options = sets.flatMap((set) => ["--set", `robots.cleaner.${set}`]);
    expect(await yard.shareLink()).toBe(
      botyard("share", "coverage", "--base", site, "--seed", "42", ...options),
    );

    await yard.button("New seed").click();
    await expect(yard.field("Seed")).not.toHaveValue("42");
  });

  test("back, forward and reload keep the scenario", async ({ yard, page }) => {
    await yard.choose("Behaviour", "bounce");
    await yard.preset("wander");
    await yard.type("Count", "37");
    await page.reload();
    await expect(yard.field("Count")).toHaveValue("37");
    await page.goBack();
    await expect(yard.field("Count")).toHaveValue("100");
    await page.goBack();
    await expect(yard.field("Behaviour")).toHaveValue("bounce");
    await page.goBack();
    await expect(yard.field("Behaviour")).toHaveValue("lanes");
    await page.goForward();
    await expect(yard.field("Behaviour")).toHaveValue("bounce");
  });
});
