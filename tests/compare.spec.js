// The Compare tab.

import { readFileSync } from "node:fs";
import path from "node:path";
import { botyard, expect, root, test } from "./fixtures.js";

test("an experiment's link gives the command line's numbers, and any run replays", async ({
  yard,
  site,
  page,
}, info) => {
  await yard.open(botyard("share", "hide-and-seek", "--time", "200", "--base", site));
  await yard.tab("Compare");
  await yard.field("Against").selectOption("Hider: behaviour");
  await yard.field("Seeds").fill("6");
  await yard.button("Compare").click();
  await expect(
    page.getByRole("group", { name: "One against the other" }).getByRole("cell"),
  ).toHaveCount(4);
  await yard.button("Share the experiment").click();
  const link = await page.getByRole("textbox", { name: "Link", exact: true }).inputValue();

  await page.goto("about:blank");
  await yard.open(link);
  await yard.button("Compare").click();
  const [csv] = Object.values(await yard.download("Save CSV"));
  const text = botyard("compare", link, "--csv", info.outputPath("runs.csv"));
  expect(csv.toString()).toBe(readFileSync(info.outputPath("runs.csv"), "utf8"));
  // A dialog must leave all that is behind it as it was.
  await yard.shareLink();
  const results = page.getByRole("region", { name: "Results" });
  await expect(results.getByRole("status").locator("p")).toHaveText(text.split("\n").slice(-2));

  const [seeker, hider, seed, , time] = csv.toString().trim().split("\n").at(-1).split(",");
  await results.locator("circle").last().click();
  await yard.settled();
  await yard.finish();
  const { robots, ...replayed } = JSON.parse(botyard("show", await yard.shareLink()));
  expect([robots.seeker.behaviour, robots.hider.behaviour, replayed.seed]).toEqual([
    seeker,
    hider,
    Number(seed),
  ]);
  expect(parseFloat(await yard.time.textContent())).toBe(Number(time));
});

test("the tutorial leads to the reader's own worst game", async ({ yard, site, page }) => {
  test.slow();
  const tutorial = readFileSync(path.join(root, "docs/learn/tutorial.md"), "utf8");
  const [, row] = /In the row of\s+`(.+?)`,\s+click\s+the\s+dot\s+farthest/.exec(tutorial);
  await yard.open(botyard("share", "hide-and-seek", "--time", "150", "--base", site));
  await yard.tab("Code");
  await yard.button("Write Python for seeker").click();
  await yard.runScript([...tutorial.matchAll(/```python\n([^]*?)```/g)].at(-1)[1]);
  await yard.tab("Compare");
  await yard.field("Seeds").fill("3");
  await yard.button("Compare").click();
  const dots = page.locator(".strips g", { hasText: row }).locator("circle");
  await expect(dots).toHaveCount(3, { timeout: 120_000 });
  const across = await dots.evaluateAll((all) => all.map((dot) => dot.cx.baseVal.value));
  const worst = across.lastIndexOf(Math.max(...across));
  await dots.nth(worst).click();
  await expect(page.getByRole("status", { name: "Replay" })).toContainText(
    `seeker.py at seed ${worst + 1}`,
  );
});

test("a comparison can be cancelled, and a bad value is refused by name", async ({
  yard,
  site,
  page,
}) => {
  await yard.open(site);
  await yard.tab("Compare");
  await yard.field("Seeds").fill("9000");
  await yard.button("Compare").click();
  await expect(page.getByText(/^[1-9]\d* of 18000 runs/)).toBeVisible();
  await yard.button("Cancel").click();
  await expect.poll(() => page.workers().length).toBe(1);

  await yard.field("Vary").selectOption("Seeker: particles");
  await yard.field("Values of robots.seeker.params.particles").fill("100, lots");
  await yard.button("Compare").click();
  await expect(yard.alert).toContainText('the particles of seeker is "lots"');
});

test("a race plays each variant to its own end, on one timeline", async ({ yard, site, page }) => {
  await yard.open(site);
  await yard.tab("Compare");
  await yard.button("Race").click();
  await yard.field("Race speed").selectOption("Max");
  const timeOf = (seeker) =>
    JSON.parse(
      botyard("run", "hide-and-seek", "--set", `robots.seeker.behaviour=${seeker}`, "--json"),
    ).time;
  const lanes = page.getByRole("dialog").locator("figcaption");
  const endings = ["rmcl", "belief"].map(
    (seeker) => `${seeker}Found: 2 of 2 · completed at ${timeOf(seeker)} s`,
  );
  await expect(lanes).toHaveText(endings, { timeout: 60_000 });

  await yard.field("Race time").fill("5");
  await expect(lanes).toHaveText(["rmclFound: 0 of 2", "beliefFound: 0 of 2"]);
  await yard.button("Close").click();
  await expect.poll(() => page.workers().length).toBe(1);
});

test("the benchmark route runs the command line's suite", async ({ yard, site, page }) => {
  await page.goto(`${site}?bench`);
  const { cases } = JSON.parse(botyard("bench", "wander-10", "--seconds", "0", "--json"));
  const first = page.locator("[data-case]").first();
  await expect(first).toContainText(cases[0].name);
  await expect(first).toContainText(/robot-steps.*mean speed 0\.[12]/);
  await yard.button("Close").click();
  await expect(first).toHaveCount(0);
});
