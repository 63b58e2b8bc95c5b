// Laser logs in the page, and runs saved as ROS 2 bags.

import { readFileSync, writeFileSync } from "node:fs";
import { botyard, expect, test } from "./fixtures.js";

/** A bag of the first minute of the `mapping` preset. */
function record(path) {
  botyard("run", "mapping", "--time", "60", "--bag", path);
  return readFileSync(path);
}

test("a dropped log is mapped to the same bits as by the command, and becomes the arena", async ({
  yard,
  site,
  page,
}, info) => {
  const [bag, poses] = ["hall.mcap", "poses.csv"].map((name) => info.outputPath(name));
  await yard.open(site);
  await yard.drop({ "hall.mcap": record(bag) });
  const dialog = page.getByRole("dialog", { name: "Map a laser log" });
  const picture = () => dialog.locator("canvas").evaluate((canvas) => canvas.toDataURL());
  const seek = async (scan) => {
    await yard.field("Scan").fill(String(scan));
    await dialog.getByText(`Scan ${scan} of 1201`).waitFor();
  };
  await dialog.getByText(/Scan \d\d+ of/).waitFor();
  await seek(1201);
  const whole = await picture();
  await seek(100);
  expect(await picture()).not.toBe(whole);
  await seek(1201);

  botyard("slam", bag, "--poses", poses, "--map-out", info.outputPath("hall.yaml"));
  const saved = await yard.download("Save map and poses", 3);
  expect(saved["hall-poses.csv"].toString()).toBe(readFileSync(poses, "utf8"));
  expect(saved["hall.pgm"].equals(readFileSync(info.outputPath("hall.pgm")))).toBe(true);

  await yard.button("Clean this floor").click();
  await expect(dialog).toBeHidden();
  await expect.poll(() => yard.scenario().summary).toContain("laser log");
  expect(yard.scenario().task.name).toBe("coverage");
});

test("a log with no scans says what it has, and a run is saved as the command saves it", async ({
  yard,
  site,
}, info) => {
  await yard.open(botyard("share", "mapping", "--time", "3", "--base", site));
  await yard.drop({ "wheels.clf": "ODOM 1 2 3 0 0 0 1 host 1\n" });
  await expect(yard.alert).toContainText("It has: ODOM");
  await yard.button("Close").click();

  await yard.finish();
  await yard.button("Export").click();
  const [own, native] = ["page.mcap", "native.mcap"].map((name) => info.outputPath(name));
  writeFileSync(own, Object.values(await yard.download("MCAP"))[0]);
  botyard("run", "mapping", "--time", "3", "--bag", native);
  expect(botyard("slam", own, "--json")).toBe(botyard("slam", native, "--json"));
});
