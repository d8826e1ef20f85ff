// Solve. A search belongs to the position at which it began, and goes on while the player moves.

import * as taquin from "../../package/background.js";
import type { Game, Plan, Settings, Solution } from "../state/scene.js";
import { changeActivity, changeScene, state, watch } from "../state/store.js";
import { reportFailure } from "../ui/notice.js";
import { describeCost, describeProof } from "../ui/words.js";
import { isSolved, knownWay, outlookAt, provedBound, provedPlan } from "./plans.js";
import { gameOnShow } from "./play.js";
import { stopThinking } from "./thinking.js";
import { question, readMoves, writtenMoves } from "./written.js";

/** Progress would only flicker for a search that ends sooner. */
const SECONDS_UNSEEN = 0.15;

let running: { game: Game; stopper: AbortController; done: Promise<void> } | undefined;

watch((now) => {
  if (!running || running.stopper.signal.aborted || running.game.puzzle === now.scene.game?.puzzle) return;
  running.stopper.abort();
  changeActivity({ search: {} });
});

function optionsOf(game: Game, limit: Settings["limit"]): taquin.SolveOptions {
  const known = knownWay(game);
  const knownSolution = known && writtenMoves(known, game.puzzle);
  if (limit === "auto") return { knownSolution };
  return limit === "none" ? { knownSolution, optimal: true } : { knownSolution, timeLimit: Number(limit) };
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

  async function keep(moves: string, found: taquin.Progress): Promise<Solution | undefined> {
    const plan = await planFrom(game, moves, found.lower_bound);
    const solution = { ...plan, shownFrom: plan.from, generated: found.generated, seconds: found.seconds };
    const now = state.scene.game;
    if (now?.puzzle !== game.puzzle) return;
    changeScene({ game: { ...now, solution } }, { hint: undefined });
    return solution;
  }

  /** Each better solution goes into the scene as it comes, so that not even a reload loses it. */
  function onProgress(found: taquin.Progress): void {
    if (found.seconds < SECONDS_UNSEEN || state.scene.game?.puzzle !== game.puzzle) return;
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
    .catch((error: unknown) => stopper.signal.aborted || reportFailure(error, () => solve(limit)))
    .then(() => {
      running = undefined;
      changeActivity({ search: undefined });
    });
  running = { game, stopper, done };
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
  const proved = provedPlan(game);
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
