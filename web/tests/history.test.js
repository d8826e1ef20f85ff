// One state: the form, the board, the solution and the address agree, and no change loses a game.

import assert from "node:assert/strict";
import { test } from "node:test";
import { read, scramble } from "../lib/index.js";
import {
  afterNewBoard,
  assertInView,
  board,
  boardBecomes,
  button,
  enter,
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
  type,
} from "./player.js";

const SNAIL = "1 2 3/8 0 4/7 6 5";
const goalInMenu = () => page.locator("#goal").inputValue();

/** Checks the menu and the address, and that the solution ends on the goal. */
async function assertGoal(name, written) {
  assert.equal(await goalInMenu(), name);
  assert.equal(new URL(page.url()).searchParams.get("goal") ?? "standard", name);
  await press("Solve");
  await press("Go to the end");
  assert.equal(await board(), written);
}

test("Solve and Hint answer the board that was typed", async () => {
  await open({ board: THIRTY_ONE_MOVES });
  await type(SIX_MOVES);
  await press("Solve");
  await shows("length", /^6$/);
  assert.equal(await board(), SIX_MOVES);
  await type("1 2 3/4 5 6/7 0 8");
  await press("Hint");
  await shows("message", "Slide 8 left. Exactly 1 to go.");
  await type("1 2 3/4 5 5/7 0 8");
  await press("Solve");
  await shows("board-error", "twice");
  assert.equal(await page.locator("#solution").getAttribute("data-state"), "idle");
});

test("typing stays when a size control is touched, and through a reload", async () => {
  await open({ board: THIRTY_ONE_MOVES });
  await type("1 2 3 4 0 5");
  await afterNewBoard(() => press("5×5"));
  await afterNewBoard(() => page.getByLabel("Width").selectOption("3"));
  await afterNewBoard(() => page.getByLabel("Height").selectOption("2"));
  await reload();
  assert.equal(await page.locator("#board-text").inputValue(), "1 2 3 4 0 5");
  await press("Solve");
  await shows("length", /^1$/);
  assert.equal(await board(), "1 2 3/4 0 5");
});

test("Undo stops at the start of a game, Redo plays its moves again, and Restart keeps it", async () => {
  await open({ board: THIRTY_ONE_MOVES });
  await tile(3).click();
  await afterNewBoard(() => enter(SIX_MOVES));
  await tile(4).click();
  for (const key of "uuuu") await page.keyboard.press(key);
  await reload();
  assert.deepEqual([await board(), await button("Undo").isDisabled()], [SIX_MOVES, true]);
  await pressAll("Redo", "Redo", "Restart");
  assert.deepEqual([await board(), await text("move-count")], [SIX_MOVES, "0 moves"]);
  await page.goBack();
  await boardBecomes("0 1 3/4 2 5/7 8 6");
  await page.goBack();
  await boardBecomes("8 6 7/2 5 4/0 3 1");
  await page.goForward();
  await boardBecomes("0 1 3/4 2 5/7 8 6");
});

test("a change of size, goal or rules keeps the last game", async () => {
  await open({ board: SIX_MOVES });
  await tile(7).click();
  const [played, address] = [await board(), page.url()];
  const changes = [
    () => press("4×4"),
    () => page.locator("#goal").selectOption("top-row"),
    () => page.getByLabel("One move slides").selectOption("multi"),
    () => page.getByLabel("A move costs").selectOption("number"),
    () => enter(THIRTY_ONE_MOVES),
  ];
  for (const change of changes) {
    await afterNewBoard(change);
    await afterNewBoard(() => press("Last game"));
    await boardBecomes(played);
    assert.deepEqual(
      [page.url(), await goalInMenu(), await page.locator("#metric").inputValue()],
      [address, "standard", "single"],
    );
  }
});

test("a long search goes on through an arrow key, and its result survives", async () => {
  const puzzle = await scramble({ size: "8x8", seed: 1 });
  await open({ board: puzzle.board });
  await page.getByLabel("Search for").selectOption("none");
  await press("Solve");
  await shows("length-unit", "so far");
  const seen = await shownLength();
  // One of each pair is legal, and no solution begins by taking a move back.
  for (const key of ["ArrowLeft", "ArrowRight", "ArrowLeft", "ArrowRight"]) await page.keyboard.press(key);
  await press("Stop");
  await press("Return to it");
  await shows("verdict", "Not proved optimal");
  assert.ok((await shownLength()) <= seen);
  await press("Go to the end");
  assert.equal(await board(), puzzle.goal);
});

test("a proof stays after a double click, a second Solve, and Solve at the end", async () => {
  await open({ board: THIRTY_ONE_MOVES });
  await button("Solve").dblclick();
  await shows("verdict", /^Proved optimal/);
  for (const steps of [["Solve"], ["Go to the end", "Solve"], ["Go to the start", "Solve"]]) {
    for (const name of steps) await press(name);
    assert.deepEqual([await text("verdict"), await shownLength()], ["Proved optimal", 31]);
  }
  assert.equal(await page.evaluate(() => performance.getEntriesByName("answer").length), 1);
});

test("the second click of a double click does not stop the search", async () => {
  await open({ board: (await scramble({ size: "8x8", seed: 1 })).board });
  await page.getByLabel("Search for").selectOption("none");
  await button("Solve").dblclick();
  await shows("length-unit", "so far");
  assert.equal(await text("solve-label"), "Stop");
});

test("an unsolvable board says so, with a button for each remedy", async () => {
  await open({ board: THIRTY_ONE_MOVES });
  await enter("1 2 3/4 5 6/8 7 0");
  await shows("board-error", /^The board cannot be solved/);
  await page.getByRole("button", { name: /^Swap/ }).click();
  await boardBecomes(SOLVED);
  await enter("1 2 3/4 5 6/8 7 0");
  await press("Use the goal “Snail”");
  await boardBecomes("1 2 3/4 5 6/8 7 0");
  await assertGoal("snail", SNAIL);
});

test("an unsolvable link opens in the editor, with the same remedies", async () => {
  await open({ board: "1 2 3/4 5 6/8 7 0", solve: 1 });
  await shows("check", /^The board cannot be solved/);
  await press("Use the goal “Snail”");
  await shows("check", "can be solved");
  await press("Play it");
  await assertGoal("snail", SNAIL);
});

test("the menu and the goal agree, whatever happens to a board with the snail goal", async () => {
  await open({ board: "1 2 3/8 4 0/7 6 5", goal: "snail" });
  await afterNewBoard(() => enter("1 2 3/0 8 4/7 6 5"));
  await assertGoal("snail", SNAIL);

  await page.locator("#goal").selectOption("standard");
  await shows("board-error", "cannot be solved");
  assert.equal(await goalInMenu(), "snail");

  // On one row the snail is the standard goal too, and the choice must outlast that.
  await afterNewBoard(() => enter("1 0 2/"));
  assert.equal(await goalInMenu(), "snail");
  await afterNewBoard(() => press("3×3"));
  await read(await board(), { goal: "snail" });
  await assertGoal("snail", SNAIL);

  await afterNewBoard(() => enter(`${SIX_MOVES} -> ${SOLVED}`));
  await assertGoal("standard", SOLVED);
});

test("hints lead to the goal on a board with a tile between two blanks, by taps or by keys", async () => {
  await open({ board: "7 0 1/4 6 2/3 0 5" });
  const keys = { "↑": "ArrowUp", "↓": "ArrowDown", "←": "ArrowLeft", "→": "ArrowRight" };
  const hinted = page.locator("[data-hint]");
  for (const follow of [
    () => hinted.click(),
    async () => page.keyboard.press(keys[await hinted.getAttribute("data-hint")]),
  ]) {
    let left = Infinity;
    while (left > 1) {
      await press("Hint");
      await shows("message", "to go");
      const now = Number((await text("message")).match(/(\d+) to go/)[1]);
      assert.ok(now < left, `${now} to go after ${left}`);
      left = now;
      await follow();
    }
    assert.equal(await board(), "1 2 3/4 5 6/7 0 0");
    await enter("7 0 1/4 6 2/3 0 5");
    await boardBecomes("7 0 1/4 6 2/3 0 5");
  }
});

test("a hint that is asked for while one is being found comes, for the board on show", async () => {
  await open({ board: SIX_MOVES });
  // No message from the solver can arrive between these steps.
  await page.evaluate(async () => {
    const message = document.querySelector("#message");
    const thinking = new Promise((resolve) => new MutationObserver(resolve).observe(message, { childList: true }));
    document.querySelector("#hint").click();
    await thinking;
    if (message.textContent !== "Thinking…") throw new Error(message.textContent);
    document.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft" }));
    document.querySelector("#hint").click();
  });
  await shows("message", "Slide 8 right. Exactly 7 to go.");
});

test("the board and the solution are both in view after Solve, in any window under 960 px", async () => {
  await open({ board: THIRTY_ONE_MOVES });
  const windows = [
    [959, 720],
    [900, 500],
    [768, 1024],
    [600, 600],
    [844, 390],
    [320, 568],
  ];
  for (const [index, [width, height]] of windows.entries()) {
    await page.setViewportSize({ width, height });
    await type(index % 2 ? THIRTY_ONE_MOVES : SIX_MOVES);
    await press("Solve");
    await shows("length", index % 2 ? /^31$/ : /^6$/);
    await assertInView("#board", "#length", "#verdict", "#step", "#next");
  }
});

test("on a phone, the board comes into view with a new size, a remedy or an arrow key, and labels fit", async () => {
  await open({ board: SIX_MOVES }, PHONE);
  await afterNewBoard(() => press("5×5"));
  await assertInView("#board");
  await enter("1 2 3/4 5 6/8 7 0");
  await afterNewBoard(() => press("Use the goal “Snail”"));
  await assertInView("#board", "#goal-name");
  await page.evaluate(() => scrollTo(0, 900));
  await page.keyboard.press("ArrowRight");
  await assertInView("#board");
  await page.setViewportSize({ width: 667, height: 375 });
  const overflowing = (buttons) =>
    buttons.filter((button) => button.scrollWidth > button.clientWidth).map(({ id }) => id);
  assert.deepEqual(await page.locator("button").evaluateAll(overflowing), []);
});
