// Measures the built page in Chromium: the time to a proof from a cold page, and the search against the command's.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import { launch, serve, WEB } from "./tests/browser.js";

const USAGE = "usage: node web/bench.js [--goal GOAL] [--native PATH] FILE (with one board a line)";
/** Setting up a new profile keeps two cores busy for over half a second, which is no part of loading the page. */
const MILLISECONDS_TO_SETTLE = 1000;
const BOARDS_FOR_SPEED = 25;
/** Under a node limit both builds choose the same tables. The boards are expected to stay below it. */
const NODE_LIMIT = 100_000_000;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    goal: { type: "string", default: "standard" },
    native: { type: "string", default: join(WEB, "../target/release/taquin") },
  },
});
const { goal, native } = values;
if (positionals.length !== 1) {
  console.error(USAGE);
  process.exit(2);
}
const lines = readFileSync(positionals[0], "utf8").split("\n");
const boards = lines.map((line) => line.replace(/#.*/, "").trim()).filter(Boolean);

const sum = (answers, field) => answers.reduce((total, answer) => total + answer[field], 0);

function median(numbers) {
  const sorted = numbers.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

function solveNatively(batch) {
  const cache = mkdtempSync(join(tmpdir(), "taquin-bench-"));
  try {
    const flags = ["--json", "--threads", "1", "--memory", "512M", "--node-limit", String(NODE_LIMIT), "--goal", goal];
    const options = { input: batch.join("\n"), encoding: "utf8", env: { ...process.env, TAQUIN_CACHE: cache } };
    return execFileSync(native, ["solve", ...flags], options)
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  } finally {
    rmSync(cache, { recursive: true });
  }
}

async function solveInWorker(browser, url, batch) {
  const page = await browser.newPage();
  await page.goto(`${url}package.json`);
  const answers = await page.evaluate(
    async ([batch, options]) => {
      const { solve } = await import("/lib/background.js");
      const answers = [];
      for (const board of batch) answers.push(await solve(board, options));
      return answers;
    },
    [batch, { goal, nodeLimit: NODE_LIMIT }],
  );
  await page.close();
  return answers;
}

/** Both builds solve the boards twice. The first pass builds the tables, and the second is timed. */
async function compareSpeed(browser, url) {
  const sample = boards.slice(0, BOARDS_FOR_SPEED);
  const ours = (await solveInWorker(browser, url, [...sample, ...sample])).slice(sample.length);
  const theirs = solveNatively([...sample, ...sample]).slice(sample.length);
  if (ours.some(({ cost }, index) => cost !== theirs[index].cost)) throw new Error("the two builds disagree");
  console.log(`Search on the first ${sample.length} boards, one thread, tables in memory:`);
  for (const [name, answers] of Object.entries({ browser: ours, native: theirs })) {
    const [nodes, seconds] = [sum(answers, "generated"), sum(answers, "seconds")];
    console.log(
      `  ${name.padEnd(8)}${nodes} nodes in ${seconds.toFixed(3)} s, ${(nodes / seconds / 1e6).toFixed(1)} M/s`,
    );
  }
  console.log(`  the browser takes ${(sum(ours, "seconds") / sum(theirs, "seconds")).toFixed(2)} times as long`);
}

/** Each board gets a new profile, so there is no cached file, compiled code or table. */
async function timeColdPages(browser, url) {
  const marks = [];
  for (const board of boards) {
    const page = await browser.newPage();
    await setTimeout(MILLISECONDS_TO_SETTLE);
    await page.goto(`${url}dist/index.html?${new URLSearchParams({ board, goal, solve: 1 })}`, { waitUntil: "commit" });
    const mark = await page.evaluate(
      () =>
        new Promise((resolve) => {
          new PerformanceObserver((list) => {
            for (const { startTime, detail } of list.getEntriesByName("answer")) resolve({ startTime, ...detail });
          }).observe({ type: "mark", buffered: true });
        }),
    );
    if (mark.status !== "optimal") throw new Error(`${board} was not proved`);
    marks.push(mark);
    await page.close();
  }
  const waits = marks.map(({ startTime }) => startTime / 1000);
  console.log(`Cold page to proof, on ${boards.length} boards:`);
  console.log(`  from navigation  median ${median(waits).toFixed(3)} s, slowest ${Math.max(...waits).toFixed(3)} s`);
  console.log(`  in the solver    median ${median(marks.map(({ seconds }) => seconds)).toFixed(3)} s, tables included`);
}

const [server, browser] = await Promise.all([serve(WEB), launch()]);
try {
  await compareSpeed(browser, server.url);
  await timeColdPages(browser, server.url);
} finally {
  await Promise.all([browser.close(), server.close()]);
}
