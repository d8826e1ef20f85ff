// Pictures on the tiles, and photos of puzzles.

import assert from "node:assert/strict";
import { test } from "node:test";
import { coloursAt, drawGradient, drawPicturePuzzle, drawScreenshot } from "./drawings.js";
import {
  board,
  boardBecomes,
  button,
  centreOf,
  chooseFile,
  drag,
  imageCountBecomes,
  open,
  openTab,
  page,
  PHONE,
  press,
  pressAll,
  reload,
  serveCopy,
  shows,
  SIX_MOVES,
  SOLVED,
  text,
  THIRTY_ONE_MOVES,
  tile,
} from "./player.js";

const FIFTEEN = "5 1 7 3/9 2 11 4/13 6 15 8/0 10 14 12";

const draw = async (drawing, argument) => Buffer.from(await page.evaluate(drawing, argument), "base64");

async function assertColours(locator, points, expected) {
  const colours = await page.evaluate(coloursAt, [(await locator.screenshot()).toString("base64"), points]);
  const isNear = colours.flat().every((channel, index) => Math.abs(channel - expected.flat()[index]) < 12);
  assert.ok(isNear, `${colours.join(" ")} should be ${expected.join(" ")}`);
}

/** Checks that the board shows the gradient from its top left corner up to these shares, the blank's cell included. */
async function assertGradient(right, bottom) {
  const points = [
    [0.04, 0.04],
    [0.96, 0.04],
    [0.5, 0.5],
    [0.04, 0.96],
    [0.96, 0.96],
  ];
  await assertColours(
    page.locator("#board"),
    points,
    points.map(([x, y]) => [255 * x * right, 255 * y * bottom, 128]),
  );
}

/** Hands the page a file by an event, as a drop or a paste does. */
async function send(kind, png) {
  await page.evaluate(
    ([kind, bytes]) => {
      const data = new DataTransfer();
      data.items.add(new File([Uint8Array.from(bytes)], "screenshot.png", { type: "image/png" }));
      const event =
        kind === "drop"
          ? new DragEvent(kind, { dataTransfer: data })
          : new ClipboardEvent(kind, { clipboardData: data });
      document.dispatchEvent(event);
    },
    [kind, [...png]],
  );
}

for (const [shape, size] of Object.entries({ portrait: [360, 800], panoramic: [1500, 300] })) {
  test(`a ${shape} picture is whole on the solved board, with no hole, until it is framed`, async () => {
    await open({ board: "1 2 3/4 5 6/7 0 8" });
    await chooseFile("picture-file", await draw(drawGradient, size));
    await pressAll("Whole picture", "Done");
    await tile(8).click();
    await assertGradient(1, 1);
    const { width, height } = await page.locator("#board").boundingBox();
    assert.ok(Math.abs(width / height - size[0] / size[1]) < 0.05);

    await press("Frame it again");
    await drag(await centreOf(button("Bottom right corner")), await centreOf(page.locator("#framer-image")));
    await press("Done");
    await shows("message", "Solved");
    await assertGradient(0.5, 0.5);
  });
}

test("a screenshot is read, and its solution is followed to the goal on its own tiles", async () => {
  await open({ board: SOLVED }, PHONE);
  const sent = [];
  page.context().on("request", (request) => request.method() !== "GET" && sent.push(request.url()));
  await chooseFile("photo-file", await draw(drawScreenshot, FIFTEEN));
  await shows("check", "This board can be solved");
  assert.equal(await board(), FIFTEEN);
  await press("Solve it");
  await shows("length", /^15$/);
  await reload();
  await page.locator(".tile.skinned").first().waitFor();
  for (let move = 0; move < 15; move++) await button("Next move").tap();
  assert.equal(await board(), "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0");
  // Tile 13 has come to the cell that was the dark blank in the screenshot, and has brought its own face.
  await assertColours(tile(13), [[0.8, 0.85]], [[0xf6, 0xd9, 0xa8]]);
  assert.deepEqual(sent, []);
});

test("a screenshot may be dropped or pasted", async () => {
  await open({ board: SOLVED });
  for (const [kind, written] of [
    ["drop", SIX_MOVES],
    ["paste", THIRTY_ONE_MOVES],
  ]) {
    await send(kind, await draw(drawScreenshot, written));
    await boardBecomes(written);
  }
});

test("a reading that cannot be solved is corrected, or has its real tiles swapped, and Undo survives another", async () => {
  await open({ board: SOLVED });
  await chooseFile("photo-file", await draw(drawScreenshot, "4 1 3/7 2 5/0 6 8"));
  await shows("check", "cannot be solved");
  assert.equal(await board(), "4 1 3/7 2 5/0 6 8");
  const cuts = () =>
    page
      .locator(".tile")
      .evaluateAll((tiles) => tiles.map((tile) => tile.textContent + getComputedStyle(tile).backgroundPosition).sort());
  const before = await cuts();
  await page.getByRole("button", { name: /on the real puzzle/ }).click();
  await shows("edit-help", "out of your real puzzle");
  await shows("check", "This board can be solved");
  assert.deepEqual(await cuts(), before);

  await press("Undo");
  await tile(6).click();
  await press("8");
  await boardBecomes(SIX_MOVES);
  await pressAll("Adjust corners", "Read the board");
  await boardBecomes("4 1 3/7 2 5/0 6 8");
  await press("Undo");
  await boardBecomes(SIX_MOVES);
  await pressAll("Play it", "Tap it in", "Start afresh");
  await boardBecomes(". . ./. . ./. . .");
  assert.equal(await page.locator(".skinned").count(), 0);
});

test("the four corners are moved by hand or by keys, and the board is read inside them", async () => {
  await open({ board: SOLVED });
  // Two boards, of which the player wants the second.
  const shots = await Promise.all(
    [SIX_MOVES, THIRTY_ONE_MOVES].map((written) => page.evaluate(drawScreenshot, written)),
  );
  const both = await draw(async (shots) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 1440, height: 1280 });
    for (const [index, png] of shots.entries()) {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0))]));
      canvas.getContext("2d").drawImage(image, 720 * index, 0);
    }
    return canvas.toDataURL().split(",")[1];
  }, shots);
  await chooseFile("photo-file", both);
  await button("Adjust corners").waitFor();
  await boardBecomes(SIX_MOVES);
  assert.equal(await text("edit-warning"), "This is the first of 2 boards in the picture");
  const [wanted, left] = [THIRTY_ONE_MOVES, 780];
  await press("Adjust corners");
  const { x, y, width } = await page.locator("#framer-image").boundingBox();
  const corners = [
    ["Top left", left, 300],
    ["Bottom left", left, 900],
    ["Top right", left + 600, 300],
    ["Bottom right", left + 600, 900],
  ];
  for (const [name, across, down] of corners.reverse()) {
    await drag(await centreOf(button(`${name} corner`)), [x + (across * width) / 1440, y + (down * width) / 1440]);
  }
  await press("Zoom in");
  assert.ok((await page.locator("#framer-image").boundingBox()).width > 1.4 * width);
  const [before] = await centreOf(button("Top left corner"));
  await button("Top left corner").press("ArrowLeft");
  assert.ok((await centreOf(button("Top left corner")))[0] < before);
  await press("Read the board");
  await boardBecomes(wanted);

  await pressAll("Undo", "Read another board");
  await boardBecomes(wanted);
  await press("Make it the goal");
  await shows("goal-name", SIX_MOVES.replaceAll("/", " / "));
});

test("a picture puzzle is read with its size and its pasted finished picture, and is mended beside that", async () => {
  await open({ board: SOLVED });
  const [pieces, finished] = await Promise.all(
    [SIX_MOVES, undefined].map((written) => draw(drawPicturePuzzle, written)),
  );
  await chooseFile("photo-file", pieces);
  await page.locator("#reading.error").waitFor();
  await send("paste", finished);
  await button("Remove the finished picture").waitFor();
  assert.equal(await text("reading"), "");
  await page.getByLabel("Tiles across").selectOption("3");
  await press("Read the board");
  await page.getByAltText("The finished picture").waitFor();
  await shows("check", "can be solved");

  // Any piece may be the missing one, and no other goal is ever offered for a picture.
  await drag(await centreOf(page.locator(".piece.blank")), await centreOf(tile(5)));
  await boardBecomes("1 2 3/4 0 6/7 8 9");
  await shows("check", "cannot be solved");
  assert.doesNotMatch(await text("edit-remedies"), /goal/);
  await pressAll("Undo", "Tiles");
  await boardBecomes(SIX_MOVES);
});

test("a photo with no board gets a message, and even on the next visit Cancel deletes it and returns to the game", async () => {
  const first = await open({ board: SIX_MOVES });
  await tile(7).click();
  await chooseFile("photo-file", await draw(drawGradient, [400, 300]));
  await shows("reading", "No board with numbers");
  await imageCountBecomes(1);
  await first.close();
  await openTab();
  await press("Cancel");
  await shows("move-count", "1 move");
  await imageCountBecomes(0);
});

test("a reader that cannot be fetched is named as the cause", async (t) => {
  const site = await serveCopy(t);
  await open({ board: SOLVED }, { site, serviceWorkers: "block", expected: /ERR_|fetching the script/ });
  await site.close();
  await chooseFile("photo-file", await draw(drawScreenshot, SIX_MOVES));
  await shows("notice", "The picture reader could not be loaded");
});
