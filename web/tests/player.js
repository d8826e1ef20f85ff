// Drives the built page in Chromium, as a player would. Importing this gives a test file its server and its browser.

import assert from "node:assert/strict";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before } from "node:test";
import { launch, MILLISECONDS_TO_WAIT, serve, WEB } from "./browser.js";
import { countImages, readTable } from "./in-page.js";

export const SOLVED = "1 2 3/4 5 6/7 8 0";
export const SIX_MOVES = "4 1 3/7 2 5/0 8 6";
/** One of the two hardest 8-puzzles (Reinefeld 1993). */
export const THIRTY_ONE_MOVES = "8 6 7/2 5 4/3 0 1";
export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };

export let server, browser, page;
let context, faults;

before(async () => ([server, browser] = await Promise.all([serve(), launch()])));
after(() => Promise.all([browser?.close(), server?.close()]));
afterEach(async () => {
  if (!context) return;
  await context.close();
  context = undefined;
  assert.deepEqual(faults, []);
});

/**
 * Opens the page in a new profile. Every test also checks that the page logs no error but those that are `expected`,
 * and asks nothing of another site. `prepare` runs in each tab before the page does.
 */
export async function open(query = {}, { site = server, prepare, expected, ...options } = {}) {
  // Filling the cache takes a while, so only a test of the site itself lets the page do that.
  const serviceWorkers = site === server ? "block" : "allow";
  context = await browser.newContext({ reducedMotion: "reduce", serviceWorkers, ...options });
  context.setDefaultTimeout(MILLISECONDS_TO_WAIT);
  faults = [];
  context.on("request", (request) => {
    if (
      !request
        .url()
        .replace(/^blob:/, "")
        .startsWith(site.url)
    )
      faults.push(request.url());
  });
  context.on("weberror", (error) => faults.push(error.error()));
  context.on("console", (message) => {
    if (message.type() === "error" && !expected?.test(message.text())) faults.push(message.text());
  });
  if (prepare) await context.addInitScript(`if (location.protocol === "http:") (${prepare})()`);
  return openTab(query, site);
}

/** Opens another tab of the same profile, and turns to it. */
export async function openTab(query = {}, site = server) {
  page = await context.newPage();
  await page.goto(`${site.url}?${new URLSearchParams(query)}`);
  await hasLoaded();
  return page;
}

export async function turnTo(tab) {
  page = tab;
  await tab.bringToFront();
}

const hasLoaded = () => page.locator("#message", { hasNotText: "Loading" }).waitFor({ state: "attached" });

export async function reload() {
  await page.reload();
  await hasLoaded();
}

/** Serves a copy of the page, which the test may change. */
export async function serveCopy(t) {
  const folder = mkdtempSync(join(tmpdir(), "taquin-page-"));
  cpSync(join(WEB, "dist"), folder, { recursive: true });
  const site = await serve(folder);
  let closing;
  const close = () => (closing ??= site.close());
  t.after(() => close().then(() => rmSync(folder, { recursive: true })));
  return { url: site.url, folder, close };
}

export const button = (name) => page.getByRole("button", { name, exact: true });
export const press = (name) => button(name).click();
export const text = (id) => page.locator(`#${id}`).textContent();
export const shows = (id, hasText) => page.locator(`#${id}`, { hasText }).waitFor();
export const tile = (number) => page.locator(".tile", { hasText: new RegExp(`^${number}$`) });
export const shownLength = async () => Number((await text("length")).replaceAll(",", ""));

export async function pressAll(...names) {
  for (const name of names) await press(String(name));
}

export const board = () => page.evaluate(readTable);

/** Waits for a board. */
export async function boardBecomes(expected) {
  const words = { 0: "blank", "=": "wall", "?": "any tile", ".": "empty" };
  const wanted = expected.split(/[ /]/).map((symbol) => words[symbol] ?? symbol);
  await page.waitForFunction(
    (wanted) =>
      [...document.querySelectorAll("#board-table td")].map((cell) => cell.textContent.split(",")[0]).join() === wanted,
    wanted.join(),
  );
}

export async function afterNewBoard(action) {
  const old = page.url();
  await action();
  await page.waitForFunction((old) => location.href !== old, old);
}

export const type = (written) => page.getByLabel("Board", { exact: true }).fill(written);

export async function enter(written) {
  await type(written);
  await press("Use this board");
}

export async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

export async function drag(from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 3 });
  await page.mouse.up();
}

/** Checks that these are wholly in the window as it is scrolled now. */
export async function assertInView(...selectors) {
  const { width, height } = page.viewportSize();
  for (const selector of selectors) {
    const box = await page.locator(selector).boundingBox();
    const isInside = box && box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height;
    assert.ok(isInside, `${selector} is at ${JSON.stringify(box)} in a window of ${width}x${height}`);
  }
}

/** Waits until the browser's storage holds this many images. */
export async function imageCountBecomes(count) {
  for (let tries = 0; tries < 600 && (await page.evaluate(countImages)) !== count; tries++)
    await page.waitForTimeout(50);
  assert.equal(await page.evaluate(countImages), count);
}

export const chooseFile = (id, buffer) =>
  page.locator(`#${id}`).setInputFiles({ name: "image.png", mimeType: "image/png", buffer });
