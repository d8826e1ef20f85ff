// Learn, off the usual path. jobs.test.js goes along that.

import assert from "node:assert/strict";
import { test } from "node:test";
import { scramble } from "../lib/index.js";
import { board, open, page, press, reload, shows, SIX_MOVES, text, tile } from "./player.js";

test("a practice outlives a reload, and Scramble deals the same stage again", async () => {
  await open({ board: SIX_MOVES, learn: "rows" });
  await shows("lesson-title", "row 1");
  await page.getByLabel("Practise").selectOption("1");
  await shows("lesson-title", "Practise");
  const title = await text("lesson-title");
  await reload();
  await press("Scramble");
  await shows("lesson-title", title);
  assert.match(await board(), /^1 2 3\//);
});

test("a stage of the review is played again from its start", async () => {
  await open({ board: "1 2 3/4 5 6/0 7 8", learn: "tiles" });
  for (const number of [7, 5, 5, 8]) await tile(number).click();
  await press("Review my game");
  await page.locator("#losses button", { hasText: "played 3, best 1" }).click();
  assert.equal(await board(), "1 2 3/4 5 6/7 0 8");
  await page.locator("[data-hint]").click();
  await shows("message", "Solved in 2 moves");
});

test("a search in stages that is stopped gives a whole solution", async () => {
  const puzzle = await scramble({ size: "8x8", seed: 1 });
  await open({ board: puzzle.board, learn: "rows" });
  await page.getByLabel("Search for").selectOption("none");
  await press("Solve");
  await shows("message", "Solving in stages");
  await press("Stop");
  await shows("verdict", "In stages");
  await press("Go to the end");
  assert.equal(await board(), puzzle.goal);
});

test("a board on which the method gets stuck is solved without it", async () => {
  const stuck = "2 3 4 7/1 = 6 11/12 5 10 14/8 0 9 13";
  await open({ board: stuck, learn: "tiles", solve: 1 });
  await press("Do without stages");
  await shows("verdict", /optimal/);
  await press("Go to the end");
  await shows("message", "Solved");
});
