// Every screen can be read and reached, in both themes, on a laptop and on a phone.

import AxeBuilder from "@axe-core/playwright";
import { botyard, expect, test } from "./fixtures.js";
import { ImportDialog, KITCHEN_DOOR, drawPlan } from "./plans.js";
import { Pupil } from "./pupil.js";

const SCREENS = {
  laptop: { viewport: { width: 1366, height: 768 } },
  phone: { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true },
};

async function check(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  // Fields, blocks and the table of marks scroll, and what is unseen is for screen readers.
  const tooWide = await page.evaluate(() =>
    [
      document.documentElement,
      ...document.querySelectorAll("header, .challenge, .ending, .transport, aside *, dialog"),
    ]
      .filter(
        (box) =>
          !box.matches("input, block-editor *, .grading .table, .unseen") &&
          box.scrollWidth > box.clientWidth + 1 &&
          box.clientWidth > 0,
      )
      .map((box) => box.outerHTML.slice(0, 80)),
  );
  expect(tooWide).toEqual([]);
}

for (const [screen, device] of Object.entries(SCREENS)) {
  for (const colorScheme of ["light", "dark"]) {
    test.describe(`${screen}, ${colorScheme}`, () => {
      test.use({ ...device, colorScheme, reducedMotion: "reduce" });

      test("has no accessibility violation and clips nothing", async ({ yard, site, page }) => {
        await yard.open(site);
        await yard.unfold();
        await yard.type("Seed", "-1");
        await check(page);
        await yard.arena.press("]");
        await check(page);
        await page.getByRole("tab", { name: "Setup" }).click();
        await yard.field("Behaviour").first().selectOption("evolved-seeker");
        for (const name of ["Play", "Train"]) {
          await yard.tab(name);
          await yard.unfold();
          await check(page);
        }
        await yard.tab("Edit");
        await yard.button("Next item").click();
        await check(page);
        await yard.button("JSON").click();
        await yard.field("Scenario JSON").fill("{");
        await yard.button("Apply").click();
        await yard.alert.waitFor();
        await check(page);
        await yard.button("Close").click();
        await yard.drop({ "room.pgm": "P2 2 1 255 254 0\n" });
        await check(page);
        await yard.button("Close").click();
        await yard.drop({ "hall.clf": "FLASER 4 1 2 3 9 0 0 0 0 0 0 1 host 1\n" });
        await yard.field("Scan").waitFor();
        await check(page);
        await yard.button("Close").click();
        await yard.tab("Robots");
        await yard.field("Robot to emulate").selectOption("LEGO NXT");
        await yard.button("Rehearse").click();
        await page.getByText("Set-up, not checked yet").click();
        await page.getByText("Self-check", { exact: true }).click();
        await yard.button("Arm").click();
        await yard.button("Begin the self-check").click();
        await expect(yard.button("Stop")).toBeInViewport();
        await check(page);
        for (const dialog of ["Scenarios", "Share", "Export", "Help"]) {
          await yard.button(dialog).click();
          await check(page);
          await yard.button("Close").click();
        }
        await yard.open(botyard("share", "convoy", "--at", "20", "--base", site));
        await yard.tab("Radio");
        await check(page);
        await yard.open(`${site}?embed`);
        await check(page);
      });

      test("nor do the ways in, the lessons, the blocks and the manual", async ({
        yard,
        site,
        page,
      }) => {
        const pupil = new Pupil(page);
        await page.goto(site);
        await page.getByTestId("commentary").waitFor();
        await check(page);
        await pupil.lesson("Drive");
        await yard.button("Hint").click();
        await pupil.category("Move");
        await check(page);
        await yard.drop({ "mine.rhai": "fn init() { drive(0.9); }\nfn tick() {}" });
        await yard.finish();
        await yard.button("Score").click();
        await yard.button("Next lesson").waitFor();
        await yard.tab("Setup");
        await check(page);
        await yard.button("Change a copy").click();
        await yard.button("Add to a set").waitFor();
        await check(page);
        await yard.button("Add to a set").click();
        await yard.button("Begin a set with it").click();
        await yard.field("Change this set").check();
        await pupil.card("Beat the seeker", "University course").waitFor();
        await check(page);
        await page.goto(`${site}manual/learn-missions.html`);
        await check(page);
        await page.getByRole("searchbox").fill("gripper");
        await page.locator("mark").first().waitFor();
        await check(page);
      });

      test("nor do a mission's goals, its robot and its marks", async ({ yard, site, page }) => {
        await yard.open(botyard("share", "line", "--at", "20", "--base", site));
        await yard.tab("Goals");
        await check(page);
        await yard.tab("Edit");
        await yard.button("Next item").click();
        await page.getByText("Build the body of robot").click();
        await yard.button("Plough").waitFor();
        await check(page);
        const terms = ["--brief", "Go round.", "--pass", "20", "--seeds", "1..2", "--time", "3"];
        await yard.open(botyard("challenge", "line", ...terms, "--base", site));
        await yard.tab("Grade");
        const entry = { name: "a.rhai", mimeType: "", buffer: Buffer.from("fn tick() {}") };
        await page.locator(".grading input[type=file]").last().setInputFiles(entry);
        await yard.button("Save as CSV").waitFor();
        await check(page);
      });

      test("nor do importing a plan and its table of rooms", async ({ yard, site, page }) => {
        await yard.open(site);
        await yard.drop({ "flat.png": await drawPlan(page) });
        const dialog = new ImportDialog(yard);
        await dialog.use("Door", KITCHEN_DOOR);
        await dialog.read();
        await check(page);
        await yard.field("Read as").selectOption("Plain grid");
        await dialog.read();
        await check(page);
        await yard.button("Undo correction").click();
        await dialog.take();
        await yard.finish();
        await check(page);
      });

      test("nor do comparing, racing and coding", async ({ yard, site, page }) => {
        await yard.open(botyard("share", "hide-and-seek", "--time", "60", "--base", site));
        await yard.tab("Compare");
        await yard.field("Against").selectOption("Hider: behaviour");
        await yard.field("Seeds").fill("3");
        await yard.button("Compare").click();
        await yard.button("Save CSV").waitFor();
        await page.getByText("Set a challenge").click();
        await check(page);
        await yard.button("Race").click();
        await page.getByText("Found: 0").first().waitFor();
        await check(page);
        await yard.button("Close").click();
        await yard.button("Make the link").click();
        await yard.button("Close").click();
        await yard.button("Score").click();
        await page.getByTestId("mark").waitFor();
        await page.getByText("Functions", { exact: true }).click();
        await yard.runScript("//! knows: map\nfn tick() { drive(1, `two`) } // wrong");
        await check(page);
      });
    });
  }
}
