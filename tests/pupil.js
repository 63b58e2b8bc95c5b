// Someone at the lessons and the blocks.

import { readFileSync } from "node:fs";
import { Yard, expect, root } from "./fixtures.js";

export const read = (file) => readFileSync(`${root}/${file}`, "utf8");

export class Pupil extends Yard {
  constructor(page) {
    super(page);
    this.blocks = page.locator("block-editor");
    this.python = page.getByRole("textbox", { name: "The Python that the blocks make" });
    this.result = page.getByRole("region", { name: "Result", exact: true });
    this.challenge = page.getByRole("region", { name: "Challenge" });
  }

  /** Its card in the Lessons dialog. */
  card(name, set = "First steps") {
    const cards = this.page.getByRole("region", { name: set }).getByRole("button");
    return cards.filter({ has: this.page.getByText(new RegExp(`^\\d+\\. ${name}$`)) });
  }

  async lesson(name, set) {
    if (!(await this.page.getByRole("dialog").isVisible())) await this.button("Lessons").click();
    await this.card(name, set).click();
    await expect(this.title).toHaveText(new RegExp(name));
    await this.settled();
  }

  /** The blocks of a type in the program, or with `true` in the open toolbox. */
  block(type, isInToolbox = false) {
    const canvas = isInToolbox ? ".blocklyFlyout" : ".blocklySvg";
    return this.blocks.locator(`${canvas} g.${type}`);
  }

  /** The number or the choice that reads so. */
  value(text) {
    return this.blocks.locator(".blocklySvg .blocklyEditableField", { hasText: text });
  }

  async category(name) {
    await this.blocks.getByRole("treeitem", { name }).click();
  }

  /** Drags a block out of the open toolbox, and joins it under another. */
  async join(type, above) {
    const grip = { x: 8, y: 20 };
    const [from, to] = await Promise.all(
      [this.block(type, true), above].map((it) => it.locator("> path").first().boundingBox()),
    );
    await this.page.mouse.move(from.x + grip.x, from.y + grip.y);
    await this.page.mouse.down();
    await this.page.mouse.move(from.x + 120, from.y + grip.y, { steps: 4 });
    await this.page.mouse.move(to.x + grip.x, to.y + to.height + grip.y, { steps: 6 });
    await this.page.mouse.up();
  }

  text() {
    return this.blocks.evaluate((editor) => editor.value);
  }
}
