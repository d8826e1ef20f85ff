// Measures the built page and package in Chromium, against the command on the same machine.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import { chromium } from "playwright-core";
import { launch, launchOptions, serve, WEB } from "./tests/browser.js";

const USAGE = `usage: node web/bench.js [SETTING | TASK FILE]...

A FILE has one board a line, in the written form. A setting holds for the tasks after it.

  --proofs FILE   the time to prove all boards on a second visit, against the command with its tables built
  --lengths FILE  the lengths at three times the command's time limit
  --cold FILE     the time from navigation to a proof, in a new profile for each board

  --count N       how many of a file's boards to take (default: 10)
  --goal GOAL     their goal (default: standard)
  --seconds S     the command's limit for each board of --lengths (default: 1)
  --native PATH   the command (default: target/release/taquin)
  --cache DIR     its tables (default: a new folder)

The exit status is 1 if a target is missed.`;

/** The targets: the browser gets three times the command's time, and may give 1% more moves. */
const TIME_ALLOWED = 3;
const LENGTH_ALLOWED = 1.01;

/** Setting up a new profile keeps two cores busy for over half a second, which is no part of loading the page. */
const MILLISECONDS_TO_SETTLE = 1000;

const TASKS = { proofs: timeProofs, lengths: compareLengths, cold: timeColdPages };
const settings = { count: 10, goal: "standard", seconds: 1, native: join(WEB, "../target/release/taquin"), cache: "" };

const sum = (answers, field) => answers.reduce((total, answer) => total + answer[field], 0);

function median(numbers) {
  const sorted = numbers.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

function judge(what, ratio, target) {
  const isMet = ratio <= target;
  console.log(`  ${what}: ${ratio.toFixed(3)} times the command's, which ${isMet ? "meets" : "misses"} ${target}`);
  if (!isMet) process.exitCode = 1;
}

/** Prints the whole time of a run of all boards, and gives it with the answers. */
async function timed(name, run) {
  const started = performance.now();
  const answers = await run();
  const seconds = (performance.now() - started) / 1000;
  const [moves, nodes] = [sum(answers, "length"), (sum(answers, "generated") / 1e6).toFixed(0)];
  console.log(`  ${name.padEnd(24)}${seconds.toFixed(1).padStart(7)} s, ${moves} moves, ${nodes} million nodes`);
  return { answers, seconds };
}

function runCommand(args, input) {
  const env = { ...process.env, TAQUIN_CACHE: settings.cache || join(folder, "tables") };
  return execFileSync(settings.native, [...args, "--goal", settings.goal], { input, env, encoding: "utf8" });
}

function solveByCommand(boards, ...limits) {
  const lines = runCommand(["solve", "--json", ...limits], boards.join("\n")).trim();
  return lines.split("\n").map((line) => JSON.parse(line));
}

/** Starts the browser on the one profile, solves all boards with the package's defaults, and closes it. */
async function visit(name, boards, limits) {
  const profile = await chromium.launchPersistentContext(join(folder, "profile"), launchOptions());
  try {
    const page = await profile.newPage();
    await page.goto(`${server.url}package.json`);
    await setTimeout(MILLISECONDS_TO_SETTLE);
    async function solveAll([boards, options]) {
      const [{ solve }, answers] = [await import("/lib/background.js"), []];
      for (const board of boards) answers.push(await solve(board, options));
      return answers;
    }
    const run = await timed(name, () => page.evaluate(solveAll, [boards, { goal: settings.goal, ...limits }]));
    const { tables } = await page.evaluate(async () => (await import("/lib/background.js")).stored());
    return { ...run, tables };
  } finally {
    await profile.close();
  }
}

async function timeProofs(boards) {
  const rows = boards[0].split("/");
  runCommand(["tables", "build", "--size", `${rows[0].split(" ").length}x${rows.length}`]);
  const theirs = await timed("command", () => solveByCommand(boards, "--optimal"));
  const first = await visit("browser, first visit", boards, { optimal: true });
  const second = await visit("browser, second visit", boards, { optimal: true });
  const agrees = ({ status, cost }, index) => status === "optimal" && cost === theirs.answers[index].cost;
  if (![first, second].every(({ answers }) => answers.every(agrees))) throw new Error("the two builds disagree");
  console.log(`  the browser stores ${(second.tables / 1e6).toFixed(0)} MB`);
  judge("time", second.seconds / theirs.seconds, TIME_ALLOWED);
}

async function compareLengths(boards) {
  // A process a board, so that each has all the cores, as it has in the browser.
  const solve = (board) => solveByCommand([board], "--time-limit", String(settings.seconds));
  const theirs = await timed("command", () => boards.flatMap(solve));
  const ours = await visit("browser", boards, { timeLimit: TIME_ALLOWED * settings.seconds });
  judge("length", sum(ours.answers, "length") / sum(theirs.answers, "length"), LENGTH_ALLOWED);
}

function awaitAnswer() {
  return new Promise((resolve) => {
    new PerformanceObserver((list) => {
      for (const { startTime, detail } of list.getEntriesByName("answer")) resolve({ startTime, ...detail });
    }).observe({ type: "mark", buffered: true });
  });
}

/** Each board gets a new profile, so there is no cached file, compiled code or table. */
async function timeColdPages(boards) {
  const [browser, marks] = [await launch(), []];
  try {
    for (const board of boards) {
      const page = await browser.newPage();
      await setTimeout(MILLISECONDS_TO_SETTLE);
      const query = new URLSearchParams({ board, goal: settings.goal, solve: 1 });
      await page.goto(`${server.url}dist/index.html?${query}`, { waitUntil: "commit" });
      const mark = await page.evaluate(awaitAnswer);
      if (mark.status !== "optimal") throw new Error(`${board} was not proved`);
      marks.push(mark);
      await page.close();
    }
  } finally {
    await browser.close();
  }
  const waits = marks.map(({ startTime }) => startTime / 1000);
  console.log(`  from navigation  median ${median(waits).toFixed(3)} s, slowest ${Math.max(...waits).toFixed(3)} s`);
  console.log(`  in the solver    median ${median(marks.map(({ seconds }) => seconds)).toFixed(3)} s, tables included`);
}

function readBoards(file) {
  const lines = readFileSync(file, "utf8").split("\n");
  const boards = lines.map((line) => line.replace(/#.*/, "").trim()).filter(Boolean);
  return boards.slice(0, Number(settings.count));
}

const options = Object.fromEntries(Object.keys({ ...TASKS, ...settings }).map((name) => [name, { type: "string" }]));
const { tokens } = parseArgs({ options, tokens: true });
if (!tokens.some(({ name }) => name in TASKS)) {
  console.error(USAGE);
  process.exit(2);
}

const [server, folder] = [await serve(WEB), mkdtempSync(join(tmpdir(), "taquin-bench-"))];
try {
  for (const { name, value } of tokens) {
    if (name in settings) {
      settings[name] = value;
      continue;
    }
    const boards = readBoards(value);
    console.log(`${name}, on ${boards.length} boards of ${value}`);
    await TASKS[name](boards);
  }
} finally {
  await server.close();
  rmSync(folder, { recursive: true });
}
