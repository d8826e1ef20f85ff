// No played move is lost: random actions in two tabs, against a model of what each should show.

import assert from "node:assert/strict";
import { test } from "node:test";
import { afterNewBoard, board, boardBecomes, open, openTab, page, reload, shows, turnTo } from "./player.js";

const STEPS = 45;
const START = "8 6 7/2 5 4/3 0 1";
/** How far from the blank the tile is that each key slides. */
const KEYS = { ArrowUp: [1, 0], ArrowDown: [-1, 0], ArrowLeft: [0, 1], ArrowRight: [0, -1] };

/** Park and Miller's generator. */
function chooser(seed) {
  return (choices) => choices[(seed = (seed * 48271) % 2147483647) % choices.length];
}

/** The 3x3 board after a key, or nothing if no tile can slide that way. */
function after(written, key) {
  const rows = written.split("/").map((row) => row.split(" "));
  const row = rows.findIndex((cells) => cells.includes("0"));
  const column = rows[row].indexOf("0");
  const [fromRow, fromColumn] = [row + KEYS[key][0], column + KEYS[key][1]];
  if (rows[fromRow]?.[fromColumn] === undefined) return;
  [rows[row][column], rows[fromRow][fromColumn]] = [rows[fromRow][fromColumn], "0"];
  return rows.map((cells) => cells.join(" ")).join("/");
}

/** As a tab that the browser has put to sleep: it hears nothing of the other. */
function deafen() {
  for (const kind of ["storage", "visibilitychange"]) {
    addEventListener(kind, (event) => event.stopImmediatePropagation(), { capture: true });
  }
}

const click = (id) => page.locator(`#${id}`).dispatchEvent("click");

/** A game is its `boards`, from the start on. A tab has a `history` of games, and the boards that it has `seen`. */
class Model {
  /** The one with the newest move comes last. */
  games = [];

  begin(tab, boards) {
    this.games.push({ boards });
    tab.history.push(this.games.at(-1));
    this.look(tab);
  }

  look(tab) {
    tab.seen = tab.history.at(-1).boards;
  }

  /** A move that is made on stale boards leaves the newer ones alone, and starts a game of its own. */
  move(tab, boards) {
    const game = tab.history.pop();
    if (tab.seen === game.boards) {
      this.games = [...this.games.filter((other) => other !== game), game];
      tab.history.push(Object.assign(game, { boards }));
      this.look(tab);
    } else this.begin(tab, boards);
  }
}

const ACTIONS = {
  async move(model, tab, choose) {
    const key = choose(Object.keys(KEYS).filter((key) => after(tab.seen.at(-1), key)));
    await page.keyboard.press(key);
    model.move(tab, [...tab.seen, after(tab.seen.at(-1), key)]);
  },
  async undo(model, tab) {
    await click("undo");
    if (tab.seen.length > 1) model.move(tab, tab.seen.slice(0, -1));
  },
  async reload(model, tab) {
    await reload();
    model.look(tab);
  },
  async restart(model, tab) {
    await click("restart");
    model.begin(tab, tab.seen.slice(0, 1));
  },
  async back(model, tab) {
    if (tab.history.length < 2) return;
    await page.evaluate(() => new Promise((resolve) => (addEventListener("popstate", resolve), history.back())));
    tab.history.pop();
    model.look(tab);
  },
  async scramble(model, tab) {
    await afterNewBoard(() => click("scramble"));
    model.begin(tab, [await board()]);
  },
  async followLink(model, tab) {
    await page.goto(
      `${page.url().split("?")[0]}?board=${START}&${model.games.length}=${tab.seen.length}&${Date.now()}`,
    );
    // Back from here would load another document, which `back` does not wait for.
    tab.history = [model.games.findLast(({ boards }) => boards[0] === START)];
    model.look(tab);
  },
  async hint() {
    await click("hint");
    await shows("message", "to go");
  },
};
const OFTEN = [...Array(6).fill("move"), "reload", ...Object.keys(ACTIONS)];

async function assertShows(boards) {
  await boardBecomes(boards.at(-1));
  await shows("move-count", new RegExp(`^${boards.length - 1} move`));
}

for (const [kind, seed, prepare] of [
  ["hear of each other", 1],
  ["do not", 2, deafen],
]) {
  test(`random actions lose no move, in two tabs that ${kind}`, async (t) => {
    const [model, choose] = [new Model(), chooser(seed)];
    const first = { page: await open({ board: START }, { prepare }), history: [] };
    model.begin(first, [START]);
    const second = { ...first, page: await openTab({ board: START }), history: [...first.history] };
    const done = [];
    t.after(() => t.diagnostic(done.join(" ")));

    for (let step = 0; step < STEPS; step++) {
      const [tab, action] = [choose([first, second]), choose(OFTEN)];
      done.push(`${tab === first ? 1 : 2}:${action}`);
      // A write takes a moment to reach the other tab's process, which is less than a player takes to turn to it.
      const saved = await page.evaluate(() => Object.values(localStorage).sort().join());
      await turnTo(tab.page);
      await page.waitForFunction((saved) => Object.values(localStorage).sort().join() === saved, saved);
      if (!prepare) model.look(tab);
      await assertShows(tab.seen);
      await ACTIONS[action](model, tab, choose);
      await assertShows(tab.seen);
    }

    // Every game is still there for a new visit, with all of its moves.
    await openTab({ board: "1 2/0 3" });
    await page.getByText("Saved in this browser").click();
    await page.locator("#games li").first().waitFor();
    const listed = await page.locator("#games li").evaluateAll((rows) =>
      rows.map((row) => {
        const cells = [...row.querySelectorAll("i")].map((cell) => cell.textContent || "0");
        return `${cells.join(" ")} after ${/(\d+) move/.exec(row.querySelector("strong").textContent)[1]}`;
      }),
    );
    const played = model.games.filter(({ boards }) => boards.length > 1).reverse();
    assert.deepEqual(
      listed.filter((row) => !row.endsWith("after 0")),
      played.map(({ boards }) => `${boards.at(-1).replaceAll("/", " ")} after ${boards.length - 1}`),
    );
    assert.ok(played.length > 2);
  });
}
