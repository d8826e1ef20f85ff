// Every view of the page, for fingers and screen readers, in light and dark.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { drawGradient } from "./drawings.js";
import { chooseFile, open, page, PHONE, press, pressAll, shows, tile } from "./player.js";

const VIEWS = {
  first: () => tile(1).waitFor(),
  solution: () => pressAll("Solve", "Next move"),
  async review() {
    for (const number of [5, 5, 8]) await tile(number).click();
    await press("Review my game");
    await shows("losses", "lost");
  },
  async saved() {
    await press("Restart");
    await page.getByText("Saved in this browser").click();
    await page.getByLabel("A move costs").selectOption("number");
    await shows("games", "solved");
    await page.getByLabel("Tile costs").waitFor();
  },
  async learn() {
    await page.getByLabel("A move costs").selectOption("");
    await press("Learn");
    await shows("lesson-title", "Stage");
  },
  async splits() {
    await tile(8).click();
    await press("Review my game");
    await shows("losses", "perfect");
  },
  editor: () => pressAll("Tap it in", 2, 1, 3, 4),
  async unsolvable() {
    await pressAll(5, 6, 7, 8);
    await shows("check", "cannot be solved");
  },
  goal: () => pressAll("Goal", "Any"),
  async framer() {
    await press("Cancel");
    await shows("game", /./);
    await chooseFile("picture-file", Buffer.from(await page.evaluate(drawGradient, [300, 200]), "base64"));
    await shows("frame-done", "Done");
  },
};

/** A checkbox is pressed by its label. */
function smallTargets() {
  const targets = [...document.querySelectorAll("button, summary, select, textarea, input, #board")];
  return targets
    .map((target) => (target.type === "checkbox" ? target.labels[0] : target))
    .filter((target) => target.offsetParent && Math.min(target.offsetWidth, target.offsetHeight) < 44)
    .map((target) => target.id || target.textContent);
}

test("each view has targets of 44 px, fits a small phone, and has no fault that axe can find", async () => {
  await open({ board: "1 2 3/4 5 6/0 7 8" }, { ...PHONE, viewport: { width: 320, height: 640 } });
  await page.evaluate(axe.source);
  for (const [view, reach] of Object.entries(VIEWS)) {
    await reach();
    assert.deepEqual(await page.evaluate(smallTargets), [], view);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, view);
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      const { violations } = await page.evaluate(() => window.axe.run());
      const faults = violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target)}`);
      assert.deepEqual(faults, [], `${view}, ${colorScheme}: ${faults}`);
    }
  }
});
