// taquin/background in Chromium: the core, the store, the helpers, and stopping.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { launch, serve, WEB } from "./browser.js";

/** A solve of 15 moves that needs tables large enough to be stored. */
const WITH_TABLES = ["5 1 7 3/9 2 11 4/13 6 15 8/0 10 14 12", { algorithm: "ida", patterns: "aabb/aabb/aabb/ccc." }];

/** A proof of several seconds. Its length is that of the command's one-ended IDA*. */
const LONG = { board: "9 7 8 15 5/6 12 16 14 18/2 0 3 10 4/19 13 11 1 17", length: 72 };

let server, browser;
before(async () => ([server, browser] = await Promise.all([serve(WEB), launch()])));
after(() => Promise.all([browser.close(), server.close()]));

/** A page with the package as `taquin`, in a profile of its own. `fetched` names the modules and the networks. */
async function open(t, beforeLoad) {
  const [page, fetched] = [await browser.newPage(), []];
  t.after(() => page.close());
  page.on("request", (request) => fetched.push(...(/\w+(?=\.(?:wasm|bin)$)/.exec(request.url()) ?? [])));
  if (beforeLoad) await page.addInitScript(beforeLoad);
  async function visit() {
    await page.goto(`${server.url}package.json`);
    await page.evaluate(async () => void (window.taquin = await import("/lib/background.js")));
  }
  await visit();
  const call = (name, ...args) => page.evaluate(([name, args]) => window.taquin[name](...args), [name, args]);
  return { page, call, visit, fetched };
}

/** Cuts every stored file short. */
function damageStore(page) {
  return page.evaluate(
    () =>
      new Promise((resolve) => {
        indexedDB.open("taquin-solver").onsuccess = ({ target: { result: database } }) => {
          const transaction = database.transaction("files", "readwrite");
          transaction.oncomplete = resolve;
          transaction.objectStore("files").openCursor().onsuccess = ({ target: { result: cursor } }) => {
            cursor?.update(cursor.value.slice(0, -9));
            cursor?.continue();
          };
        };
      }),
  );
}

test("the core solves and hints alone, and hands over to the whole module for more", async (t) => {
  const { call, fetched } = await open(t);
  assert.equal((await call("solve", "1 2 3 4/5 6 7 8/9 10 11 12/0 13 14 15", { resume: true })).moves, "LLL");
  assert.deepEqual((await call("hint", "1 2 3/4 5 6/0 7 8", { quick: true })).best, ["L"]);
  assert.deepEqual(fetched, ["core_bg"]);
  const answers = await Promise.all(["1 2 3/4 5 6/= 0 8", "867254301"].map((board) => call("solve", board)));
  assert.deepEqual([...answers.map(({ length }) => length), ...fetched], [1, 31, "core_bg", "taquin_bg"]);
});

test("without the whole module the core keeps working, and a later call tries again", async (t) => {
  const { page, call } = await open(t);
  await page.route("**/taquin_bg.wasm", (route) => route.abort());
  const outcomes = await page.evaluate(() => {
    const solves = ["1 2 3/4 5 6/= 0 8", "867254301"].map((board) => window.taquin.solve(board));
    return Promise.all(solves.map((solve) => solve.then(({ length }) => length).catch(({ name }) => name)));
  });
  assert.deepEqual(outcomes, ["LoadError", 31]);
  await page.unrouteAll();
  assert.equal((await call("solve", "1 2 3/4 5 6/= 0 8")).length, 1);
});

test("tables are kept between visits, mended when damaged, and deleted on request", async (t) => {
  const { page, call, visit } = await open(t);
  assert.deepEqual(await call("stored"), { tables: 0, proofs: 0 });
  const { length } = await call("solve", ...WITH_TABLES);
  const size = await call("stored");
  assert.ok(size.tables > 0);

  async function revisit() {
    await visit();
    await call("stored");
    await page.evaluate(() => {
      const put = IDBObjectStore.prototype.put;
      window.writes = 0;
      IDBObjectStore.prototype.put = function (...args) {
        window.writes++;
        return put.apply(this, args);
      };
    });
    assert.equal((await call("solve", ...WITH_TABLES)).length, length);
    assert.deepEqual(await call("stored"), size);
    return page.evaluate(() => window.writes);
  }
  assert.equal(await revisit(), 0);
  await damageStore(page);
  assert.ok((await revisit()) > 0);
  await call("clearStored");
  assert.deepEqual(await call("stored"), { tables: 0, proofs: 0 });
});

test("a store that is refused or full costs only time", async (t) => {
  function refuse() {
    IDBFactory.prototype.open = () => {
      throw new DOMException("storage is blocked", "SecurityError");
    };
  }
  function fill() {
    IDBObjectStore.prototype.put = function () {
      this.transaction.abort();
    };
  }
  for (const fault of [refuse, fill]) {
    const { call } = await open(t, fault);
    assert.equal((await call("solve", ...WITH_TABLES)).length, 15);
    assert.deepEqual(await call("stored"), { tables: 0, proofs: 0 });
  }
});

test("a long proof is shared between workers, and survives a reload", { timeout: 240_000 }, async (t) => {
  const { page, call, visit } = await open(t);
  await call("init", { workers: 2, memory: "1G" });
  // It would take about a minute. The page goes away in the middle of it, with no chance to stop it.
  const { board } = await call("scramble", { size: "5x5", seed: 12 });
  await page.evaluate(
    (board) =>
      new Promise((resolve, reject) => {
        async function onProgress({ workers }) {
          if (workers === 2 && (await window.taquin.stored()).proofs > 0) resolve();
        }
        const tooSoon = () => reject(new Error("the proof ended before it was shared and saved"));
        window.taquin.solve(board, { optimal: true, resume: true, onProgress }).then(tooSoon, reject);
      }),
    board,
  );
  await visit();
  const [fresh, resumed] = [{}, { resume: true }].map((more) => call("solve", board, { timeLimit: 0, ...more }));
  assert.ok((await fresh).lower_bound < (await resumed).lower_bound);
  assert.ok((await fresh).length > (await resumed).length);
});

test("a proof in two visits is optimal, and leaves no file behind", async (t) => {
  const { call, visit } = await open(t);
  await call("solve", LONG.board, { timeLimit: 0.1, resume: true });
  assert.ok((await call("stored")).proofs > 0);
  await visit();
  await call("init", { workers: 2, memory: "1G" });
  const answer = await call("solve", LONG.board, { optimal: true, resume: true });
  assert.deepEqual([answer.status, answer.length], ["optimal", LONG.length]);
  assert.ok((await call("verify", LONG.board, answer.moves)).solved);
  assert.equal((await call("stored")).proofs, 0);
});

test("a proof with tile costs goes on from its bound, and a damaged one begins again", async (t) => {
  const { page, call, visit } = await open(t);
  const rules = { costs: Array.from({ length: 24 }, (_, tile) => tile + 1), resume: true };
  const { board } = await call("scramble", { size: "5x5", seed: 1 });
  const first = await call("solve", board, { ...rules, timeLimit: 1 });
  await call("stored");
  await visit();
  const again = await call("solve", board, { ...rules, timeLimit: 0 });
  assert.ok(again.cost <= first.cost && again.lower_bound >= first.lower_bound && again.generated >= first.generated);
  const shown = await page.evaluate(
    async ([board, rules]) => {
      const counts = [];
      await window.taquin.solve(board, { ...rules, timeLimit: 0.5, onProgress: (it) => counts.push(it.generated) });
      return counts[0];
    },
    [board, rules],
  );
  assert.ok(shown >= first.generated);
  await call("stored");
  await damageStore(page);
  assert.ok((await call("solve", board, { ...rules, timeLimit: 0 })).generated < first.generated);
});

test("a large board fetches its network once, and does without one that the host lacks", async (t) => {
  const { page, call, fetched } = await open(t);
  const { board } = await call("scramble", { size: "6x6", seed: 1 });
  const solve = async () => (await call("solve", board, { nodeLimit: 300_000 })).length;
  await page.route("**/*.bin", (route) => route.fulfill({ body: "<!doctype html>" }));
  const without = await solve();
  await page.unrouteAll();
  fetched.length = 0;
  const [first, second] = [await solve(), await solve()];
  assert.ok(first < without, `${first} moves with the network, ${without} without`);
  assert.deepEqual([second, fetched], [first, ["6x6"]]);
});

test("a worker that cannot hear a stop is replaced, and no solution or other call is lost", async (t) => {
  const { page } = await open(t);
  const { seen, answer, hinted, settled } = await page.evaluate(async () => {
    const { hint, scramble, solve } = window.taquin;
    const { board } = await scramble({ size: "8x8", seed: 1 });
    const [stopper, settled] = [new AbortController(), []];
    let seen, hinting;
    function onProgress(progress) {
      if (seen || !progress.best) return;
      seen = progress;
      // A hint takes no turns, so the worker is deaf while it lasts.
      hinting = hint(board, { timeLimit: 2 }).finally(() => settled.push("hint"));
      stopper.abort();
    }
    const answer = await solve(board, { optimal: true, signal: stopper.signal, onProgress });
    settled.push("solve");
    return { seen, answer, hinted: await hinting, settled };
  });
  assert.deepEqual([answer.stopped_by, settled, hinted.best.length], ["interrupt", ["solve", "hint"], 1]);
  assert.ok(answer.length <= seen.best.length && answer.lower_bound >= seen.lower_bound);
});

test("every endless call can be stopped, and the next one works", async (t) => {
  const { page } = await open(t);
  const outcomes = await page.evaluate(async () => {
    const { analyze, hint, scramble, solve } = window.taquin;
    const { board } = await scramble({ size: "7x7", seed: 1 });
    const { moves } = await solve(board, { timeLimit: 0 });
    const outcomes = [];
    for (const begin of [
      (options) => hint(board, options),
      (options) => analyze(board, moves, options),
      (options) => scramble({ size: "7x7", distance: 150, seed: 1, ...options }),
      (options) => solve(board, { stages: "fringe", ...options }),
    ]) {
      const call = begin({ optimal: true, signal: AbortSignal.timeout(300) });
      outcomes.push(await call.then(({ stopped_by }) => stopped_by).catch(({ name }) => name));
    }
    return [...outcomes, (await solve("867254301")).length];
  });
  assert.deepEqual(outcomes, ["TimeoutError", "TimeoutError", "TimeoutError", "interrupt", 31]);
});

test("init refuses bad settings, and late ones", async (t) => {
  const { call } = await open(t);
  await assert.rejects(call("init", { memory: "lots" }), /memory/);
  await call("init", { memory: "64M" });
  await assert.rejects(call("init", { memory: "1G" }), /before any other call/);
});

test("the manual's examples for the browser run", async (t) => {
  const { page } = await open(t);
  const manual = readFileSync(join(WEB, "../docs/javascript.md"), "utf8");
  const [, stopping, reading] = [...manual.matchAll(/```js\n(.*?)```/gs)].map(([, code]) =>
    code.replace(/"taquin\/(.*?)"/, (_, path) => `"${server.url}lib/${path.replace("/", "-")}.js"`),
  );
  const photo = [...readFileSync(join(WEB, "../crates/taquin-picture/tests/fixtures/numbers.png"))];
  const modules = [`${stopping}export default answer.length;`, `${reading}export default [board, unsure];`];
  async function runAll([modules, photo]) {
    Object.assign(window, {
      board: "867254301",
      stopButton: {},
      input: { files: [new Blob([Uint8Array.from(photo)])] },
    });
    const run = (code) => import(URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
    return (await Promise.all(modules.map(run))).map((module) => module.default);
  }
  assert.deepEqual(await page.evaluate(runAll, [modules, photo]), [31, ["4 1 3/7 2 6/0 5 8", []]]);
});
