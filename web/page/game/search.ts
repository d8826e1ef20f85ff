// Solve. A search belongs to the position at which it began, and goes on while the player moves.

import * as v from "valibot";
import * as taquin from "../../package/background.js";
import { reportFailedSearch } from "../learn/stages.js";
import type { Game, Plan, Settings, Solution } from "../state/scene.js";
import { attempt, parse } from "../state/storage.js";
import { changeActivity, changeScene, state, watch } from "../state/store.js";
import { describeCost, describeProof } from "../ui/words.js";
import { isLegal } from "./moves.js";
import { followed, isSolved, knownWay, outlookAt, provedBound, provedPlan } from "./plans.js";
import { gameOnShow } from "./play.js";
import { stopThinking } from "./thinking.js";
import { question, readMoves, writtenMoves } from "./written.js";

/** Progress would only flicker for a search that ends sooner. */
const SECONDS_UNSEEN = 0.15;

/** Where a tab notes, as it unloads, that it was running a proof. */
const PROVING = "taquin/2/proving";
const Proving = v.object({ id: v.string(), moves: v.array(v.number()) });

let running: { game: Game; limit: Settings["limit"]; stopper: AbortController; done: Promise<void> } | undefined;

function isStillWanted(searched: Game, shown: Game | undefined): shown is Game {
  return searched.puzzle === shown?.puzzle && searched.lesson?.method === shown.lesson?.method;
}

watch((now) => {
  if (!running || running.stopper.signal.aborted || isStillWanted(running.game, now.scene.game)) return;
  running.stopper.abort();
  changeActivity({ search: {} });
});

/** A search that the player has given time to keeps its proof in the browser, and the next goes on from there. */
function optionsOf(game: Game, limit: Settings["limit"]): taquin.BackgroundSolveOptions {
  const limits = limit === "auto" ? {} : limit === "none" ? { optimal: true } : { timeLimit: Number(limit) };
  if (game.lesson) return { ...limits, stages: game.lesson.method };
  const known = knownWay(game);
  return { ...limits, knownSolution: known && writtenMoves(known, game.puzzle), resume: limit !== "auto" };
}

/** The solver's moves from the game's position, as a plan. */
export async function planFrom(game: Game, moves: string, lowerBound: number): Promise<Plan> {
  return {
    line: game.moves.concat(await readMoves(game.puzzle, game.moves, moves)),
    from: game.moves.length,
    lowerBound: Math.max(lowerBound, provedBound(game)),
  };
}

function describeSolution({ puzzle }: Game, solution: Solution): string {
  const outlook = outlookAt(puzzle, solution, solution.shownFrom);
  return `Found a solution: ${describeCost(puzzle, outlook.cost)}. ${describeProof(puzzle, outlook)}`;
}

async function search(game: Game, limit: Settings["limit"], signal: AbortSignal): Promise<void> {
  const proved = provedBound(game);
  let saving: Promise<unknown> | undefined;
  let saved: string | undefined;

  async function keep(moves: string, found: taquin.Answer | taquin.Progress): Promise<Solution | undefined> {
    const plan = await planFrom(game, moves, found.lower_bound);
    const { generated, seconds } = found;
    const solution = { ...plan, shownFrom: plan.from, method: game.lesson?.method, generated, seconds };
    const now = state.scene.game;
    if (!isStillWanted(game, now)) return;
    changeScene({ game: { ...now, solution } }, { hint: undefined });
    return solution;
  }

  /** Each better solution goes into the scene as it comes, so that not even a reload loses it. */
  function onProgress(found: taquin.Progress): void {
    if (found.seconds < SECONDS_UNSEEN || !isStillWanted(game, state.scene.game)) return;
    const progress = { ...found, lower_bound: Math.max(found.lower_bound, proved) };
    changeActivity({ search: { progress } });
    const news = `${progress.lower_bound} ${progress.best?.moves}`;
    if (!progress.best || saving || news === saved) return;
    saved = news;
    // If this fails, so will the search, which reports it.
    saving = keep(progress.best.moves, progress)
      .catch(() => undefined)
      .finally(() => (saving = undefined));
  }

  const { board, rules } = question(game.puzzle, game.moves);
  const answer = await taquin.solve(board, { ...rules, ...optionsOf(game, limit), signal, onProgress });
  await saving;
  const solution = await keep(answer.moves, answer);
  if (solution) changeActivity({ announcement: describeSolution(game, solution) });
  // For the benchmark, and for the browser's own profiler.
  performance.mark("answer", { detail: answer });
}

function startSearch(game: Game, limit: Settings["limit"]): void {
  const stopper = new AbortController();
  const done = search(game, limit, stopper.signal)
    .catch((error: unknown) => stopper.signal.aborted || reportFailedSearch(error, () => solve(limit)))
    .then(() => {
      running = undefined;
      changeActivity({ search: undefined });
    });
  running = { game, limit, stopper, done };
  changeActivity({ search: {}, announcement: "Solving.", isPlaying: false, message: undefined, thinking: undefined });
}

/** Ends whatever the solver is doing, and waits until a search's best solution is in the scene. */
export async function stopSearch(): Promise<void> {
  stopThinking();
  running?.stopper.abort();
  await running?.done;
}

export function solve(limit = state.settings.limit): void {
  const game = running ? undefined : gameOnShow();
  if (!game) return;
  if (isSolved(game)) return changeActivity({ isPlaying: false, announcement: "This board is solved." });
  const proved = game.lesson ? followed(game, game.solution) : provedPlan(game);
  if (!proved) return startSearch(game, limit);
  const solution = { generated: 0, seconds: 0, ...proved, shownFrom: game.moves.length };
  const news = {
    isPlaying: false,
    hint: undefined,
    message: undefined,
    announcement: describeSolution(game, solution),
  };
  changeScene({ game: { ...game, solution } }, news);
}

/** A search with no limit goes on after a reload. A tab that crashed has left no note, and is not made to crash again. */
export function proveAcrossReloads(): void {
  const note = parse(Proving, attempt(() => sessionStorage.getItem(PROVING)) ?? undefined);
  attempt(() => sessionStorage.removeItem(PROVING));
  const { game } = state.scene;
  if (game && note && note.id === state.id && isLegal(game.puzzle, note.moves)) {
    startSearch({ ...game, moves: note.moves }, "none");
  }
  addEventListener("pagehide", () => {
    if (running?.limit !== "none") return;
    const proving = JSON.stringify({ id: state.id, moves: running.game.moves });
    attempt(() => sessionStorage.setItem(PROVING, proving));
  });
}
