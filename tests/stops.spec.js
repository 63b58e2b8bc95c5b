// Real robots stop, and stay stopped.

import { botyard, expect } from "./fixtures.js";
import { test } from "./hangar.js";

const STILL = "91 00 00 00 00";

/** Long enough for a key or a click that arms to have moved the robot. */
async function expectToStayStopped({ page, phase, wire, yard }) {
  await page.waitForTimeout(400);
  await expect(phase).toHaveText("Ready");
  await expect(yard.state).toHaveText("Paused");
  expect(wire.movesSinceStop).toEqual([]);
}

test("no stop key or stop button arms, however often it is pressed", async ({
  hangar,
  yard,
  page,
}) => {
  const wire = await hangar.connect("Roomba");
  const twice = (key) => async () => {
    for (let tap = 0; tap < 2; tap++) await page.keyboard.press(key, { delay: 80 });
  };
  const focused = (control, act) => () => control.focus().then(act);
  for (const stop of [
    twice("Space"),
    focused(yard.arena, twice("Space")),
    focused(yard.button("Disconnect"), twice("Space")),
    focused(yard.button("Disarm"), twice("Enter")),
    focused(yard.button("Stop"), twice("Enter")),
    () => yard.button("Disarm").dblclick({ delay: 80 }),
    () => yard.button("Stop").dblclick({ delay: 80 }),
    () => yard.button("Pause").dblclick({ delay: 80 }),
    () => page.keyboard.press("Space").then(twice("Enter")),
  ]) {
    await hangar.setOff();
    await wire.expectAfter(stop, "stop");
    await expectToStayStopped(hangar);
  }
  await yard.button("Arm").press("Space");
  await expectToStayStopped(hangar);
  await wire.expectAfter(() => yard.button("Arm").press("Enter"), "moving");
});

test("armed, the arrows drive and Enter lets go, wherever the focus is", async ({
  hangar,
  yard,
  page,
}) => {
  const wire = await hangar.connect("Roomba");
  const [cap, byHand] = [page.getByLabel("Speed cap"), page.getByLabel("By hand")];
  await yard.button("Arm").click();
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("By roomba")).toBeChecked();
  await byHand.click();
  for (const control of [byHand, cap, yard.field("Takes the place of")]) {
    await control.focus();
    await expect.poll(() => wire.written.at(-1)).toBe(STILL);
    await page.keyboard.down("ArrowUp");
    await expect.poll(() => wire.written.at(-1)).toBe("91 00 56 00 56");
    await page.keyboard.up("ArrowUp");
    await expect(byHand).toBeChecked();
    await expect(cap).toHaveValue("50");
  }
  await expect(hangar.phase).toHaveText("Armed");

  // A key that is let go in another window is never heard of again.
  await cap.focus();
  await wire.expectAfter(() => page.keyboard.down("ArrowLeft"), "moving");
  await page.evaluate(() => window.dispatchEvent(new Event("blur")));
  await expect.poll(() => wire.written.at(-1)).toBe(STILL);
});

for (const mistake of [`throw "no"`, "steer(0.0 / 0.0, 0)"]) {
  test(`a script that fails with ${mistake} stops both robots`, async ({ hangar, yard, page }) => {
    const scenario = JSON.parse(botyard("show", "root"));
    const source = `fn tick() { steer(0.05, 0); if time() > 1.0 { ${mistake} } }`;
    scenario.scripts = { "a.rhai": { language: "rhai", source } };
    scenario.robots.scripted = { behaviour: "a.rhai", model: "powered-up" };
    await hangar.open("root");
    await yard.drop({ "two.json": JSON.stringify(scenario) });
    await hangar.rehearse("iRobot Root");
    await hangar.rehearse("LEGO Powered Up");
    for (const name of ["By bounce", "By a.rhai"]) await page.getByLabel(name).check();
    await yard.button("Arm").click();
    await expect(hangar.state).toHaveText("Stopped and disarmed: a script failed.");
    await expect(hangar.phase).toHaveText(["Ready", "Ready"]);
    await expect(yard.state).toHaveText("Paused");
    await expect(yard.alert).toContainText("a.rhai, line 1");
  });
}

test("a second gamepad's button, the robot's cliff and the end of the run each stop it", async ({
  hangar,
  page,
}) => {
  await page.addInitScript(() => {
    window.pads = [0, 1].map(() => ({ axes: [0, 0], buttons: [{ pressed: false }] }));
    navigator.getGamepads = () => window.pads;
  });
  const wire = await hangar.connect("Roomba", "--time", "12");
  const press = (pressed) =>
    page.evaluate((it) => (window.pads[1].buttons[0].pressed = it), pressed);
  const causes = {
    "you pressed a button on the gamepad": () => press(true),
    "the Roomba is at a cliff": () => wire.reactions.cliff(true),
    "the run is over": () => {},
  };
  for (const [reason, cause] of Object.entries(causes)) {
    await hangar.setOff();
    await wire.expectAfter(cause, "stop");
    await expect(hangar.state).toContainText(new RegExp(reason, "i"));
    await expect(hangar.phase).toHaveText("Ready");
    await press(false);
    wire.reactions.cliff(false);
    await expect(hangar.card("Roomba")).not.toContainText("a drop ahead");
  }
});

test("a Roomba crawls until it is let go faster, and a stop leaves it no speed", async ({
  hangar,
  yard,
  page,
}) => {
  const wire = await hangar.connect("Roomba");
  await page.getByLabel("Speed cap").fill("100");
  await yard.button("Arm").click();
  await page.keyboard.down("ArrowUp");
  await expect.poll(() => wire.written.slice(-8)).toEqual(Array(8).fill("91 00 56 00 56"));
  await page.getByLabel("Let it go faster").check();
  await expect.poll(() => wire.written.at(-1)).toBe("91 01 e5 01 e5");
  await wire.expectAfter(() => page.keyboard.press("Space"), "stop");
  await page.keyboard.up("ArrowUp");

  const [time, before] = [
    await yard.digest.waitFor({ state: "attached" }).then(() => yard.time.textContent()),
    wire.written.length,
  ];
  await yard.button("Play").click();
  await expect(page.getByTestId("remark")).toContainText("once its real robots are armed");
  await expectToStayStopped(hangar);
  await expect(yard.time).toHaveText(time);
  await yard.button("Arm").click();
  await page.waitForTimeout(1000);
  await expect(yard.time).not.toHaveText(time);
  expect(wire.written.slice(before).filter((bytes) => wire.robot.moving.test(bytes))).toEqual([]);
});

test("a port is closed only once its last stop has been sent", async ({ hangar, yard }) => {
  const wire = await hangar.connect("Roomba");
  await hangar.setOff();
  await yard.button("Disconnect").click();
  await expect.poll(() => wire.written.slice(-3)).toEqual([`${STILL} 8a 00`, "80", "ad"]);
});

test("a hub is let go only once it has acknowledged a stop", async ({ hangar, yard, page }) => {
  await hangar.connect("LEGO Powered Up");
  await hangar.setOff();
  await yard.button("Disconnect").click();
  const brake = (port) => ["writeValueWithResponse", 8, 0, 0x81, port, 0x11, 0x51, 0, 127];
  await expect
    .poll(() => page.evaluate(() => window.operations))
    .toEqual(expect.arrayContaining([brake(0), brake(1)]));
});
