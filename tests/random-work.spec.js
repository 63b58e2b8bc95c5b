// Whatever a user does, in whatever order, no typed text is lost, and only what is shown is
// shared or scored.

import { Desk, gradeOf, links, scriptIn } from "./desk.js";
import { dice, expect, test } from "./fixtures.js";

const SEEDS = process.env.BOTYARD_SEEDS?.split(",").map(Number) ?? [1, 2];
const ROUNDS = 2;

test.use({ reducedMotion: "reduce" });

class User {
  /** Every note that has been typed, and not undone on purpose. */
  notes = new Set();
  #typed = 0;

  constructor(desk, links, roll, info) {
    Object.assign(this, { desk, desks: [desk], links, roll, info });
  }

  /** Those that leave the editor's text as it is. */
  harmless = {
    run: async () => {
      await this.desk.editor.press("Control+Enter");
    },
    reload: () => this.desk.reload(),
    share: async (text) => expect(scriptIn(await this.desk.shareLink())).toBe(text),
    "score or compare": async (text) => {
      if (!(await this.isChallenge())) return this.desk.compare();
      expect(await this.desk.mark()).toBe(gradeOf(this.links.challenge, text, this.info));
    },
    "watch a run": async () => {
      const { desk } = this;
      if (await this.isChallenge()) {
        await desk.mark();
        await desk.button("Watch my worst run").click();
      } else {
        // The results may well be of an older script, or another tab's scenario.
        await desk.tab("Compare");
        await desk.field("Seeds").waitFor();
        if (!(await desk.results.count())) await desk.compare();
        await desk.results.locator("circle").nth(this.roll(4)).click();
      }
      await expect(desk.replay).toBeVisible();
    },
  };

  others = {
    type: async () => {
      const note = `note ${this.#typed++}.`;
      await this.desk.write(note);
      this.notes.add(note);
    },
    "second tab": async () => {
      if (this.desks.length === 1) {
        this.desks.push(new Desk(await this.desk.page.context().newPage()));
        await this.desks[1].visit(this.desk.page.url());
      }
      this.desk = this.desks.find((desk) => desk !== this.desk);
      await this.desk.page.bringToFront();
    },
    "open a link": async () => {
      const link = this.roll(2) ? this.links.challenge : this.links.plain;
      if (this.roll(2)) return this.desk.visit(link);
      await this.desk.page.evaluate(async (link) => {
        if (location.href === link) return;
        await new Promise((changed) => {
          addEventListener("hashchange", changed, { once: true });
          location.href = link;
        });
      }, link);
      await this.desk.settled();
    },
    undo: async (text) => {
      const { desk } = this;
      await desk.arena.press("Control+z");
      // Sharing waits for all that came before it.
      const undone = scriptIn(await desk.shareLink());
      expect(await desk.text()).toBe(undone);
      if (undone !== text && this.roll(2)) {
        await desk.arena.press("Control+Shift+z");
        return expect.poll(() => desk.text()).toBe(text);
      }
      for (const note of this.notes) {
        if (text.includes(note) && !undone.includes(note)) this.notes.delete(note);
      }
    },
  };

  async isChallenge() {
    return (await this.desk.button("Score").count()) > 0;
  }

  /** Every action once, in a random order, with typing before most. */
  round() {
    const left = Object.keys({ ...this.harmless, ...this.others });
    const order = Array.from(left, () => 0).map(() => left.splice(this.roll(left.length), 1)[0]);
    return order.flatMap((name) => (this.roll(3) ? ["type", name] : [name]));
  }

  async act(name) {
    const text = await this.desk.text();
    await (this.harmless[name] ?? this.others[name])(text);
    // A needless click would leave the editor, and so put its text in the scenario.
    if (!(await this.desk.editor.isVisible())) await this.desk.tab("Code");
    if (this.harmless[name]) {
      await this.desk.settled();
      expect(await this.desk.text()).toBe(text);
    }
    const saved = (await this.desk.savedScripts()).join();
    expect([...this.notes].filter((note) => !saved.includes(note))).toEqual([]);
  }
}

for (const seed of SEEDS) {
  test(`random work, from seed ${seed}`, async ({ yard, site }, info) => {
    test.slow();
    const user = new User(new Desk(yard.page), links(site, info), dice(seed), info);
    await user.desk.visit(seed % 2 ? user.links.challenge : user.links.plain);
    for (let round = 0; round < ROUNDS; round++) {
      for (const name of user.round()) await test.step(name, () => user.act(name));
    }
  });
}
