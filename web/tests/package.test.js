// Packs the package, installs it outside the checkout, and uses it as its users would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { build } from "vite";
import { launch, serve, WEB } from "./browser.js";

const folder = mkdtempSync(join(tmpdir(), "taquin-package-"));
const run = (command, args, cwd = folder) => execFileSync(command, args, { cwd, encoding: "utf8" });
const write = (name, text) => writeFileSync(join(folder, name), text);
let taquin;

before(async () => {
  const tarball = run("npm", ["pack", "--silent", "--ignore-scripts", "--pack-destination", folder], WEB).trim();
  write("package.json", '{ "type": "module", "private": true }');
  run("npm", ["install", "--offline", `./${tarball}`]);
  write("installed.js", 'export * from "taquin";');
  taquin = await import(pathToFileURL(join(folder, "installed.js")));
});
after(() => rmSync(folder, { recursive: true }));

/** The distance of every 3x2 board from the goal, by breadth-first search. */
function distances() {
  const found = new Map([["123450", 0]]);
  for (const [board, distance] of found) {
    const blank = board.indexOf("0");
    for (const cell of [
      (blank + 3) % 6,
      ...(blank % 3 > 0 ? [blank - 1] : []),
      ...(blank % 3 < 2 ? [blank + 1] : []),
    ]) {
      const next = [...board].with(blank, board[cell]).with(cell, "0").join("");
      if (!found.has(next)) found.set(next, distance + 1);
    }
  }
  return found;
}

test("solve and hint agree with breadth-first search on every 3x2 board", async () => {
  const [truth, rules] = [distances(), { size: "3x2" }];
  assert.equal(truth.size, 360);
  for (const [board, distance] of truth) {
    const { status, length, lower_bound, moves } = await taquin.solve(board, rules);
    assert.deepEqual([status, length, lower_bound], ["optimal", distance, distance]);
    assert.ok((await taquin.verify(board, moves, rules)).solved);
    const { best } = await taquin.hint(board, rules);
    assert.equal(best.length > 0, distance > 0);
    for (const move of best) {
      const [{ tile }] = await taquin.steps(board, move, rules);
      const next = [...board].with(board.indexOf("0"), tile).with(board.indexOf(tile), 0).join("");
      assert.equal(truth.get(next), distance - 1);
    }
  }
});

test("a 15-puzzle made at a distance is proved at that distance", async () => {
  const { board } = await taquin.scramble({ distance: 44, seed: 3, optimal: true });
  const { status, length } = await taquin.solve(board);
  assert.deepEqual([status, length], ["optimal", 44]);
});

test("boards may be rows, flat lists or typed arrays, under any rules", async () => {
  for (const board of [
    [
      [1, 2],
      [0, 3],
    ],
    [1, 2, 0, 3],
    Uint8Array.of(1, 2, 0, 3),
    "\ufeff1 2\r\n_ 3",
  ]) {
    assert.equal((await taquin.solve(board)).moves, "L");
  }
  assert.equal((await taquin.solve("1 2 3/4 5 6/0 7 8", { metric: "multi" })).cost, 1);
  assert.equal((await taquin.solve("1 2 3/4 5 6/0 7 8", { costs: [1, 1, 1, 1, 1, 1, 20, 300] })).cost, 320);
  assert.equal((await taquin.solve("1 0/2 3", { goal: "blank-first" })).moves, "R");
  assert.deepEqual(await taquin.steps("1 2/0 3", "R", { notation: "blank" }), [
    { tile: 3, row: 1, column: 1, direction: "L" },
  ]);
});

test("every kind of search runs in WebAssembly, and a node limit repeats", async () => {
  const cases = [
    { size: "5x5" },
    { size: "7x6" },
    { size: "20x20" },
    { size: "9x1" },
    { metric: "multi" },
    { goal: "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 0" },
    { costs: Array.from({ length: 15 }, (_, tile) => tile + 1) },
  ];
  for (const rules of cases) {
    const { board } = await taquin.scramble({ ...rules, seed: 5 });
    const solve = () => taquin.solve(board, { ...rules, nodeLimit: 300_000 });
    const answer = await solve();
    assert.equal((await taquin.verify(board, answer.moves, rules)).cost, answer.cost);
    assert.equal((await solve()).moves, answer.moves);
  }
});

test("a seed fixes a scramble", async () => {
  const draw = async (seed) => (await taquin.scramble({ size: "5x4", seed })).board;
  assert.equal(await draw(7), await draw(7n));
  assert.equal(new Set([await draw(7), await draw(2n ** 64n - 1n), await draw(), await draw()]).size, 4);
});

test("a signal stops a solve, which keeps its best solution", async () => {
  const { board } = await taquin.scramble({ size: "9x9", seed: 1 });
  const stopper = new AbortController();
  let seen;
  const onProgress = ({ best }) => {
    seen ??= best;
    if (seen) setTimeout(() => stopper.abort());
  };
  const answer = await taquin.solve(board, { optimal: true, signal: stopper.signal, onProgress });
  assert.deepEqual([answer.status, answer.stopped_by], ["bounded", "interrupt"]);
  assert.ok(answer.length <= seen.length && (await taquin.verify(board, answer.moves)).solved);
  await assert.rejects(taquin.solve(board, { optimal: true, onProgress: () => assert.fail("mine") }), /mine/);
});

test("bad input is refused with its cause and place", async () => {
  const good = "1 2/0 3";
  const refusals = [
    [() => taquin.solve("2 1/3 0"), { status: "unsolvable", input: "board" }],
    [() => taquin.solve("\n1 1/3 0"), { status: "error", line: 2, message: /1 appears twice/ }],
    [() => taquin.solve(""), { input: "board" }],
    [() => taquin.hint(good, { goal: "spiral" }), { input: "goal" }],
    [() => taquin.solve(good, { timelimit: 1 }), { input: "options", message: /timelimit/ }],
    [() => taquin.solve(good, { timeLimit: NaN }), { message: /timeLimit/ }],
    [() => taquin.solve(good, { timeLimit: -1 }), { message: /timeLimit/ }],
    [() => taquin.scramble({ size: "300x3" }), { message: /256/ }],
    [() => taquin.scramble({ seed: 0.5 }), { message: /seed/ }],
    [() => taquin.verify(good, "L?"), { input: "moves" }],
  ];
  for (const [call, expected] of refusals) await assert.rejects(call, { name: "TaquinError", ...expected });
  assert.equal((await taquin.verify(good, "LL")).illegal_move, 2);
  assert.match((await taquin.read("1 0/0 2")).warning, /blanks/);
});

test("the README's example type-checks and runs, and the types refuse misuse", () => {
  const readme = readFileSync(join(folder, "node_modules/taquin/README.md"), "utf8");
  write("example.ts", /```js\n(.*?)```/s.exec(readme)[1]);
  write(
    "misuse.ts",
    'import { solve } from "taquin/background";\n// @ts-expect-error\nvoid solve("", { metric: "double" });',
  );
  const flags = ["--strict", "--module", "nodenext", "--target", "es2022"];
  run(process.execPath, [join(WEB, "node_modules/typescript/bin/tsc"), ...flags, "example.ts", "misuse.ts"]);
  assert.match(run(process.execPath, ["example.js"]), /^optimal 31 /);
});

test("a Vite build runs it on the page and in a worker", async (t) => {
  write("index.html", '<script type="module" src="game.js"></script>');
  write(
    "game.js",
    `import * as direct from "taquin";
     import * as background from "taquin/background";
     window.lengths = Promise.all([direct, background].map(async ({ solve }) => (await solve("867254301")).length));`,
  );
  await build({ configFile: false, root: folder, logLevel: "error" });
  const [server, browser] = await Promise.all([serve(join(folder, "dist")), launch()]);
  t.after(() => Promise.all([browser.close(), server.close()]));
  const page = await browser.newPage();
  await page.goto(server.url);
  assert.deepEqual(await page.evaluate(() => window.lengths), [31, 31]);
});
