// Whole jobs, from a first visit and mostly on a phone-sized screen, in Chromium and in Firefox. Playwright drives only its own
// build of Firefox, so these go through Puppeteer.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, describe, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { scramble } from "../lib/index.js";
import { findBrowser, launchOptions, MILLISECONDS_TO_WAIT, serve } from "./browser.js";
import { drawGradient, drawScreenshot } from "./drawings.js";
import { countImages, haveLittleMemory, haveTwoCores, isWhollyCached } from "./in-page.js";
import { Tab } from "./tab.js";

const SAVED_IN_VERSION_1 = JSON.parse(readFileSync(new URL("saved-version-1.json", import.meta.url), "utf8"));

const BROWSERS = {
  Chromium() {
    const { executablePath, args } = launchOptions();
    // Playwright leaves the sandbox out too, since containers seldom allow it.
    return { headless: "shell", executablePath, args: [...args, "--no-sandbox"] };
  },
  Firefox: () => ({ browser: "firefox", executablePath: findBrowser("FIREFOX", ["firefox-esr", "firefox"]) }),
};
const [PHONE, DESKTOP] = [
  { width: 390, height: 720 },
  { width: 1280, height: 800 },
];

for (const [name, optionsOf] of Object.entries(BROWSERS)) {
  describe(`in ${name}`, () => {
    let browser;
    before(async () => {
      browser = await puppeteer.launch({ ...optionsOf(), timeout: MILLISECONDS_TO_WAIT });
    });
    after(() => browser?.close());

    /** Each job has its own server, so its site has nothing in the browser yet. `visit` opens a tab. */
    function job(title, run, screen = PHONE) {
      test(title, async (t) => {
        const server = await serve();
        let closing;
        const goOffline = () => (closing ??= server.close());
        t.after(goOffline);
        const faults = [];
        async function visit(query = {}, prepare) {
          const page = await browser.newPage();
          t.after(() => page.close());
          page.setDefaultTimeout(MILLISECONDS_TO_WAIT);
          await page.setViewport(screen);
          page.on("pageerror", (error) => faults.push(error));
          if (prepare) await page.evaluateOnNewDocument(prepare);
          await page.goto(`${server.url}?${new URLSearchParams(query)}`);
          await page.waitForSelector(".tile");
          return new Tab(page);
        }
        await run(visit, goOffline);
        assert.deepEqual(faults, []);
      });
    }

    job("enter a puzzle, and follow it through a reload, a scramble and a second tab", async (visit) => {
      const first = await visit();
      await first.press("open-editor");
      await first.shows("editor", /./);
      for (const side of ["#columns", "#rows"]) await first.page.select(side, "3");
      await first.tapIn("4 1 3/7 2 5/0 8 6");
      await first.press("edit-solve", "next");
      await first.page.reload();
      await first.shows("step-count", /Move 2 of 6/);
      await first.press("scramble", "last-game", "next");

      const second = await visit({ board: "413725086" });
      await second.shows("step-count", /Move 3 of 6/);
      await second.press("last");
      await first.page.bringToFront();
      await first.shows("message", /Solved in 6 moves/);
    });

    job("tap in a goal and then a board, and solve exactly that", async (visit) => {
      const [board, goal] = ["2 8 3/1 6 4/7 0 5", "1 2 3/8 4 0/7 6 5"];
      const tab = await visit({ board: "1 2 3/4 5 6/7 0 8" });
      await tab.press("open-editor", "side-goal");
      await tab.tapIn(goal);
      await tab.press("side-board");
      await tab.tapIn(board);
      await tab.press("edit-solve");
      await tab.shows("length", /^6$/);
      assert.deepEqual([await tab.board(), await tab.text("goal-name")], [board, goal.replaceAll("/", " / ")]);
      await tab.assertInView("goal-name", "board", "next");
      await tab.press("last");
      assert.equal(await tab.board(), goal);
    });

    job("open a game that version 1 saved, give it a picture, and remove that from both tabs", async (visit) => {
      const other = await visit({ board: "1 2/0 3" });
      await other.page.evaluate((saved) => void Object.assign(localStorage, saved), SAVED_IN_VERSION_1);
      const tab = await visit({ board: "4 1 3/7 2 5/0 8 6" });
      await tab.shows("step-count", /^Step 1 of 5/);
      assert.deepEqual([await tab.board(), await tab.text("move-count")], ["4 1 3/0 2 5/7 8 6", "3 moves"]);
      await tab.chooseImage("picture-file", drawGradient, [300, 200]);
      await tab.press("frame-done");
      await tab.page.waitForFunction(countImages, { polling: 50 });

      const second = await visit({ board: "4 1 3/7 2 5/0 8 6" });
      await second.page.waitForSelector(".tile.skinned");
      await second.press("picture");
      await tab.page.bringToFront();
      await tab.shows("picture-label", /^Put a picture/);
      await tab.page.waitForFunction(`(${countImages})().then((count) => count === 0)`, { polling: 50 });
    });

    async function learn(visit) {
      const tab = await visit({ board: "4 1 3/7 2 5/0 8 6" });
      await tab.press("mode-learn");
      await tab.shows("lesson-title", /^Stage 1 of 4: tile 1$/);
      await tab.assertInView("board", "lesson", "hint");
      assert.deepEqual([await tab.texts(".wanted"), await tab.texts(".home")], [["1"], ["1"]]);
      // Two moves that lead nowhere.
      for (const key of ["ArrowLeft", "ArrowRight"]) await tab.page.keyboard.press(key);
      assert.equal(await tab.finishStage(), 3);
      await tab.shows("lesson-advice", /Put tile 2 where 3 belongs/);
      assert.deepEqual([await tab.texts(".tile.placed"), await tab.texts(".wanted")], [["1"], ["2", "3"]]);
      while ((await tab.text("lesson-title")) !== "Every stage is done") await tab.finishStage();
      await tab.press("review-start");
      await tab.shows("losses", /^Tile 1 played 5, best 3 lost 2Tiles 2 and 3 played 1, best 1 perfect/);
      await tab.assertInView("board", "review-best");

      await tab.page.select("#practice", "2");
      await tab.shows("lesson-title", /^Practise column 1$/);
      assert.deepEqual(
        [await tab.texts(".tile.placed"), await tab.texts(".wanted")],
        [
          ["1", "2", "3"],
          ["4", "7"],
        ],
      );
      const moves = await tab.finishStage();
      await tab.shows("losses", new RegExp(`^Column 1 played ${moves}, best ${moves} perfect`));
      await tab.assertInView("board", "practise-again");
      await tab.press("practise-again");
      await tab.shows("lesson-title", /^Practise column 1$/);
    }
    job("learn a board stage by stage, review it, and practise one stage alone", learn);
    job("learn so on a desktop", learn, DESKTOP);

    job("run a long proof through a reload, stop it and a review, and delete what it stored", async (visit) => {
      const tab = await visit({ board: (await scramble({ size: "5x5", seed: 1 })).board }, haveLittleMemory);
      const searched = async () => Number(/[\d,]+/.exec(await tab.text("effort"))[0].replaceAll(",", ""));
      // The game is the player's own from its first move, whichever of these that is.
      for (const key of ["ArrowLeft", "ArrowRight"]) await tab.page.keyboard.press(key);
      await tab.press("saved summary");
      await tab.shows("stored-proofs", /none/);
      await tab.page.select("#limit", "none");
      await tab.press("solve");
      await tab.shows("length-unit", /so far/);
      await tab.shows("stored-tables", /\d/);
      await tab.shows("stored-proofs", /\d/);
      // A new search would take a while to get this far. One that goes on saves itself every two seconds.
      const early = await searched();
      for (let seconds = 0, last = early; seconds < 4; last = await searched()) {
        await setTimeout(1000);
        if ((await searched()) > last) seconds++;
      }
      await tab.page.reload();
      await tab.shows("length-unit", /so far/);
      await tab.assertInView("board", "solve");
      await tab.press("solve");
      await tab.shows("verdict", /Not proved/);
      await tab.assertInView("keep-searching", "next");
      assert.ok((await searched()) >= early);

      await tab.press("last", "review-start");
      await tab.shows("review-start", /Stop/);
      await tab.press("review-start");
      await tab.shows("review-start", /Review my game/);

      await tab.page.$eval("#saved", (panel) => (panel.open = true));
      await tab.shows("stored-tables", /\d/);
      await tab.press("clear-stored");
      await tab.shows("stored", /Tables: none\s*Unfinished proofs: none/);
    });

    job("share a proof between two workers", async (visit) => {
      const tab = await visit({ board: "14 9 3 13 6/7 12 8 10 11/4 0 18 1 15/17 19 16 2 5" }, haveTwoCores);
      await tab.page.select("#limit", "none");
      await tab.press("solve");
      await tab.shows("effort", /on 2 cores/);
      await tab.shows("verdict", /^Proved optimal/);
      await tab.press("last");
      // The length is that of the command's one-ended IDA*.
      await tab.shows("message", /^Solved in 78 moves/);
    });

    job(
      "after one visit and offline, follow a photo in stages, and solve costs and a 6x6",
      async (visit, goOffline) => {
        const first = await visit();
        await first.page.waitForFunction(isWhollyCached, { polling: 200 });
        await goOffline();

        const tab = await visit({ board: "2 3 1/4 5 6/7 8 0", costs: "1,1,1,1,0,0,1,0", solve: 1 });
        await tab.shows("explanation", /No cheaper solution/);
        await tab.page.select("#costs", "");
        await tab.shows("move-count", /^0 moves$/);
        await tab.chooseImage("photo-file", drawScreenshot, "8 6 7/2 5 4/3 0 1");
        await tab.shows("check", /can be solved/);
        await tab.press("edit-solve");
        await tab.shows("length", /^31$/);
        await tab.press("in-stages");
        await tab.shows("step-count", /^Move 1 of \d+ · tile 1$/);
        await tab.assertInView("board", "step", "next");
        await tab.press("last");
        await tab.shows("message", /^Solved/);

        await tab.press("mode-play");
        await tab.page.select("#limit", "1");
        await tab.type("board-text", (await scramble({ size: "6x6", seed: 1 })).board);
        await tab.press("solve");
        await tab.shows("verdict", /Not proved/);
      },
    );
  });
}
