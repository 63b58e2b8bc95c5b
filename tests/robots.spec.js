// Real robots, as far as a browser without a radio can go.

import { writeFile } from "node:fs/promises";
import { botyard, expect } from "./fixtures.js";
import { test } from "./hangar.js";
import { ROBOTS } from "./peripherals.js";

for (const name of Object.keys(ROBOTS)) {
  test(`${name}: connect, arm, drive, sense, run, lose the link, reconnect`, async ({
    hangar,
    yard,
    page,
  }) => {
    const wire = await hangar.connect(name);
    const [title] = name.split(", by");
    const card = hangar.card(title);
    const warning = name === "Roomba" ? "has no limit of its own" : "If its link is lost";
    await expect(hangar.card("Arming")).toContainText(warning);
    for (const control of ["Timeline", "Playback speed", "Reset", "Step"]) {
      await expect(yard.field(control)).toBeDisabled();
    }
    await yard.arena.press("ArrowUp", { delay: 300 });
    expect(wire.written.filter((bytes) => wire.robot.moving.test(bytes))).toEqual([]);

    await yard.button("Arm").click();
    await wire.expectAfter(() => page.keyboard.down("ArrowLeft"), "moving");
    await page.keyboard.up("ArrowLeft");
    wire.reactions.sense(true);
    await expect(card).toContainText(wire.robot.reading);
    wire.reactions.sense(false);
    await wire.expectAfter(() => yard.button("Stop").click(), "stop");
    await hangar.setOff();

    await wire.drop();
    await expect(hangar.phase).toHaveText("No link");
    await expect(hangar.state).toHaveText(`Stopped and disarmed: the ${title} lost its link.`);
    await expect(yard.state).toHaveText("Paused");
    const time = await yard.time.textContent();
    await yard.button("Reconnect").click();
    await expect(hangar.phase).toHaveText("Ready");
    await expect(yard.time).toHaveText(time);
    await wire.expectAfter(() => yard.button("Stop").click(), "stop");
    await hangar.setOff();

    await wire.expectAfter(() => yard.button("Disconnect").click(), "stop");
    await expect(yard.field("Timeline")).toBeEnabled();
  });
}

test("a micro:bit's own firmware stops its motors when the page goes quiet", async ({ hangar }) => {
  const wire = await hangar.connect("micro:bit");
  await hangar.setOff();
  await expect.poll(wire.reactions.isDriving, { intervals: [20] }).toBe(true);
  wire.reactions.hear = () => {};
  await expect.poll(wire.reactions.isDriving, { intervals: [20] }).toBe(false);
});

test("a Pybricks program runs in the arena, and then on a hub until it is stopped", async ({
  hangar,
  yard,
  page,
}) => {
  const wire = await hangar.plug("Pybricks hub");
  await hangar.open("goal");
  await hangar.tab("Code");
  await yard.button("Write Pybricks for robot").click();
  const output = page.getByRole("group", { name: "Console" });
  await expect(output).toContainText("Turning after", { timeout: 60_000 });
  await expect(page.getByRole("img", { name: /display has \d+ pixels lit/ })).toBeVisible();

  await yard.runScript("import pybricks\nx = = 1");
  await yard.button("Run on hub").click();
  await expect(output).toContainText(/could not be compiled.*line 2/s);
  expect(wire.written).toEqual([]);

  await yard.runScript("import pybricks\nprint('my own words')");
  for (const stop of [() => yard.button("Stop hub").click(), () => yard.arena.press("Space")]) {
    await yard.button("Run on hub").click();
    await expect(output).toContainText("Running on the hub");
    expect(wire.reactions.memory().toString("latin1")).toMatch(/__main__\0M\6.*my own words/s);
    wire.reactions.print("<b>3</b> mm\r\n");
    await expect(output).toContainText("hub <b>3</b> mm");
    await wire.expectAfter(stop, "stop");
    await expect(output).toContainText("The program on the hub has ended");
  }
});

test("the self-check asks about each move, and ends in a report", async ({
  hangar,
  yard,
  page,
}) => {
  await hangar.open("spike");
  await hangar.rehearse("LEGO SPIKE Prime");
  await page.getByText("Self-check", { exact: true }).click();
  await expect(yard.button("Begin the self-check")).toBeDisabled();
  await yard.button("Arm").click();
  for (const answer of [
    "Begin the self-check",
    "Yes",
    "No",
    "Skip",
    "Nothing happens",
    "Yes",
    "Yes",
  ]) {
    await yard.button(answer).click();
  }
  const report = page.getByRole("group", { name: "Report" });
  await expect(report).toContainText(
    /self-check of an emulated robot\s+Left wheel: passed .* right/,
  );
  await expect(report).toContainText(/Right wheel: FAILED.*Bumper: skipped.*Lost link: passed/s);
  await expect(hangar.phase).toHaveText("Armed");
});

test("each cause of a stop sends the stop, and disarms", async ({ hangar, yard, page }) => {
  const wire = await hangar.connect("Roomba");
  const hide = (hidden) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
    }, hidden);
  const causes = {
    "you pressed Stop": () => yard.button("Stop").click(),
    "you disarmed": () => yard.button("Disarm").dblclick({ delay: 80 }),
    // The key repeats.
    "you pressed Space": async () => {
      for (let repeat = 0; repeat < 3; repeat++) await page.keyboard.down("Space");
      await page.keyboard.up("Space");
    },
    "the tab was hidden": () => hide(true).then(() => hide(false)),
    "the run was paused": () => yard.button("Pause").click(),
    "a dialog covered the Stop button": () => yard.shareLink(),
    "the Roomba went silent": async () => {
      wire.isMuted = true;
      await expect(hangar.phase).toHaveText("Silent");
      wire.isMuted = false;
    },
    "the simulator went silent": () =>
      page.workers()[0].evaluate(() => {
        for (const end = Date.now() + 1500; Date.now() < end;);
      }),
    "the scenario changed": () => yard.drop({ "roomba.json": botyard("show", "roomba") }),
    "the page was closed": () => page.evaluate(() => window.dispatchEvent(new Event("pagehide"))),
  };
  for (const [reason, cause] of Object.entries(causes)) {
    await hangar.setOff();
    await wire.expectAfter(cause, "stop");
    await expect(hangar.state).toHaveText(`Stopped and disarmed: ${reason}.`);
    await page.waitForTimeout(300);
    expect(wire.movesSinceStop).toEqual([]);
  }
  expect(wire.written.slice(-8)).toContain("ad");
});

test("a simulator that crashes stops the robot, and loses nothing", async ({
  hangar,
  yard,
  page,
}) => {
  const wire = await hangar.connect("Roomba");
  await hangar.setOff();
  yard.expectsFaults = true;
  const fail = () =>
    page.workers()[0].evaluate(() => reportError(new Error("index out of bounds")));
  await wire.expectAfter(fail, "stop");
  await expect(hangar.state).toContainText("the simulator failed");
  await yard.button("Start again").click();
  await hangar.setOff();
});

test("the stick and a gamepad drive under the cap", async ({ hangar, yard, page }) => {
  await page.addInitScript(() => {
    window.pad = { axes: [0, 0], buttons: [{ pressed: false }] };
    navigator.getGamepads = () => [null, window.pad];
  });
  const wire = await hangar.connect("Roomba");
  await page.getByLabel("Speed cap").fill("20");
  await page.getByLabel("Let it go faster").check();
  await yard.button("Arm").click();
  await page.getByRole("group", { name: /^Stick/ }).hover({ position: { x: 52, y: 8 } });
  await page.mouse.down();
  // Three of its steps of 28.5 mm/s are the most that is under a fifth of 500.
  await expect.poll(() => wire.written.at(-1)).toBe("91 00 56 00 56");
  await page.mouse.up();
  await expect.poll(() => wire.written.at(-1)).toBe("91 00 00 00 00");
  await page.evaluate(() => (window.pad.axes = [0, 1]));
  await expect.poll(() => wire.written.at(-1)).toBe("91 ff aa ff aa");
  await wire.expectAfter(() => page.evaluate(() => (window.pad.buttons[0].pressed = true)), "stop");
  const speeds = wire.written
    .filter((bytes) => bytes.startsWith("91"))
    .map((bytes) => Buffer.from(bytes.replaceAll(" ", ""), "hex"));
  expect(
    Math.max(...speeds.flatMap((it) => [1, 3].map((at) => Math.abs(it.readInt16BE(at))))),
  ).toBe(86);
});

test("a framing error is recovered from without disarming", async ({ hangar, yard }) => {
  const wire = await hangar.connect("Roomba");
  await yard.button("Arm").click();
  await wire.fail("FramingError");
  wire.reactions.sense(true);
  await expect(hangar.card("Roomba")).toContainText(wire.robot.reading);
  await expect(hangar.phase).toHaveText("Armed");
});

test("a dismissed chooser and a connection that hangs each say so", async ({ hangar, yard }) => {
  const wire = await hangar.plug("toio");
  wire.chooser = "cancel";
  await yard.button(wire.button).click();
  await expect(yard.alert).toHaveText("No robot was chosen.");
  Object.assign(wire, { chooser: "select", hangs: true });
  await yard.button(wire.button).click();
  await expect(hangar.phase).toHaveText("Connecting");
  await expect(yard.alert).toContainText("Connecting took too long");
  await expect(yard.button("Reconnect")).toBeVisible();
});

test("a browser without the APIs and an insecure page each say so", async ({
  hangar,
  yard,
  page,
}) => {
  await hangar.open("toio");
  await page.evaluate(() =>
    ["bluetooth", "serial"].forEach((api) => delete Navigator.prototype[api]),
  );
  for (const [button, api] of [
    ["Connect by Bluetooth", "Bluetooth"],
    ["Connect by serial", "Serial"],
  ]) {
    await yard.button(button).click();
    await expect(yard.alert).toContainText(`This browser has no Web ${api}.`);
  }
  await page.evaluate(() => Object.defineProperty(window, "isSecureContext", { value: false }));
  await yard.button("Connect by serial").click();
  await expect(yard.alert).toContainText("only on a secure page");
});

test("a rehearsed toio finds the hiders, and its recording replays anywhere", async ({
  hangar,
  yard,
  page,
}, info) => {
  await hangar.open("toio");
  await hangar.rehearse("toio");
  await expect(hangar.card("Emulated toio")).toContainText(/measured on its mat.*Virtualcamera/);
  await page.getByLabel("Speed cap").fill("100");
  await page.getByRole("radio", { name: "By rmcl" }).check();
  await yard.button("Arm").click();
  await expect(yard.state).toHaveText("Completed", { timeout: 70_000 });
  await expect(yard.score).toHaveText("2 of 2");
  const digest = await yard.digest.textContent();

  const saved = {};
  for (const button of ["Save scenario", "Save CSV"]) {
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      yard.button(button).click(),
    ]);
    saved[button] = Buffer.concat(await (await download.createReadStream()).toArray()).toString();
  }
  expect(saved["Save CSV"]).toMatch(/^t,id,cap,.*,speed,turn,hatch\n0,2,1,/);
  await writeFile(info.outputPath("run.json"), saved["Save scenario"]);
  expect(JSON.parse(botyard("run", info.outputPath("run.json"), "--json")).digest).toBe(digest);
  await yard.button("Replay").click();
  await expect(yard.field("Timeline")).toBeEnabled();
  await expect(yard.state).toHaveText("Paused");
  expect(await yard.finish()).toBe(digest);
});

test("two makes rehearse at once, and a set-up is checked and remembered", async ({
  hangar,
  yard,
  page,
}) => {
  await hangar.open("powered-up");
  await hangar.rehearse("LEGO Powered Up");
  await hangar.rehearse("Roomba");
  await hangar.card("Emulated Roomba").getByLabel("Takes the place of").selectOption("A new robot");
  await expect(page.getByRole("group", { name: "Layers" })).toContainText("Roomba");
  await page.getByText("Set-up, not checked yet").click();
  await yard.button("Arm").click();
  await expect(hangar.phase).toHaveText(["Armed", "Armed"]);
  await yard.button("1. Forward 20 cm").click();
  const measure = page.getByLabel("It went forward by");
  await measure.fill(String(2 * Number(await measure.inputValue())));
  await yard.button("Save").click();
  await expect(yard.field("Wheel size")).toHaveValue(/^11[12]/);
  await yard.type("Track", "0");
  await expect(yard.alert).toContainText("it must be a number from 20 to 1000 mm");

  await hangar.card("Emulated Roomba").getByRole("button", { name: "Drop link" }).click();
  await expect(hangar.phase).toHaveText(["Ready", "No link"]);
  await page.reload();
  await hangar.tab("Robots");
  await hangar.rehearse("LEGO Powered Up");
  await page.getByText("Set-up", { exact: true }).click();
  await expect(yard.field("Wheel size")).toHaveValue(/^11[12]/);
});
