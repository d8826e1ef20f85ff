// What is saved in the browser: games, pictures and settings.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { scramble } from "../lib/index.js";
import { drawGradient } from "./drawings.js";
import {
  afterNewBoard,
  assertInView,
  board,
  boardBecomes,
  chooseFile,
  enter,
  imageCountBecomes,
  open,
  openTab,
  page,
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

/** Games as the first format saved them. They must open in every later release, so these files are never written again. */
const [SAVED_IN_VERSION_1, WITH_PICTURE] = ["saved-version-1.json", "saved-version-1-picture.json"].map((name) =>
  JSON.parse(readFileSync(join(import.meta.dirname, name), "utf8")),
);

const addPicture = async () =>
  chooseFile("picture-file", Buffer.from(await page.evaluate(drawGradient, [300, 200]), "base64"));

async function solveSixMoves() {
  await press("Solve");
  await shows("verdict", /^Proved optimal/);
  await press("Go to the end");
  assert.equal(await board(), SOLVED);
}

test("moves, a solution, a picture and the settings are there after a reload, and on the next visit", async () => {
  const first = await open({ board: THIRTY_ONE_MOVES });
  await tile(3).click();
  await addPicture();
  await pressAll("Done", "Solve", "Next move", "Next move");
  await page.getByLabel("Notation").selectOption("runs");
  const look = async () => {
    await page.locator(".tile.skinned").first().waitFor();
    return [
      await board(),
      await page.getByLabel("Notation").inputValue(),
      ...(await Promise.all(["move-count", "length", "verdict", "step"].map(text))),
    ];
  };
  const before = await look();
  await reload();
  assert.deepEqual(await look(), before);
  await first.close();
  await openTab();
  assert.deepEqual(await look(), before);
  await press("Go to the end");
  assert.equal(await board(), SOLVED);
});

test("a reload during a search keeps its best solution", async () => {
  const puzzle = await scramble({ size: "8x8", seed: 1 });
  await open({ board: puzzle.board });
  await page.getByLabel("Search for").selectOption("60");
  await press("Solve");
  await page.waitForFunction(() => Object.values(localStorage).some((saved) => saved.includes("solution")));
  await reload();
  await shows("verdict", "Not proved optimal");
  await press("Go to the end");
  assert.equal(await board(), puzzle.goal);
});

test("a game's address opens it with its moves and its picture, and showing a game writes nothing", async () => {
  const first = await open({ board: SIX_MOVES });
  await tile(7).click();
  await addPicture();
  await press("Done");
  await tile(2).click();
  // The picture was no step of the game, so there is no earlier state of it behind Back.
  await page.goForward();
  await page.goBack();
  const saved = () => page.evaluate(() => ({ ...localStorage }));
  const before = await saved();
  await first.close();
  await openTab({ board: "413725086" });
  await page.locator(".tile.skinned").first().waitFor();
  await reload();
  assert.deepEqual([await board(), await saved()], ["4 1 3/2 0 5/7 8 6", before]);
});

test("removing a picture deletes it from every game and from the browser, and so does cancelling one", async () => {
  await open({ board: SIX_MOVES });
  await addPicture();
  await imageCountBecomes(1);
  await press("Cancel");
  await imageCountBecomes(0);
  await addPicture();
  await press("Done");
  await afterNewBoard(() => press("Scramble"));
  await imageCountBecomes(1);
  await press("Remove picture");
  await imageCountBecomes(0);
  await page.goBack();
  await boardBecomes(SIX_MOVES);
  assert.equal(await page.locator(".skinned").count(), 0);
});

test("an earlier game is reopened from the list, or deleted there and brought back", async () => {
  await open({ board: SIX_MOVES });
  await tile(7).click();
  await openTab({ board: THIRTY_ONE_MOVES });
  await page.getByText("Saved in this browser").click();
  await press("Delete the game: 3×3, 1 move");
  await shows("no-games", /./);
  await press("Bring it back");
  await page.locator("#games").getByText("1 move").click();
  await boardBecomes("4 1 3/0 2 5/7 8 6");
});

test("the addresses of the first release open the same puzzles", async () => {
  await open({ board: "867254301", solve: 1 });
  await shows("length", /^31$/);
  await openTab({ board: "1 0 2/3 4 5/6 7 8", goal: "blank-first", solve: 1 });
  await shows("length", /^1$/);
  await openTab({ board: "1 2 0/0 3 4", goal: "1 0 2/0 3 4", solve: 1 });
  await shows("length", /^1$/);
  await openTab({ goal: "snail" });
  assert.deepEqual([await page.locator(".tile").count(), await page.locator("#goal").inputValue()], [15, "snail"]);
});

const BROKEN_STORAGE = {
  blocked: () => {
    for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("Access is denied", "SecurityError");
        },
      });
    }
  },
  full: () => {
    for (const storage of [localStorage, sessionStorage]) {
      for (let size = 2 ** 23; size >= 1; size /= 2) {
        try {
          storage.setItem(`other ${size}`, "x".repeat(size));
        } catch {
          // A smaller piece may still fit.
        }
      }
    }
  },
};

for (const [fault, prepare] of Object.entries(BROKEN_STORAGE)) {
  test(`storage that is ${fault} costs only the saving`, async () => {
    await open({ board: SIX_MOVES }, { prepare });
    await shows("notice", "not saving");
    await assertInView("#notice");
    await tile(7).click();
    await addPicture();
    await press("Done");
    await afterNewBoard(() => press("Scramble"));
    await press("Last game");
    await boardBecomes("4 1 3/0 2 5/7 8 6");
    await solveSixMoves();
    await reload();
    assert.equal(await board(), SIX_MOVES);
  });
}

test("storage that fills up makes room by its oldest games", async () => {
  await open({ board: SIX_MOVES });
  for (const written of ["1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15", THIRTY_ONE_MOVES])
    await afterNewBoard(() => enter(written));
  await page.evaluate(BROKEN_STORAGE.full);
  await tile(3).click();
  await reload();
  assert.deepEqual([await text("move-count"), await page.locator("#notice").isHidden()], ["1 move", true]);
  await page.getByText("Saved in this browser").click();
  await shows("games", "4×4");
  assert.equal(await page.locator("#games li").count(), 1);
});

test("damage to a save costs only the damaged part, and no false solution comes of it", async () => {
  await open({ board: SIX_MOVES });
  const damages = [
    ['"line":[13,', '"line":[14,', SOLVED],
    ['"lowerBound":6', '"lowerBound":7', SOLVED],
    ['"puzzle":', '"puzzle"', SIX_MOVES],
    ['"width":3', '"width":4', SIX_MOVES],
    ['"moves":[13', '"moves":[9999', SIX_MOVES],
  ];
  for (const [good, bad, expected] of damages) {
    await page.evaluate(() => localStorage.clear());
    await reload();
    await solveSixMoves();
    await page.evaluate(
      ([good, bad]) => {
        const [key, value] = Object.entries(localStorage).find(([, value]) => value.includes(good));
        localStorage.setItem(key, value.replace(good, bad));
      },
      [good, bad],
    );
    await reload();
    assert.deepEqual([await board(), await page.locator("#solution").isVisible()], [expected, false], bad);
  }
});

test("games that were saved in version 1 open whole, with the picture, the review and the editor", async () => {
  await open({ board: "1 2/0 3" });
  const png = await page.evaluate(drawGradient, [300, 200]);
  await page.evaluate(
    async ([saved, png]) => {
      localStorage.clear();
      Object.assign(localStorage, saved);
      const image = new Blob([Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0))]);
      const { target } = await new Promise((resolve) => (indexedDB.open("taquin").onsuccess = resolve));
      const store = target.result.transaction("images", "readwrite").objectStore("images");
      const id = /"image":"([^"]+)"/.exec(Object.values(saved).join())[1];
      await new Promise((resolve) => (store.put(image, id).onsuccess = resolve));
    },
    [{ ...SAVED_IN_VERSION_1, ...WITH_PICTURE }, png],
  );
  await openTab({ board: SIX_MOVES });
  assert.deepEqual([await board(), await text("move-count")], ["4 1 3/0 2 5/7 8 6", "3 moves"]);
  assert.deepEqual(
    [await text("verdict"), await shownLength(), await text("step-count")],
    ["Proved optimal", 6, "Step 1 of 5"],
  );
  await press("Go to the end");
  assert.equal(await board(), SOLVED);

  await openTab({ board: "1 2 3/4 5 6/0 7 8" });
  await boardBecomes("2 1 ./. . ./. . .");
  await press("Cancel");
  await shows("losses", "Move 2: 5 down");
  await page.locator(".tile.skinned").first().waitFor();
  await imageCountBecomes(1);
});

test("old games make room for new ones, and untouched scrambles go first", async () => {
  await open({ board: SIX_MOVES });
  await tile(7).click();
  await afterNewBoard(() => press("4×4"));
  await page.evaluate(() => {
    const id = localStorage.getItem("taquin/2/last");
    for (const [key, part] of Object.entries(localStorage).filter(([key]) => key.includes(id))) {
      for (let copy = 0; copy < 198; copy++) localStorage.setItem(key.replace(id, `copy-${copy}`), part);
    }
  });
  await afterNewBoard(() => press("Scramble"));
  assert.equal(
    await page.evaluate(() => Object.keys(localStorage).filter((key) => key.endsWith("/moves")).length),
    200,
  );
  await openTab({ board: SIX_MOVES });
  assert.equal(await board(), "4 1 3/0 2 5/7 8 6");
});
