// The Code tab, scripts in links, and challenges.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { botyard, expect, root, test } from "./fixtures.js";

const SEEKER = readFileSync(path.join(root, "examples/seeker.rhai"), "utf8");

test("a student mends a challenge's script, scores it, and is graded the same", async ({
  yard,
  site,
  page,
}, info) => {
  await yard.open(site);
  await yard.tab("Compare");
  await yard.field("Seeds").fill("12");
  await page.getByText("Set a challenge").click();
  await yard.field("Starter").selectOption("The task's, in Rhai");
  await yard.button("Make the link").click();
  const challenge = await page.getByRole("textbox", { name: "Link", exact: true }).inputValue();

  await page.goto("about:blank");
  await yard.open(challenge);
  await expect(page.getByRole("region", { name: "Challenge" })).toContainText(
    "Beat rmcl with a script for seeker, on seeds 1 to 12",
  );
  await expect(page.getByRole("tab")).toHaveText(["Setup", "Inspect", "Code", "Grade"]);
  await yard.field("Playback speed").selectOption("10×");

  await yard.runScript(SEEKER.replace("fill(1);", "fill(1;"));
  await expect(yard.alert).toContainText("entry.rhai, line 11: Expecting");
  await expect(page.locator(".cm-lintRange-error").first()).toContainText("this");
  await yard.button("Score").click();
  await expect(yard.alert.first()).toContainText("line 11");

  await yard.runScript(SEEKER.replace("fn tick() {", "fn tick() {\n    while true {}"));
  await expect(page.getByRole("group", { name: "Console" })).toContainText(
    /line 17: it took over \d+ steps/,
  );
  await expect(yard.state).toHaveText(/Running|At /);

  await yard.runScript(SEEKER);
  await yard.button("Score").click();
  const mark = await page.getByTestId("mark").textContent({ timeout: 60_000 });
  await expect(yard.alert).toHaveCount(0);

  const folder = info.outputPath("class");
  mkdirSync(folder, { recursive: true });
  writeFileSync(path.join(folder, "student.txt"), await yard.shareLink());
  const table = botyard("grade", challenge, folder, "--csv", info.outputPath("marks.csv"));
  expect(table.split("\n").at(-1).split(/ +/).slice(0, 2)).toEqual(["student.txt", mark]);

  await yard.button("Watch my worst run").click();
  const worstSeed = readFileSync(info.outputPath("marks.csv"), "utf8")
    .split("\n")[1]
    .split(",")[12];
  await expect(page.getByRole("status", { name: "Replay" })).toContainText(`seed ${worstSeed}`);
  expect(JSON.parse(botyard("show", await yard.shareLink())).seed).toBe(Number(worstSeed));
  await yard.tab("Setup");
  await expect(yard.field("Count").first()).toBeDisabled();
  await yard.drop({ "room.pgm": "P2 1 1 255 254\n" });
  await expect(yard.alert).toContainText("a challenge fixes its arena");
});

test("every function gives the same bits as on the command line, and rewinds", async ({
  yard,
  site,
  page,
}) => {
  const script = `robots.bots.behaviour=${path.join(root, "tests/everything.rhai")}`;
  const options = ["wander", "--set", script, "--set", "robots.bots.count=4", "--time", "20"];
  await yard.open(botyard("share", ...options, "--base", site));
  const native = JSON.parse(botyard("run", ...options, "--json"));
  expect([await yard.finish(), native.faults]).toEqual([native.digest, undefined]);

  await yard.tab("Code");
  await yard.field("Timeline").fill("7");
  await expect(page.locator(".console p").last()).toContainText("6.90 s robot 3");
  expect(await yard.finish()).toBe(native.digest);
});

test("the engine and the editor are fetched only when they are needed", async ({
  yard,
  site,
  page,
}) => {
  const fetched = new Set();
  page.on("request", (request) =>
    fetched.add(/full_bg|editor\.js|python\//.exec(request.url())?.[0]),
  );
  const extras = () => [...fetched].filter(Boolean);
  await yard.open(site);
  await yard.tab("Code");
  await expect(yard.button("Write a script for hider")).toBeVisible();
  expect(extras()).toEqual([]);

  await yard.button("Write a script for seeker").click();
  await expect(yard.editor).toContainText("random_place()");
  expect(extras()).toEqual(["full_bg", "editor.js"]);
  await expect(page.getByRole("group", { name: "Console" })).toContainText(
    "10.00 s robot 2 visit 1",
  );
});

test("the editor completes the API, and keeps a draft across a reload", async ({
  yard,
  site,
  page,
}) => {
  await yard.open(site);
  await yard.drop({ "Mine.RHAI": "fn tick() {\r\n\r\n}" });
  await yard.editor.click();
  await page.keyboard.press("Control+Home");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.type("line_of");
  await expect(page.getByRole("option", { name: /line_of_sight/ })).toHaveAttribute(
    "aria-selected",
    "true",
  );
  await page.getByRole("option", { name: /line_of_sight/ }).click();
  await expect(yard.editor).toContainText("line_of_sight(from, to)");

  await page.reload();
  await yard.tab("Code");
  await expect(yard.editor).toContainText("line_of_sight(from, to)");
  await yard.runScript(`fn tick() { print("<img src=x>") }`);
  await expect(page.locator(".console p").first()).toContainText("<img src=x>");
  const saved = await yard.download("Save file");
  expect(saved["mine.rhai"].toString()).toBe(yard.scenario().scripts["Mine.rhai"].source);
});

test("the deepest recursion stops its robot and not the worker", async ({ yard, site }) => {
  await yard.open(botyard("share", "wander", "--base", site));
  for (const nest of ["- ".repeat(55) + "tick()", "abs(".repeat(12) + "tick()" + ")".repeat(12)]) {
    await yard.drop({ "deep.rhai": `fn tick() { ${nest} }` });
    await expect(yard.alert).toContainText("calls go too deep");
  }
});

test("Run plays the new program, and not the old one meanwhile", async ({ yard, site, page }) => {
  await yard.open(botyard("share", "hide-and-seek", "--at", "0", "--base", site));
  await yard.drop({ "seeker.rhai": SEEKER });
  await expect(yard.editor).toContainText("fn tick()");
  await yard.settled();
  // From now on, only the worker that is spoken to next hears anything, until it is released.
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    const held = [];
    let onScreen;
    Worker.prototype.postMessage = function (...message) {
      onScreen ??= this;
      if (this === onScreen) postMessage.apply(this, message);
      else held.push(() => postMessage.apply(this, message));
    };
    window.release = () => {
      Worker.prototype.postMessage = postMessage;
      held.forEach((post) => post());
    };
  });
  await yard.field("Timeline").fill("1");
  await expect(yard.time).toHaveText("1.0 s");

  await yard.button("Run").click();
  await expect(page.getByText("Opening…")).toBeVisible();
  await expect(yard.button("Play")).toBeVisible();
  await expect(yard.time).toHaveText("1.0 s");
  await page.evaluate(() => window.release());
  await expect(yard.state).toHaveText("Running");
});
