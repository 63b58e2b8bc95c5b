// Every key of hide and seek, pressed and then clicked, with its effect checked.

import { botyard, expect, test } from "./fixtures.js";

// Hider 0 stands in front of seeker 2, and hider 1 is in a far room. They have a long head start.
const GAME = [
  "robots.hider.behaviour=still",
  'robots.hider.start={"at":[[8,4.7,3.14],[1,9,0]]}',
  'robots.seeker.start={"at":[[5.5,4.7,0]]}',
  "task.params.head_start=60",
].flatMap((set) => ["--set", set]);

const BUTTONS = {
  M: "One search step",
  "!": "Alternate M and W",
  "?": "Clear seen particles",
  S: "Who sees whom",
  y: "Two seek one",
  Y: "Same, at random",
  T: "Add or drop target",
  "|": "Centre on the target",
  g: "Show the grid",
  "[": "Select previous",
  "]": "Select next",
  R: "Respawn",
  C: "New colour",
  "<": "Turn sensors left",
  ">": "Turn sensors right",
  c: "Show its camera",
  a: "Show its sonars",
  W: "All wander a little",
  E: "All wander far",
  "\\": "Centre on it",
  3: "Scatter a few",
  4: "Scatter many",
  p: "Show them",
  A: "Show their sonars",
  ".": "Update them",
  x: "Zoom closer",
  z: "Zoom away",
  ArrowUp: "Drive forward",
  ArrowDown: "Drive back",
  ArrowLeft: "Turn left",
  ArrowRight: "Turn right",
  Enter: "Let go",
};

const fact = (page, label) =>
  page.locator(".facts dt").getByText(label, { exact: true }).locator("+ dd");
const picture = (page) =>
  page
    .locator("canvas")
    .nth(1)
    .evaluate((canvas) => canvas.toDataURL());
const ink = async (yard) => (await yard.painted(1)).count;

test.use({ reducedMotion: "reduce" });

for (const way of ["key", "button"]) {
  test.describe(`by ${way}`, () => {
    let press, remark;
    test.beforeEach(async ({ yard, site, page }) => {
      await yard.open(botyard("share", "hide-and-seek", ...GAME, "--base", site, "--at", "0.1"));
      await yard.tab("Play");
      await yard.unfold();
      remark = page.getByTestId("remark");
      press = (key) => (way === "key" ? yard.arena.press(key) : yard.button(BUTTONS[key]).click());
      await press("[");
      await expect(fact(page, "Role")).toHaveText("seeker");
      await yard.painted(1);
    });

    test("[ ] select, S lists, T drops targets, and | says when there is none", async ({
      page,
    }) => {
      await press("S");
      await expect(remark).toHaveText("Hider 0 sees seeker 2; seeker 2 sees hider 0.");
      for (const hider of [0, 1]) {
        await press("]");
        await press("T");
        await expect(remark).toHaveText(`Dropped hider ${hider} as a target.`);
        await expect(fact(page, "Role")).toHaveText("hider");
      }
      await press("|");
      await expect(remark).toHaveText("There is no target to centre on.");
    });

    test("x z zoom, and \\ | centre", async ({ yard }) => {
      const fitted = await yard.painted(0);
      await press("z");
      await press("z");
      const small = await yard.painted(0);
      expect(small.count / fitted.count).toBeCloseTo(1 / 1.4 ** 4, 1);
      // The house is 16 m wide, so its middle is at x = 8, as hider 0 is.
      const metre = (small.right - small.left) / 16;
      const shift = async () =>
        Math.round((2 * ((await yard.painted(0)).left - small.left)) / metre) / 2 + 0;
      await press("\\");
      await expect.poll(shift).toBe(2.5);
      await press("|");
      await expect.poll(shift).toBe(0);
      await press("x");
      expect((await yard.painted(0)).count / small.count).toBeCloseTo(1.4 ** 2, 1);
    });

    test("c a g show and hide, and C recolours", async ({ yard, page }) => {
      const plain = await ink(yard);
      for (const [key, compare] of [
        ["c", "toBeLessThan"],
        ["a", "toBeGreaterThan"],
        ["g", "toBeGreaterThan"],
      ]) {
        await press(key);
        await expect.poll(() => ink(yard))[compare](plain);
        await press(key);
        await expect.poll(() => ink(yard)).toBe(plain);
      }
      const before = await picture(page);
      await press("C");
      await expect.poll(() => picture(page)).not.toBe(before);
    });

    test("3 4 scatter, p A show, . updates, and < > turn their sonars too", async ({
      yard,
      page,
    }) => {
      const plain = await ink(yard);
      await press("3");
      await expect(fact(page, "Particles")).toHaveText("200, after 0 updates");
      await press("4");
      await expect(fact(page, "Particles")).toHaveText("2000, after 0 updates");
      expect(await ink(yard)).toBe(plain);
      await press("p");
      await expect.poll(() => ink(yard)).toBeGreaterThan(plain + 10_000);
      await press("p");
      await press("c");
      await expect.poll(() => ink(yard)).toBeLessThan(plain);
      const bare = await ink(yard);
      await press("A");
      await expect.poll(() => ink(yard)).toBeGreaterThan(bare + 5_000);

      const [before, ranges] = [await picture(page), await fact(page, "Ranges").textContent()];
      await press("<");
      await expect(fact(page, "Camera")).toContainText("at 15°");
      await expect(fact(page, "Ranges")).not.toHaveText(ranges);
      await expect.poll(() => picture(page)).not.toBe(before);
      for (let turn = 0; turn < 4; turn++) await press(">");
      await expect(fact(page, "Camera")).toHaveText("at -45°, sees nobody");
      await press(".");
      await expect(fact(page, "Particles")).toContainText("after 1 updates");
    });

    test("? clears the particles in view, and R respawns", async ({ page }) => {
      const before = await picture(page);
      await press("?");
      await expect.poll(() => picture(page)).not.toBe(before);
      await press("R");
      await expect(fact(page, "Pose")).not.toContainText("5.50, 4.70");
      await expect(fact(page, "Travelled")).toHaveText("0.00 m");
    });

    test("W E wander, M searches, and ! plays to the end", async ({ yard, page }) => {
      const fitted = await yard.painted(0);
      await press("]");
      await press("W");
      await expect(yard.time).toHaveText("1.1 s");
      await expect(fact(page, "Travelled")).toHaveText("0.50 m");
      await press("E");
      await expect(yard.time).toHaveText("21.1 s");
      await press("M");
      await expect(yard.time).toHaveText("61.0 s");
      await expect(yard.digest).toBeAttached();
      await press("M");
      await expect(yard.time).toHaveText("62.0 s");
      await press("z");
      await press("!");
      await expect(yard.state).toHaveText("Running");
      expect(await yard.painted(0)).toEqual(fitted);
      await yard.finish();
      await expect(yard.score).toHaveText("2 of 2");
    });

    test("y and Y set two seekers after one hider", async ({ yard }) => {
      const shown = async () => JSON.parse(botyard("show", await yard.shareLink()));
      await press("y");
      await expect.poll(async () => (await shown()).robots.hider.count).toBe(1);
      expect((await shown()).robots).toMatchObject({
        seeker: { count: 2 },
        hider: { start: { at: [[8, 4.7, expect.any(Number)]] } },
      });
      await press("Y");
      await expect.poll(async () => (await shown()).robots.hider.start).toBe("random");
    });

    test("arrows drive, and the game replays from its link", async ({ yard, page }) => {
      const pose = async () =>
        (await fact(page, "Pose").textContent()).match(/-?[\d.]+/g).map(Number);
      for (const [key, part, sign] of [
        ["ArrowUp", 0, 1],
        ["ArrowDown", 0, -1],
        ["ArrowLeft", 2, 1],
        ["ArrowRight", 2, -1],
      ]) {
        const before = (await pose())[part];
        await press(key);
        await expect.poll(async () => sign * ((await pose())[part] - before)).toBeGreaterThan(0);
        await expect(fact(page, "Velocity")).toHaveText("0.00 m/s, 0.00 rad/s");
      }
      await expect(fact(page, "Doing")).toHaveText("being driven by hand");
      await press("Enter");
      await expect(fact(page, "Doing")).toContainText("counting");

      const digest = await yard.finish();
      expect(JSON.parse(botyard("run", await yard.shareLink(), "--json")).digest).toBe(digest);
      await yard.field("Timeline").fill("0");
      await expect(yard.state).toHaveText("Paused");
      expect(await yard.finish()).toBe(digest);
      await page.reload();
      await yard.score.waitFor();
      expect(await yard.finish()).toBe(digest);
    });
  });
}

test("help lists every key, and plain robots can join", async ({ yard, site, page }) => {
  await yard.open(site);
  await yard.tab("Play");
  await yard.unfold();
  await yard.button("Add plain robots").click();
  await expect
    .poll(async () => JSON.parse(botyard("show", await yard.shareLink())).robots.plain?.count)
    .toBe(2);
  await page.keyboard.press("F1");
  for (const label of Object.values(BUTTONS)) {
    await expect(page.getByRole("dialog").getByText(label, { exact: true })).toBeVisible();
  }
});
