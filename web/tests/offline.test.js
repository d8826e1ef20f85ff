// The page's own files in the browser's cache: offline, on a failing host, and across versions.

import assert from "node:assert/strict";
import { copyFileSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { serviceWorker } from "../page/offline/plugin.js";
import {
  afterNewBoard,
  board,
  enter,
  open,
  openTab,
  page,
  press,
  pressAll,
  serveCopy,
  shows,
  SIX_MOVES,
  text,
  turnTo,
} from "./player.js";

const WALLED = "1 2 3/4 8 5/= 0 6";

const isCached = () => page.waitForFunction(() => navigator.serviceWorker.controller);
const cacheCount = () => page.evaluate(async () => (await caches.keys()).length);

function asset({ folder }, start) {
  return join(
    folder,
    "assets",
    readdirSync(join(folder, "assets")).find((name) => name.startsWith(start)),
  );
}

/** Publishes the page with another title. */
function publish({ folder }, title) {
  const index = join(folder, "index.html");
  writeFileSync(index, readFileSync(index, "utf8").replace(/<title>.*</, `<title>${title}<`));
  rmSync(join(folder, "service-worker.js"));
  serviceWorker().writeBundle({ dir: folder });
}

/** Gives the state in which the new service worker ends. */
function update() {
  return page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    while (!["activated", "redundant"].includes(installing.state)) {
      await new Promise((resolve) => (installing.onstatechange = resolve));
    }
    return installing.state;
  });
}

test("the page can be installed", async (t) => {
  await open({}, { site: await serveCopy(t) });
  await isCached();
  const session = await page.context().newCDPSession(page);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  const { url, errors } = await session.send("Page.getAppManifest");
  // A test's profile is always a private one.
  const obstacles = installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito");
  assert.deepEqual([new URL(url).pathname, errors, obstacles], ["/manifest.webmanifest", [], []]);
});

test("a solver that fails to load is named as the cause, and can be tried again", async (t) => {
  const site = await serveCopy(t);
  const module = asset(site, "core");
  renameSync(module, `${module}.away`);
  await open({ board: SIX_MOVES, solve: 1 }, { site, expected: /404|service worker|integrity/i });
  await shows("notice", "The solver could not be loaded");
  assert.equal(await text("board-error"), "");
  renameSync(`${module}.away`, module);
  await press("Try again");
  await shows("length", /^6$/);
  assert.ok(await page.locator("#notice").isHidden());
});

test("a host that answers with its index costs only what needs that file, and only until it recovers", async (t) => {
  const site = await serveCopy(t);
  const module = asset(site, "taquin_bg");
  renameSync(module, `${module}.away`);
  copyFileSync(join(site.folder, "index.html"), module);
  await open({ board: SIX_MOVES }, { site, expected: /integrity|ERR_FAILED|Failed to fetch/i });
  await isCached();
  await enter(WALLED);
  await press("Solve");
  await shows("notice", "The solver could not be loaded");
  await afterNewBoard(() => press("4×4"));
  renameSync(`${module}.away`, module);
  await afterNewBoard(() => enter(WALLED));
  await press("Solve");
  await shows("length", /^3$/);
});

test("a new version takes over and keeps the game, and an open tab keeps its files through a failed update", async (t) => {
  const site = await serveCopy(t);
  const old = await open({ board: SIX_MOVES }, { site, expected: /404|ERR_FAILED|Failed to fetch/ });
  await isCached();
  await pressAll("Solve", "Next move");
  const [firstCache] = await page.evaluate(() => caches.keys());

  publish(site, "Broken");
  renameSync(join(site.folder, "icon.svg"), join(site.folder, "icon.away"));
  assert.equal(await update(), "redundant");
  renameSync(join(site.folder, "icon.away"), join(site.folder, "icon.svg"));
  publish(site, "New");
  assert.equal(await update(), "activated");
  const newer = await openTab({}, site);
  assert.equal(await page.title(), "New");
  assert.ok(await page.evaluate((name) => caches.has(name), firstCache));
  await newer.close();

  await turnTo(old);
  await shows("notice", "A new version is ready");
  await Promise.all([page.waitForEvent("load"), press("Reload")]);
  await shows("step-count", "Move 2 of 6");
  assert.deepEqual([await page.title(), await board()], ["New", "4 1 3/0 2 5/7 8 6"]);
  // With no tab left that may need them, the older caches go.
  while ((await cacheCount()) > 1) await page.waitForTimeout(50);
});
