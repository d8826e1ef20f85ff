// Entering a puzzle with no typing: tiles, walls and goals.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  afterNewBoard,
  assertInView,
  board,
  boardBecomes,
  button,
  centreOf,
  drag,
  enter,
  open,
  page,
  PHONE,
  press,
  pressAll,
  reload,
  shows,
  SIX_MOVES,
  SOLVED,
  text,
  THIRTY_ONE_MOVES,
  tile,
} from "./player.js";

const swap = async (a, b) => drag(await centreOf(tile(a)), await centreOf(tile(b)));

test("on a phone, tapping the numbers in order enters a puzzle, with no scrolling", async () => {
  await open({}, PHONE);
  await button("Tap it in").tap();
  await page.getByLabel("Columns").waitFor();
  await assertInView("#board", "#keypad", "#check", "#edit-solve");
  await page.getByLabel("Columns").selectOption("3");
  await page.getByLabel("Rows").selectOption("3");
  for (const key of ["8", "6", "7", "2", "4"]) await button(key).tap();
  assert.deepEqual([await board(), await text("check")], ["8 6 7/2 4 5/3 1 0", "4 cells to go."]);
  await button("7").tap();
  assert.deepEqual([await board(), await text("check")], ["8 6 7/2 4 5/3 1 0", "7 is already in row 1."]);
  await button("Undo").tap();
  await reload();
  // The last tile goes in by itself, and tapping it anyway does no harm.
  for (const key of ["5", "4", "3", "Blank", "1"]) await button(key).tap();
  await shows("check", "This board can be solved");
  await button("Solve it").tap();
  await shows("length", /^31$/);
  assert.equal(await board(), THIRTY_ONE_MOVES);
});

test("dragging swaps two tiles, and the verdict follows each swap", async () => {
  await open({ board: SOLVED });
  await press("Tap it in");
  await shows("editor", "drag two tiles");
  await swap(1, 2);
  await shows("check", "cannot be solved");
  assert.ok(await button("Play it").isDisabled());
  await swap(3, 8);
  await shows("check", "This board can be solved");
  await swap(4, 5);
  await page.getByRole("button", { name: /^Swap/ }).click();
  await shows("check", "This board can be solved");
  const entered = await board();
  await afterNewBoard(() => press("Play it"));
  assert.equal(await board(), entered);
  await press("Last game");
  await boardBecomes(SOLVED);
});

test("Cancel and Back leave the editor, with the game as it was, and Undo brings the work back", async () => {
  await open({ board: SIX_MOVES });
  await tile(7).click();
  for (const leave of [() => press("Cancel"), () => page.goBack()]) {
    await pressAll("Tap it in", 5, 2);
    await leave();
    await boardBecomes("4 1 3/0 2 5/7 8 6");
    await press("Undo");
    await boardBecomes("5 2 3/0 1 4/7 8 6");
    await leave();
    await shows("move-count", "1 move");
  }
});

test("a goal and a board that are tapped in reading order are exactly those, and the goal is named", async () => {
  await open({ board: "1 2 3/4 = 5/6 7 0", goal: "top-row" }, PHONE);
  await press("Tap it in");
  await shows("goal-name", "Top row");
  await pressAll(1, 2, 3, 4, 5, 6, 7, 8, "Blank");
  await pressAll("Goal", 1, 2, 3, 8, "Blank", 4, 7, 6, 5);
  await pressAll("Tiles", 2, 8, 3, 1, 6, 4, 7, "Blank", 5);
  assert.deepEqual([await board(), await text("goal-name")], ["2 8 3/1 6 4/7 0 5", "1 2 3 / 8 0 4 / 7 6 5"]);
  await press("Solve it");
  await shows("length", /^5$/);
  assert.match(await text("explanation"), /^Goal: Snail/);
  await assertInView("#goal-name", "#board");
});

test("one key on a new editor swaps two tiles, and a large board's keys stay in view", async () => {
  await open({ board: SOLVED }, PHONE);
  await pressAll("Tap it in", 5);
  assert.equal(await board(), "5 2 3/4 1 6/7 8 0");
  for (const side of ["Columns", "Rows"]) await page.getByLabel(side).selectOption("7");
  await assertInView("#board", "#key-blank", "#key-wall", "#edit-solve");
});

test("numbers are typed, and a 4x4 may show 16 and lack another", async () => {
  await open();
  await press("Tap it in");
  await shows("editor", /./);
  await page.keyboard.type("1 2 3 4 5 7 0 8 9 10 11 12 13 14 15 16");
  await shows("goal-name", "In order, with no 6");
  await press("Solve it");
  await shows("step-text", "Slide 7 right");
  assert.equal(await text("length"), "1");
});

test("the editor works by keyboard alone", async () => {
  await open({ board: SOLVED });
  await button("Tap it in").press("Enter");
  await shows("editor", /./);
  assert.equal(await page.evaluate(() => document.activeElement.id), "board");
  for (const key of ["ArrowDown", "ArrowDown", "ArrowRight", "Shift+ArrowRight"]) await page.keyboard.press(key);
  assert.deepEqual([await board(), await text("announcer")], ["1 2 3/4 5 6/7 0 8", "Row 3, column 3: 8."]);
  await button("Solve it").press("Enter");
  await shows("length", /^1$/);
  assert.equal(await page.evaluate(() => document.activeElement.id), "next");
});

test("a wall is entered, stops tiles, is solved around, and stays in a scramble and a link", async () => {
  await open({ board: SOLVED });
  await pressAll("Tap it in", 1, 2, 3, 4, 8, 5, "Wall", "Blank", 6);
  await shows("check", "This board can be solved");
  await afterNewBoard(() => press("Play it"));
  const entered = "1 2 3/4 8 5/= 0 6";
  assert.equal(new URL(page.url()).searchParams.get("board"), entered);
  await page.keyboard.press("ArrowRight");
  await page.locator(".wall").click();
  assert.equal(await board(), entered);
  await press("Solve");
  await shows("verdict", /^Proved optimal/);
  await press("Go to the end");
  assert.equal(await board(), "1 2 3/4 5 6/= 8 0");
  await afterNewBoard(() => press("Scramble"));
  const scrambled = await board();
  assert.deepEqual([scrambled.indexOf("="), scrambled.split(/[ /]/).sort()], [12, entered.split(/[ /]/).sort()]);
});

test("a board that its walls make unsolvable says so, and has a way on", async () => {
  await open({ board: SOLVED });
  await enter("3 1 2/5 = 4/7 6 0");
  await shows("board-error", /^The board cannot be solved/);
  assert.equal(await board(), SOLVED);
  await pressAll("Correct it in the editor", "Deal a board that can be solved");
  await shows("check", "This board can be solved");
});

test("a goal is drawn with any-tile cells, and only its named tiles must arrive", async () => {
  await open({ board: SIX_MOVES });
  await pressAll("Tap it in", "Goal");
  await boardBecomes(SOLVED);
  await pressAll(1, ...Array(8).fill("Any"));
  await boardBecomes("1 ? ?/? ? ?/? ? ?");
  await press("Solve it");
  await shows("verdict", /^Proved optimal/);
  await press("Go to the end");
  assert.deepEqual([await board(), await text("message")], ["1 0 3/4 2 5/7 8 6", "Solved in 3 moves!"]);
  assert.equal(await page.locator(".tile.homeless").count(), 7);
  assert.equal(await page.getByLabel("Your goal").inputValue(), "1 ? ?\n? ? ?\n? ? ?");
  await afterNewBoard(() => press("Scramble"));
  assert.equal(new URL(page.url()).searchParams.get("goal"), "1 ? ?/? ? ?/? ? ?");
});

test("a drawn goal follows the board's walls", async () => {
  await open({ board: SIX_MOVES, goal: "2 3 1/4 5 6/7 8 0" });
  await press("Tap it in");
  await shows("editor", /./);
  await tile(4).click();
  await pressAll("Wall", "Goal");
  await boardBecomes("= 3 1/2 5 6/7 8 0");
});

test("the top row and the fringe are in the menu", async () => {
  await open({ board: THIRTY_ONE_MOVES });
  for (const [goal, solved] of [
    ["top-row", /^1 2 3\//],
    ["fringe", /^1 2 3\/4 . .\/7 /],
  ]) {
    await afterNewBoard(() => page.locator("#goal").selectOption(goal));
    await pressAll("Solve", "Go to the end");
    assert.match(await board(), solved);
  }
});
