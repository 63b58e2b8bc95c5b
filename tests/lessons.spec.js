// Lessons, from a child's first block to a teacher's own set.

import { readFileSync, readdirSync } from "node:fs";
import { scriptIn } from "./desk.js";
import { botyard, expect, root, test } from "./fixtures.js";
import { Pupil, read } from "./pupil.js";

const SLOW = { timeout: 90_000 };

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true });

  test("a program runs after three taps, and the first lesson is passed and remembered", async ({
    yard,
    site,
    page,
  }) => {
    test.slow();
    const pupil = new Pupil(page);
    await page.goto(site);
    await expect(page.getByRole("button", { name: "Connect a robot" })).toBeInViewport({
      ratio: 1,
    });
    await page.getByRole("button", { name: "Learn to program a robot" }).tap();
    await pupil.card("Drive").tap();
    await yard.button("Run").tap();
    await expect(pupil.result).toContainText("Still to do: Stop in garage", SLOW);
    await expect(yard.arena).toBeInViewport({ ratio: 1 });

    await yard.button("Hint").tap();
    await expect(pupil.challenge).toContainText("Press the number");
    await pupil.value("30").tap();
    await page.keyboard.type("90\n");
    await yard.button("Run").tap();
    await yard.button("Check it on every seed").tap(SLOW);
    await yard.button("Next lesson").tap(SLOW);
    await expect(pupil.card("A square")).toBeFocused();

    await page.goto(site);
    await yard.button("Lessons").tap();
    await expect(pupil.card("Drive")).toContainText("✓ Pass");
    const { "botyard.progress": file } = await yard.download("Save my progress");
    await pupil.lesson("Drive");
    await expect(pupil.python).toContainText("robot.drive(0.9)");

    await page.evaluate(() => localStorage.clear());
    await yard.drop({ "botyard (1).progress": file });
    await expect(pupil.card("Drive")).toContainText("✓ Pass");
  });
});

test("every lesson opens, a university one is passed, and no solution is in the site", async ({
  yard,
  site,
  page,
}) => {
  test.slow();
  const pupil = new Pupil(page);
  await yard.open(site);
  await yard.button("Lessons").click();
  const count = JSON.parse(read("lessons/sets.json")).flatMap((it) => it.lessons).length;
  await expect(page.getByRole("dialog").getByText(/^\d+\. (?!It does not open)\w/)).toHaveCount(
    count,
  );
  await pupil.lesson("Go to goal", "University course");
  await yard.drop({ "mine.py": read("tests/solutions/university/go_to_goal.py") });
  await expect(yard.editor).toContainText("math.atan2");
  await yard.button("Score").click();
  await expect(yard.button("Next lesson")).toBeVisible(SLOW);

  const texts = readdirSync(`${root}/dist`, { recursive: true })
    .filter((name) => /\.(json|html|js)$/.test(name))
    .map((name) => readFileSync(`${root}/dist/${name}`, "utf8"));
  const solutions = readdirSync(`${root}/tests/solutions`, { recursive: true });
  for (const name of solutions.filter((name) => name.endsWith(".py"))) {
    const text = JSON.stringify(JSON.stringify(read(`tests/solutions/${name}`)).slice(1, -1));
    expect(
      texts.filter((it) => it.includes(text.slice(1, -1))),
      name,
    ).toEqual([]);
  }
});

test("a teacher changes a copy, and a student gets the set by link or by file", async ({
  yard,
  site,
  page,
  context,
}) => {
  const pupil = new Pupil(page);
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await yard.open(site);
  await pupil.lesson("Drive");
  await yard.drop({ "answer.rhai": "fn init() { drive(0.9); } // the secret\nfn tick() {}" });
  await yard.button("Write blocks for robot").click();
  await pupil.block("turn").waitFor();
  await yard.tab("Setup");
  await yard.button("Change a copy").click();
  await expect(yard.title).toHaveText("Drive (copy)");
  for (const [label, text] of [
    ["Name", "42"],
    ["Hints", "Look <b>first</b>.\n\nThen leap."],
  ]) {
    await yard.field(label).fill(text);
    await yard.field(label).blur();
    await yard.settled();
  }
  await yard.type("Time limit", "33");
  await yard.tab("Goals");
  await yard.tab("Setup");
  await yard.button("Add to a set").click();
  await yard.button("Begin a set with it").click();
  await yard.field("Change this set").check();
  await yard.field("Title of the set").fill("Class 7B");
  await yard.field("Title of the set").blur();
  await yard.button("Close").click();
  await pupil.lesson("A square");
  await yard.button("Lessons").click();
  await yard.button("Add the lesson on screen").click();
  await yard.button("Copy its link").click();
  await page.getByText(/^Copied/).waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  const { "class-7b.lessons": file } = await yard.download("Save it as a file");
  const [first] = JSON.parse(file).lessons;
  expect(botyard("show", first)).not.toContain("the secret");
  expect(scriptIn(first)).toContain("# blocks ");

  await page.evaluate(() => localStorage.clear());
  await page.goto("about:blank");
  await page.goto(link);
  await expect(pupil.card("A square", "Class 7B")).toBeVisible();
  await pupil.lesson("42", "Class 7B");
  await yard.button("Hint").click();
  await yard.button("Another hint").click();
  await expect(pupil.challenge.getByRole("listitem")).toHaveText([
    "Look <b>first</b>.",
    "Then leap.",
  ]);
  expect(yard.scenario().time_limit).toBe(33);
  await expect(page.getByRole("tab", { name: "Goals" })).toHaveCount(0);

  await yard.drop({ "class-7b.lessons": `\uFEFF${file}` });
  await expect(page.getByRole("region", { name: "Class 7B" })).toHaveCount(1);
  await yard.button("Close").click();
  await page.goto(link.slice(0, -100));
  await expect(yard.alert).toContainText("may have been cut short");
  await expect(yard.title).toHaveText("42");
});
