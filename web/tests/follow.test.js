// Following a solution, and reviewing a game.

import assert from "node:assert/strict";
import { test } from "node:test";
import { verify } from "../lib/index.js";
import {
  afterNewBoard,
  assertInView,
  board,
  button,
  open,
  page,
  PHONE,
  press,
  pressAll,
  reload,
  shownLength,
  shows,
  SIX_MOVES,
  SOLVED,
  text,
  THIRTY_ONE_MOVES,
  tile,
} from "./player.js";

test("one thumb follows a solution on a phone, with no scrolling", async () => {
  await open({ board: SIX_MOVES }, PHONE);
  await button("Solve").tap();
  for (const [index, step] of ["7 down", "4 down", "1 left", "2 up", "5 left", "6 up"].entries()) {
    await shows("step-text", `Slide ${step}`);
    assert.equal(await text("step-count"), `Move ${index + 1} of 6`);
    assert.equal(await page.locator("[data-hint]").textContent(), step[0]);
    await assertInView("#board", "#step", "#back", "#next");
    await button("Next move").tap();
  }
  assert.deepEqual([await board(), await page.evaluate(() => scrollY)], [SOLVED, 0]);
  await button("Previous move").tap();
  assert.equal(await board(), "1 2 3/4 5 0/7 8 6");
  for (const id of ["#back", "#next"]) assert.ok((await page.locator(id).boundingBox()).height >= 60);
});

test("a run of slides can be one step", async () => {
  await open({ board: SIX_MOVES, solve: 1 });
  await page.getByLabel("A run of slides is one step").check();
  assert.deepEqual([await text("step-text"), await text("step-count")], ["Slide 4 down", "Step 1 of 5 · 2 tiles"]);
  await press("Next move");
  assert.equal(await board(), "0 1 3/4 2 5/7 8 6");
  await press("Previous move");
  assert.equal(await board(), SIX_MOVES);
});

test("a slip off the solution is taken back, and the proof is still there", async () => {
  await open({ board: SIX_MOVES, solve: 1 });
  await press("Next move");
  await tile(2).click();
  await shows("kept", "an optimal solution (6 moves)");
  await press("Undo");
  assert.deepEqual([await text("verdict"), await text("step-count")], ["Proved optimal", "Move 2 of 6"]);
});

test("the multi-tile metric counts a line of tiles once, and is in the address", async () => {
  await open({ board: THIRTY_ONE_MOVES, solve: 1 });
  await shows("length", /^31$/);
  await page.getByLabel("Search for").selectOption("none");
  await afterNewBoard(() => page.getByLabel("One move slides").selectOption("multi"));
  assert.equal(new URL(page.url()).searchParams.get("metric"), "multi");
  await press("Solve");
  await shows("verdict", /^Proved optimal/);
  const length = await shownLength();
  // No 8-puzzle takes more than 24 moves in this metric.
  assert.ok(length <= 24);
  for (let move = 0; move < length; move++) await page.locator("#board").press("n");
  assert.deepEqual([await board(), await text("message")], [SOLVED, `Solved in ${length} moves!`]);
});

test("the solution is copied in each notation", async () => {
  await open({ board: SIX_MOVES, solve: 1 }, { permissions: ["clipboard-read", "clipboard-write"] });
  const expected = {
    tiles: "DDLULU",
    blank: "UURDRD",
    numbers: "7 4 1 2 5 6",
    cells: "1,0 0,0 0,1 1,1 1,2 2,2",
    runs: "D2LULU",
  };
  for (const [notation, moves] of Object.entries(expected)) {
    await page.getByLabel("Notation").selectOption(notation);
    await press("Copy moves");
    await shows("copy-moves", "Copied");
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), moves);
    assert.ok((await verify(SIX_MOVES, moves, { notation })).solved);
  }
});

test("a review sets the game against the best, and shows where moves were lost", async () => {
  await open({ board: "1 2 3/4 5 6/0 7 8" });
  for (const number of [7, 5, 5, 8]) await tile(number).click();
  await press("Review my game");
  await shows("review-best", "2 moves");
  await reload();
  assert.equal(await text("review-played"), "4 moves");
  assert.deepEqual(await page.locator("#losses li").allTextContents(), ["Moves 2 to 3 Better left out lost 2"]);
  await page.locator("#losses button").click();
  assert.equal(await board(), "1 2 3/4 5 6/7 0 8");
  await tile(8).click();
  await press("Review my game");
  await shows("review-summary", "A perfect game");
  await page.goBack();
  await shows("review-played", "4 moves");

  // Each action means the position on show, and neither it nor a stray tap drops the review.
  const actions = [
    [() => press("Hint"), "message", "Slide 8 left. Exactly 1 to go."],
    [() => press("Solve"), "length", /^1$/],
    [() => press("Undo"), "move-count", "0 moves"],
    [() => tile(7).click(), "move-count", "2 moves"],
  ];
  for (const [act, id, expected] of actions) {
    await page.locator("#losses button").click();
    await act();
    await shows(id, expected);
    await shows("review-played", "4 moves");
  }
});

test("no review is offered of the solver's own game", async () => {
  await open({ board: SIX_MOVES });
  await pressAll("Solve", "Go to the end");
  assert.ok(await page.locator("#review").isHidden());
});

test("a review in the multi-tile metric finds the place of a loss that begins inside a line of tiles", async () => {
  await open({ board: "1 2 3/0 4 5/7 8 6", metric: "multi" });
  for (const number of [5, 5, 8, 8, 5, 6]) await tile(number).click();
  await press("Review my game");
  await shows("review-best", "2 moves");
  for (const loss of await page.locator("#losses button").all()) {
    await loss.click();
    assert.match(await board(), /^1 2 3\/4 (0 5|5 0)\/7 8 6$/);
  }
  await shows("losses", "lost");
});
