// A newcomer's first minute: the ways in, the gallery, the camera, the end of a run and the manual.

import { botyard, expect, test } from "./fixtures.js";
import { drawPlan } from "./plans.js";

const way = (page, name) => page.getByRole("button", { name });

test("the first screen says who is winning, in no jargon, and each way in leads there", async ({
  yard,
  site,
  page,
}) => {
  await page.goto(site);
  await expect(page.getByTestId("commentary")).toContainText("the hiders, who are winning");
  expect(await page.locator("body").innerText()).not.toMatch(/rmcl|belief|digest|localis/i);

  for (const [name, tab] of [
    ["Compare methods", "Compare"],
    ["Connect a robot", "Robots"],
  ]) {
    await way(page, name).click();
    await expect(page.getByRole("tab", { name: tab, selected: true })).toBeVisible();
    await yard.button("Botyard").click();
  }
  await way(page, "Learn to program a robot").click();
  await expect(page.getByRole("dialog", { name: "Lessons" })).toBeVisible();
  await page.keyboard.press("Escape");
  const choosing = page.waitForEvent("filechooser");
  await way(page, "Try my own floor plan").click();
  const plan = { name: "flat.png", mimeType: "image/png", buffer: await drawPlan(page) };
  await (await choosing).setFiles(plan);
  await expect(page.getByRole("dialog", { name: "Import a map" })).toBeVisible();
});

test("the gallery has one card for each preset, and a method's title comes before its name", async ({
  yard,
  site,
  page,
}) => {
  await yard.open(site);
  const chosen = yard.field("Behaviour").first().locator(":checked");
  await expect(chosen).toHaveText("Particle search (rmcl)");
  await expect(yard.field("Tick")).toHaveCount(0);
  await yard.button("Scenarios").click();
  const { presets } = JSON.parse(botyard("list", "--json"));
  await expect(page.locator("[data-preset]")).toHaveCount(presets.length);
  const real = page.locator("dialog section", { hasText: "Drive a real robot" });
  await expect(real.locator('[data-preset="toio"]')).toBeVisible();
});

test("only layers with something in them are listed, and the camera can follow a robot", async ({
  yard,
  site,
  page,
}) => {
  await yard.open(botyard("share", "coverage", "--at", "20", "--base", site));
  await expect(yard.field("Visits")).toBeVisible();
  await expect(yard.field("Missed at the end")).toHaveCount(0);

  const shown = page.getByRole("group", { name: "Layers" }).locator(":checked");
  while ((await shown.count()) > 0) await shown.first().click();
  await yard.button("Follow").click();
  for (const time of ["20", "60"]) {
    await yard.field("Timeline").fill(time);
    await expect(yard.time).toHaveText(`${time}.00 s`);
    await yard.painted(1);
    const opacityInMiddle = await yard.arena.evaluate((canvas) => {
      const pixel = canvas.getContext("2d").getImageData(canvas.width / 2, canvas.height / 2, 1, 1);
      return pixel.data[3];
    });
    expect(opacityInMiddle).toBe(255);
  }
  await yard.arena.press("Shift+ArrowLeft");
  await expect(yard.button("Follow")).toHaveAttribute("aria-pressed", "false");
});

test("the end of a run says how it went, and offers another", async ({ yard, site, page }) => {
  await yard.open(botyard("share", "hide-and-seek", "--time", "15", "--base", site));
  await yard.finish();
  const result = page.getByRole("region", { name: "Result" });
  await expect(result).toContainText("Time ran out after 15 s");
  await expect(result).toContainText("0 of 2 hiders found");
  await yard.button("Try another seed").click();
  await expect(yard.field("Seed")).not.toHaveValue("1");
  await yard.button("Write your own").click();
  await expect(yard.button("Write blocks for seeker")).toBeVisible();
});

test.describe("with a service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("each tab links to its page of the manual, which is searched offline", async ({
    yard,
    site,
    page,
    context,
  }) => {
    await yard.open(site);
    for (const tab of await page.getByRole("tab").all()) {
      await tab.click();
      const href = await page.getByRole("link", { name: "Manual" }).getAttribute("href");
      expect((await page.request.get(site + href)).ok(), href).toBe(true);
    }
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await context.setOffline(true);

    await yard.button("Help").click();
    const opening = context.waitForEvent("page");
    await page.getByRole("link", { name: "the ten-minute tutorial" }).click();
    const manual = await opening;
    await expect(manual.getByRole("heading", { level: 1 })).toContainText("Your first behaviour");
    await manual.getByRole("searchbox").fill("keybord toolbox");
    await manual.getByRole("link", { name: "Program with blocks: With a keyboard" }).click();
    await expect(manual.getByRole("heading", { name: "With a keyboard" })).toBeInViewport();
  });
});
