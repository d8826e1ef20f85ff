// The calls that the solver's core can answer by itself: the classic puzzle, as a page asks for it.
// The build runs this on a module that notes which functions are reached, and keeps only those.

import { readFileSync } from "node:fs";
import instantiate, { Engine } from "./wasm/taquin.js";

// A clock that ticks when it is read, so that every machine builds the same core.
let [milliseconds, tick] = [0, 0.05];
performance.now = () => (milliseconds += tick);

const flags = await instantiate({ module_or_path: readFileSync(process.argv[2]) });
const stored = new Map();
const files = {
  has: (name) => stored.has(name),
  read: (name, offset, into) => stored.get(name).copy(into, 0, offset),
  write: (name, head, body) => stored.set(name, Buffer.concat([head, body])),
};
let engine;

function restart({ keepsTables = false } = {}) {
  engine?.free();
  if (!keepsTables) stored.clear();
  engine = new Engine('{"memory": 2147483648, "threads": 4}', files);
  void [engine.workers, engine.helperMemory];
}

function call(name, request) {
  engine.missingNetworks(JSON.stringify(request));
  return JSON.parse(engine.call(name, JSON.stringify(request)));
}

/** Solves, or stops after so many turns. */
function solve(request, turns = Infinity) {
  const search = engine.start(JSON.stringify(request), { hasHeuristic: false, hasTrace: false, building() {} }, true);
  while (turns-- > 0 && !search.isWorthSharing() && search.advance()) search.progress();
  return JSON.parse(search.finish());
}

/** Asks for a hint, and again after each move, whether it follows the hint or strays from it. */
function askHints(board) {
  const rules = { goal: "standard", metric: "single", quick: true, timeLimit: 3 };
  call("hint", { board, ...rules });
  const rows = board.split("/").map((row) => row.split(" "));
  const row = rows.findIndex((cells) => cells.includes("0"));
  const column = rows[row].indexOf("0");
  const neighbours = [rows[row - 1]?.[column], rows[row + 1]?.[column], rows[row][column - 1], rows[row][column + 1]];
  for (const tile of neighbours.filter(Boolean)) {
    const moved = board.replace(/\d+/g, (cell) => (cell === tile ? "0" : cell === "0" ? tile : cell));
    call("hint", { board: moved, ...rules });
  }
}

function refusalOf(board) {
  try {
    call("read", { board });
  } catch (refusal) {
    return refusal;
  }
}

restart();
const scrambles = ["3x3", "4x3", "4x4", "4x4", "4x4", "4x4"].map((size, seed) => ({ size, seed: String(seed) }));
for (const scramble of [...scrambles, { size: "3x3", goal: "snail", seed: "1" }, { goal: "blank-first", seed: "1" }]) {
  const [{ board, goal }] = call("scramble", scramble);
  const rules = { board, goal, metric: "single" };
  call("read", { ...rules, size: scramble.size });
  const { moves } = solve(rules);
  solve({ ...rules, knownSolution: solve(rules, 1).moves, timeLimit: 10 });
  call("write", { ...rules, moves, notation: "numbers" });
  engine.steps(JSON.stringify({ ...rules, moves }));
}
for (const size of ["5x5", "10x10"]) call("scramble", { size, seed: "1" });

// An engine with no tables yet takes other paths.
const smallBoards = call("scramble", { size: "3x3", seed: "2", count: 12 }).map(({ board }) => board);
for (const board of [
  "8 6 7/2 5 4/3 0 1",
  "6 4 7/8 5 0/3 2 1",
  "5 1 7 3/9 2 11 4/13 6 15 8/0 10 14 12",
  ...smallBoards,
]) {
  restart();
  for (const limits of [{}, { timeLimit: 3 }, { optimal: true }]) solve({ board, ...limits });
  restart();
  askHints(board);
}

// Which searches get a turn depends on the machine's speed.
for (tick of [0.005, 0.5, 3]) {
  for (const { board } of call("scramble", { seed: "3", count: 3 })) {
    restart();
    solve({ board, timeLimit: 3 });
    solve({ board });
    restart({ keepsTables: true });
    solve({ board });
    askHints(board);
  }
}
tick = 0.05;

askHints("1 2 3/4 5 6/7 0 8");

const near = { board: "1 2 3/4 0 5/7 8 6", goal: "1 2 3/4 5 6/7 8 0", metric: "single" };
solve({ ...near, knownSolution: "0,1D 1,1U 1,2L 2,2U" });
for (const notation of ["tiles", "blank", "numbers", "cells", "runs"]) {
  call("write", { ...near, moves: "1,2L 2,2U", notation });
}
for (const goal of ["standard", "blank-first", "snail"]) call("scramble", { board: near.board, goal, seed: "1" });

const pasted = ["867254301", "1 2 3 4 5 6 7 0 8", " 5  1  7  3\n 9  2 11  4\n13  6 15  8\n 0 10 14 12\n"];
const refused = ["1 2 3/4 5 6/8 7 0", "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0", "1 1/3 0"];
[...pasted, "5 1 7 3\n9 2 11 4\n13 6 15 8\n0 10 14 12", ...refused].forEach(refusalOf);

const reached = Object.entries(flags).filter(([name, flag]) => name.startsWith("reached ") && flag.value);
console.log(reached.map(([name]) => name.split(" ")[1]).join("\n"));
