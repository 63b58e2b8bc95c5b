// Takes the manual's pictures of the built site: node tests/screenshots.js

import { chromium } from "@playwright/test";
import { readFileSync } from "node:fs";
import path from "node:path";
import { Yard, botyard, expect, root, serveSite } from "./fixtures.js";
import { ImportDialog, drawPlan } from "./plans.js";
import { Pupil } from "./pupil.js";

const PICTURES = {
  "hide-and-seek": ["hide-and-seek", "--at", "40"],
  belief: ["hide-and-seek", "--set", "robots.seeker.behaviour=belief", "--at", "40"],
  localise: ["localise", "--at", "0.1"],
  coverage: ["coverage", "--at", "700"],
  "ball-hunt": ["ball-hunt", "--seed", "2", "--at", "20"],
  convoy: ["convoy", "--at", "30"],
  swarm: ["swarm-door", "--at", "15"],
  explore: ["coverage", "--set", "robots.cleaner.behaviour=explore", "--at", "25"],
  slam: ["slam", "--at", "420"],
  mission: ["push", "--at", "38"],
};

/** Cleaners that get a small picture, of the arena alone. */
const CLASSICS = ["bounce", "roomba", "nearest-food", "weighted-food"];

const { url, server } = await serveSite();
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
async function open(scenario, viewport) {
  const yard = new Yard(await browser.newPage({ viewport }));
  await yard.open(botyard("share", ...scenario, "--base", url));
  await expect(yard.digest).toBeAttached({ timeout: 60_000 });
  await yard.painted(1);
  return yard;
}
const file = (name) => ({ path: path.join(root, "docs/images", `${name}.png`) });

for (const [name, scenario] of Object.entries(PICTURES)) {
  const { page } = await open(scenario, { width: 1366, height: 768 });
  if (name === "convoy") await page.getByRole("tab", { name: "Radio" }).click();
  await page.screenshot(file(name));
  await page.close();
}
const pupil = new Pupil((await open(["goal", "--at", "0"], { width: 1366, height: 768 })).page);
await pupil.lesson("Drive");
await pupil.button("Run").click();
await pupil.result.waitFor({ timeout: 60_000 });
await pupil.button("Hint").click();
await pupil.page.screenshot(file("blocks"));
await pupil.page.close();

const editing = await open(["coverage", "--at", "0"], { width: 1366, height: 768 });
await editing.tab("Edit");
for (let item = 0; item < 3; item++) await editing.button("Next item").click();
await editing.painted(1);
await editing.page.screenshot(file("edit"));

const owner = await open(["hide-and-seek", "--at", "0"], { width: 1366, height: 768 });
await owner.drop({ "flat.png": await drawPlan(owner.page) });
const dialog = new ImportDialog(owner);
await dialog.use("Measure", [50, 372], [550, 372]);
await owner.field("Measured line").fill("10");
await dialog.read();
await owner.page.screenshot(file("import"));
await dialog.take();
for (const [index, name] of ["Kitchen", "Lounge", "Bedroom"].entries()) {
  await owner.type(`Name of room ${index + 1}`, name);
}
await owner.finish();
await owner.painted(1);
await owner.page.screenshot(file("rooms"));
await owner.page.close();

const comparing = await open(["hide-and-seek", "--at", "40"], { width: 1366, height: 768 });
await comparing.tab("Compare");
await comparing.page.getByRole("checkbox", { name: "evolved-seeker" }).check();
await comparing.field("Seeds").fill("50");
await comparing.button("Compare").click();
await comparing.button("Save CSV").waitFor({ timeout: 120_000 });
await comparing.page.screenshot(file("compare"));

await comparing.open(botyard("challenge", "hide-and-seek", "--python", "--base", url));
const tutorial = readFileSync(path.join(root, "docs/learn/tutorial.md"), "utf8");
await comparing.runScript(tutorial.split("```python\n").at(-1).split("```")[0]);
await comparing.button("Score").click();
await comparing.page.getByTestId("mark").waitFor({ timeout: 600_000 });
await comparing.field("Timeline").fill("40");
await comparing.editor.press("Control+Home");
await expect(comparing.time).toHaveText("40.0 s");
await comparing.page.screenshot(file("code"));
await comparing.page.close();

const rehearsal = await open(["toio", "--seed", "3", "--at", "0"], { width: 1366, height: 768 });
await rehearsal.page.getByRole("tab", { name: "Robots" }).click();
await rehearsal.field("Robot to emulate").selectOption("toio");
await rehearsal.button("Rehearse").click();
await rehearsal.page.getByRole("radio", { name: "By rmcl" }).check();
await rehearsal.button("Arm").click();
await expect(rehearsal.time).toHaveText(/^12\./, { timeout: 30_000 });
await rehearsal.page.screenshot(file("robots"));
await rehearsal.page.close();

for (const name of CLASSICS) {
  const scenario = [
    "coverage",
    "--seed",
    "2",
    "--set",
    `robots.cleaner.behaviour=${name}`,
    "--at",
    "500",
  ];
  await (await open(scenario, { width: 560, height: 760 })).arena.screenshot(file(name));
}
await browser.close();
server.close();
