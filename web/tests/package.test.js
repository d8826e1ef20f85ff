// Packs the package, installs it outside the checkout, and uses it as its users would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { build, createServer } from "vite";
import webpack from "webpack";
import { launch, serve, WEB } from "./browser.js";

const folder = mkdtempSync(join(tmpdir(), "taquin-package-"));
const run = (command, args, cwd = folder) => execFileSync(command, args, { cwd, encoding: "utf8" });
const write = (name, text) => writeFileSync(join(folder, name), text);
const FIXTURES = join(WEB, "../crates/taquin-picture/tests/fixtures");
let taquin;

before(async () => {
  const tarball = run("npm", ["pack", "--silent", "--ignore-scripts", "--pack-destination", folder], WEB).trim();
  write("package.json", '{ "type": "module", "private": true }');
  run("npm", ["install", "--offline", `./${tarball}`]);
  write("installed.js", 'export * from "taquin";');
  write("installed-picture.js", 'export * from "taquin/picture";');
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

test("numbers mean what they mean in Python", async () => {
  const draw = async (options) => (await taquin.scramble(options)).board;
  assert.equal(await draw({ size: 5, seed: 2 ** 60 }), await draw({ size: "5x5", seed: 2n ** 60n }));
  assert.equal(await draw({ size: [4, 3], seed: 1e9 }), await draw({ size: "4x3", seed: 1000000000n }));
  assert.equal((await taquin.solve("1 2/0 3", { nodeLimit: 1e30, costs: Uint8Array.of(1, 1, 9) })).cost, 9);
  await assert.rejects(draw({ size: 1e9 }), { name: "TaquinError", message: /256/ });
  await assert.rejects(draw({ seed: 2 ** 64 }), { name: "TaquinError", message: /seed/ });
  await assert.rejects(draw({ count: 1e9 }), { name: "TaquinError", message: /room for/ });
});

test("a range of distances has just the boards that breadth-first search finds", async () => {
  const wanted = [...distances()].filter(([, distance]) => distance >= 3 && distance <= 5).map(([board]) => board);
  const drawn = await taquin.scramble({ size: "3x2", distance: [3, 5], count: wanted.length, distinct: true, seed: 1 });
  assert.deepEqual(drawn.map(({ tiles }) => tiles.join("")).sort(), wanted.sort());
});

test("a list is never guessed at, but takes a blank", async () => {
  assert.equal((await taquin.read([0, 1, -1, 2], { blank: -1 })).board, "1 2/0 3");
  await assert.rejects(taquin.read([1, 2, 4, 3]), (error) => /blank/.test(error.message) && !/--/.test(error.message));
  assert.equal((await taquin.solve('{"id": 7, "start": "1 0/2 3", "goal": "0 1/2 3"}')).id, 7);
});

test("read gives a record's own rules", async () => {
  assert.deepEqual((await taquin.read('{"board": "1 2/0 3", "costs": [4, 5, 6]}')).costs, [4, 5, 6]);
  assert.equal((await taquin.read('{"board": "1 2/0 3", "metric": "multi"}')).metric, "multi");
});

test("walls and partial goals go in and come back, as text and as numbers", async () => {
  const { WALL, ANY } = taquin;
  const { tiles, goal } = await taquin.read("1 2 3/4 5 6/= 0 8");
  assert.deepEqual([tiles, goal], [[1, 2, 3, 4, 5, 6, WALL, 0, 8], "1 2 3/4 5 6/= 8 0"]);
  assert.equal((await taquin.solve(tiles)).moves, "L");
  assert.deepEqual((await taquin.hint(tiles)).best, ["L"]);
  assert.equal((await taquin.scramble({ board: tiles, seed: 1 })).tiles[6], WALL);
  const { goal_tiles } = await taquin.read("1 0/3 2", { goal: "top-row" });
  assert.deepEqual(goal_tiles, [1, 2, ANY, ANY]);
  assert.deepEqual((await taquin.hint("1 0/3 2", { goal: goal_tiles })).best, ["U"]);
});

test("an unsolvable board comes with remedies that work", async () => {
  const { board, remedies } = await taquin.read("1 2 3/4 5 6/8 7 0").catch((error) => error);
  assert.deepEqual(remedies.map(({ kind }) => kind).sort(), ["goal", "swap"]);
  for (const { kind, goal, tiles } of remedies) {
    const swap = (tile) => tiles[1 - tiles.indexOf(Number(tile))] ?? tile;
    await (kind === "goal" ? taquin.read(board, { goal }) : taquin.read(board.replace(/\d/g, swap)));
  }
});

test("verify answers for an unsolvable board", async () => {
  const { status, solved, remedies } = await taquin.verify("2 1/3 0", "R");
  assert.deepEqual([status, solved, remedies.length > 0], ["unsolvable", false, true]);
});

test("a coach leads to the goal, and lists every optimal solution", async () => {
  const coach = new taquin.Coach({ size: "3x2", timeLimit: 60 });
  const [start, distance] = [...distances()].at(-1);
  let board = start;
  for (let left = distance; left > 0; left--) {
    const { best, length } = await coach.quickHint(board, { optimal: true });
    assert.equal(length, left);
    board = await taquin.apply(board, best[0], { size: "3x2" });
  }
  assert.deepEqual((await coach.hint(board)).best, []);
  const { solutions, complete } = await new taquin.Coach().allSolutions("0 3/2 1");
  assert.deepEqual([solutions, complete], [["LURDLU", "ULDRUL"], true]);
});

test("a board is solved, hinted, reviewed and scrambled in stages", async () => {
  const stages = "rows";
  const { board } = await taquin.scramble({ stages, solved: 1, seed: 1 });
  assert.match(board, /^1 2 3 4\//);
  const listed = await taquin.stages(board, { stages });
  assert.deepEqual([listed.done, listed.stages[1].name], [1, "row 2"]);
  const answer = await taquin.solve(board, { stages });
  assert.equal(answer.stages.map(({ moves }) => moves).join(""), answer.moves);
  assert.ok((await taquin.verify(board, answer.moves)).solved);
  const { stage, length } = await taquin.hint(board, { stages });
  assert.deepEqual([stage, length], ["row 2", answer.stages[1].length]);
  const { splits } = await taquin.analyze(board, answer.moves, { stages });
  assert.ok(splits.length > 0 && splits.every(({ played, best }) => played === best));
  const { ANY } = taquin;
  const own = await taquin.solve("4 1 3/7 2 6/0 5 8", {
    stages: [
      [
        [1, 2, 3],
        [ANY, ANY, ANY],
        [ANY, ANY, ANY],
      ],
      "1 2 3/4 5 6/7 8 0",
    ],
  });
  assert.equal(own.stages[0].goal, "1 2 3/? ? ?/? ? ?");
});

test("moves can be analysed, shortened, applied and rewritten", async () => {
  const board = "1 2 3/4 5 6/0 7 8";
  const { best_length, mistakes, detours } = await taquin.analyze(board, "DULL");
  assert.deepEqual([best_length, mistakes, detours[0].lost], [2, [1], 2]);
  assert.equal((await taquin.shorten(board, ["D", "U", "L", "L"])).moves, "LL");
  assert.equal(await taquin.apply(await taquin.apply(board, "DL"), "DL", { undo: true }), board);
  assert.equal(await taquin.write(board, "LL", { notation: "blank" }), "RR");
  assert.match(await taquin.render(board, "LL"), /<svg/);
  assert.equal(await taquin.estimate(board, { heuristic: "hamming" }), 2);
});

test("a batch has an answer or a failure for every board, in order", async () => {
  const file = "id,board,moves\na,1 2/0 3,DUL\nb,2 1/3 0,R\nc,1 1/3 0,R\nd,1 0/3 2,U";
  const solved = await taquin.batch("solve", file);
  assert.deepEqual(
    solved.map(({ id, status }) => `${id} ${status}`),
    ["a optimal", "b unsolvable", "c error", "d optimal"],
  );
  assert.deepEqual((await taquin.batch("analyze", file))[0].losses[0].lost, 2);
  const boards = ["1 2/0 3", [1, 0, 3, 2]];
  const checked = await taquin.batch("verify", boards, { moves: ["L", ["R"]] });
  assert.deepEqual([checked[0].solved, checked[1].solved], [true, false]);
  const hints = await taquin.batch("hint", boards);
  assert.deepEqual([hints[0].best, hints[1].best], [["L"], ["U"]]);
  assert.match(await taquin.renderSheet(boards), /<svg/);
  await assert.rejects(taquin.batch("solve", boards, { weight: 0 }), { name: "TaquinError", input: "options" });
});

test("a pack has its boards at each distance, in rising order", async () => {
  const truth = distances();
  const pack = await taquin.scramble({ size: "3x2", distance: "5,20..", each: 1, seed: 1 });
  assert.deepEqual(
    pack.map(({ tiles, distance }) => [distance, truth.get(tiles.join(""))]),
    [5, 20, 21].map((distance) => [distance, distance]),
  );
  const { tiles } = await taquin.scramble({ walls: 2, seed: 1 });
  assert.equal(tiles.filter((tile) => tile === taquin.WALL).length, 2);
});

test("textbook searches have their counts, traces and trees", async () => {
  const [board, rules, trace] = ["1 2 5/3 4 0/6 7 8", { goal: "blank-first", order: "UDLR" }, []];
  const answer = await taquin.solve(board, { ...rules, algorithm: "bfs", tree: true, trace: (it) => trace.push(it) });
  assert.deepEqual([answer.expanded, answer.max_depth, answer.found_by, trace.length], [10, 4, "bfs", 10]);
  assert.ok(trace.every(({ depth, g }) => depth === g));
  assert.match(answer.tree.dot, /^digraph/);
  const { runs } = await taquin.compare([board], ["bfs", "astar:hamming", "ida:patterns=.aa/abb/bbb"], rules);
  assert.deepEqual(
    runs.map(({ method, length }) => `${method} ${length}`),
    ["bfs 3", "astar:hamming 3", "ida:patterns=.aa/abb/bbb 3"],
  );
});

test("a heuristic of one's own is used, checked and not trusted, and its errors reach the caller", async () => {
  const misplaced = (tiles) => tiles.filter((tile, cell) => tile !== 0 && tile !== cell + 1).length;
  const [board, distance] = [...distances()].at(-1);
  const solve = (heuristic) => taquin.solve(board, { size: "3x2", heuristic });
  const { length, status } = await solve(misplaced);
  assert.deepEqual([length, status], [distance, "bounded"]);
  const check = (heuristic) => taquin.checkHeuristic(heuristic, { size: "3x2" });
  assert.deepEqual(await check(misplaced), { boards: 360, complete: true, admissible: true, consistent: true });
  assert.equal((await check((tiles) => 2 * misplaced(tiles))).overestimate.distance, 1);
  for (const call of [solve, check]) {
    await assert.rejects(
      call(() => assert.fail("mine")),
      /mine/,
    );
    await assert.rejects(
      call(() => "3"),
      TypeError,
    );
  }
  assert.equal((await solve(undefined)).length, distance);
});

test("a picture is read by a module of its own", async () => {
  const { init, readPicture } = await import(pathToFileURL(join(folder, "installed-picture.js")));
  const [numbers, pieces, finished] = ["numbers", "pieces", "finished"].map((name) =>
    readFileSync(join(FIXTURES, `${name}.png`)),
  );
  await assert.rejects(init({ wasm: Uint8Array.of(0) }), { name: "LoadError" });
  assert.equal((await readPicture(new Blob([numbers]))).board, "4 1 3/7 2 6/0 5 8");
  const corners = [30, 60, 278, 60, 278, 308, 30, 308];
  assert.equal((await readPicture(pieces, { size: 3, finished, corners })).board, "4 1 3/7 2 6/0 5 8");
  const black = { width: 99, height: 99, data: new Uint8ClampedArray(4 * 99 * 99) };
  for (const bad of [black, numbers.subarray(0, 200), "numbers.png"]) {
    await assert.rejects(readPicture(bad), { name: "TaquinError", input: "board" });
  }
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

test("the manual's example for Node runs", () => {
  const manual = readFileSync(join(WEB, "../docs/javascript.md"), "utf8");
  const example = /```js\n(.*?)```/s.exec(manual)[1];
  write("manual.js", `${example}console.log(answer.length, admissible, consistent);`);
  assert.equal(run(process.execPath, ["manual.js"]), "6 true true\n");
});

/** Each way to serve the folder's index.html, whose script is game.js. */
const BUNDLERS = {
  async "vite build"() {
    await build({ configFile: false, root: folder, logLevel: "error" });
    return serve(join(folder, "dist"));
  },
  async "vite dev"() {
    const settings = { host: "127.0.0.1", port: 0, watch: null };
    const server = await createServer({ configFile: false, root: folder, logLevel: "error", server: settings });
    await server.listen();
    return { url: server.resolvedUrls.local[0], close: () => server.close() };
  },
  async webpack() {
    const path = join(folder, "webpack");
    const settings = { mode: "production", context: folder, entry: "./game.js", optimization: { minimize: false } };
    const outcome = await promisify(webpack)({ ...settings, output: { path, filename: "[name].js" } });
    assert.ok(!outcome.hasErrors(), outcome.toString());
    write("webpack/index.html", '<script src="main.js"></script>');
    return serve(path);
  },
};

for (const [name, bundle] of Object.entries(BUNDLERS)) {
  test(`with ${name}, every worker, module and network is found`, async (t) => {
    write("index.html", '<script type="module" src="game.js"></script>');
    copyFileSync(join(import.meta.dirname, "package-game.js"), join(folder, "game.js"));
    copyFileSync(join(FIXTURES, "numbers.png"), join(folder, "numbers.png"));
    const [server, browser] = await Promise.all([bundle(), launch()]);
    t.after(() => Promise.all([browser.close(), server.close()]));
    const page = await browser.newPage();
    await page.goto(server.url);
    await page.waitForFunction(() => window.play);
    const { board } = await taquin.scramble({ size: "6x6", seed: 1 });
    const { moves } = await taquin.solve(board, { nodeLimit: 100_000 });
    assert.deepEqual(await page.evaluate((board) => window.play(board), board), {
      lengths: [31, 31],
      refusals: ["unsolvable", "error"],
      // Under a node limit, only the same network gives the same moves.
      largeBoard: [moves, moves],
      workers: 2,
      picture: "4 1 3/7 2 6/0 5 8",
    });
  });
}
