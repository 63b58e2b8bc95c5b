// Programs in blocks.

import { readdirSync } from "node:fs";
import { scriptIn } from "./desk.js";
import { expect, pythonLink, root, test } from "./fixtures.js";
import { Pupil, read } from "./pupil.js";

const ROVER = ["goal", "robot"];
const STARTER = read("crates/workbench/src/view/blocks-starter.py");

// So that no run starts until it is asked for.
test.use({ reducedMotion: "reduce" });

async function openStarter(yard, site) {
  const pupil = new Pupil(yard.page);
  await yard.open(pythonLink(site, STARTER, ROVER));
  await yard.tab("Code");
  await pupil.block("drive").waitFor();
  return pupil;
}

test("blocks are fetched when needed, make Python, light up, travel in a link and give way to Python", async ({
  yard,
  site,
  page,
}) => {
  const [pupil, fetched] = [new Pupil(page), []];
  page.on("request", (request) => fetched.push(request.url()));
  await yard.open(site);
  await yard.preset("line");
  await yard.tab("Code");
  expect(fetched.join()).not.toContain("blocks");
  await yard.button("Write blocks for robot").click();

  await pupil.category("Control");
  await pupil.join("wait", pupil.block("turn"));
  await pupil.value(/^1$/).click();
  await page.keyboard.type("60\n");
  await expect(pupil.python).toContainText("robot.wait(60)");
  await yard.button("Run").click();
  await expect(pupil.block("wait")).toHaveClass(/is-running/, { timeout: 60_000 });
  await expect(pupil.block("drive")).not.toHaveClass(/is-running/);

  const [text, link] = [await pupil.text(), await yard.shareLink()];
  expect(scriptIn(link)).toBe(text);
  await yard.button("Carry on in Python").click();
  await expect(yard.editor).toContainText("robot.wait(60)");
  await expect(yard.editor).not.toContainText("# blocks");
  await yard.arena.press("Control+z");
  await expect(pupil.block("wait")).toBeVisible();
});

test("a block is added and a number changed with the keyboard alone", async ({
  yard,
  site,
  page,
}) => {
  const pupil = await openStarter(yard, site);
  await yard.button("Run").focus();
  for (const key of ["Tab", "t", "ArrowRight", "Enter", "ArrowDown", "Enter"]) {
    await page.keyboard.press(key);
  }
  await expect(pupil.python).toContainText(/(robot.drive\(0.3\).*){2}/);
  for (const key of ["ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await page.keyboard.type("55\n");
  await expect(pupil.python).toContainText("robot.drive(0.55)");
  // Tab leads out, past the three buttons that zoom and any tip that is still showing.
  const focus = pupil.blocks.locator(":focus");
  for (let press = 0; press < 6 && (await focus.count()); press++) await page.keyboard.press("Tab");
  await expect(focus).toHaveCount(0);
});

test("every stored block program opens, and still makes its own Python", async ({ yard, site }) => {
  const pupil = await openStarter(yard, site);
  const files = ["lessons/first-steps", "tests/solutions/first-steps"].flatMap((folder) =>
    readdirSync(`${root}/${folder}`).flatMap((name) =>
      name.endsWith(".py") ? `${folder}/${name}` : [],
    ),
  );
  for (const text of [STARTER, ...[...files, "tests/every-block.py"].map(read)]) {
    await pupil.blocks.evaluate((editor, text) => editor.setAttribute("text", text), text);
    const python = await pupil.blocks.evaluate((editor) => editor.python);
    expect(python).toBe(text.split("\n# blocks ")[0]);
  }

  for (const name of ["Move", "Sense", "Control", "Maths", "Show"]) {
    await pupil.category(name);
    const offered = pupil.blocks.locator(".blocklyFlyout .blocklyBlockCanvas > .blocklyBlock");
    await offered.first().waitFor();
    for (const type of await offered.evaluateAll((all) => all.map((it) => it.classList[0]))) {
      expect(read("tests/every-block.py")).toContain(`"type":"${type}"`);
    }
  }
});

test("Python that was changed by hand opens as Python, and blocks that are broken lose nothing", async ({
  yard,
  site,
}) => {
  const pupil = await openStarter(yard, site);
  const vast = '"type":"controls_if","extraState":{"elseIfCount":1e9}';
  for (const [broken, cause] of [
    [STARTER.replace('"type":"turn"', vast), "elseIfCount is out of range"],
    [STARTER.replace('"type":"turn"', '"type":"fly"'), 'no block "fly"'],
    [STARTER.slice(0, -20), "cannot be shown"],
  ]) {
    await yard.drop({ "mine.py": broken });
    await expect(yard.alert).toContainText(cause);
    expect(scriptIn(await yard.shareLink())).toBe(broken);
  }
  await yard.drop({ "mine.py": `\uFEFF${STARTER.replaceAll("\n", "\r\n")}` });
  await expect(pupil.block("turn")).toBeVisible();
  await yard.drop({ "mine.py": STARTER.replace("drive(0.3)", "drive(0.7)") });
  await expect(yard.editor).toContainText("robot.drive(0.7)");
});
