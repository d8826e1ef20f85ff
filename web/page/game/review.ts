// Compares a finished game with the best one, as a whole or stage by stage.

import * as taquin from "../../package/background.js";
import { isPractised } from "../learn/stages.js";
import type { Game, Loss, Method, Review } from "../state/scene.js";
import { changeActivity, changeScene, state } from "../state/store.js";
import { continuesRun, isSameLine, type Move, stepAt } from "./moves.js";
import { followed, isSolved } from "./plans.js";
import { stopSearch } from "./search.js";
import { think } from "./thinking.js";
import { question, readMoves, writtenMoves } from "./written.js";

const SECONDS_TO_REVIEW = 8;

export function isReviewed({ moves, review, lesson }: Game): boolean {
  return review !== undefined && review.method === lesson?.method && isSameLine(moves, review.moves);
}

/** A game that was the solver's from its first move has nothing to review. */
export function awaitsReview(game: Game): boolean {
  const isOwn = game.moves.length > 0 && followed(game, game.solution)?.from !== 0;
  return isOwn && (isSolved(game) || isPractised(game)) && !isReviewed(game);
}

/** The solver counts in the metric, and the page in single tiles. A loss may begin inside the run before its own. */
function startOf({ puzzle, moves }: Game, { from, board }: taquin.Analysis["losses"][number]): number {
  const starts = [...moves.keys()].filter((index) => puzzle.metric === "single" || !continuesRun(moves, index, puzzle));
  let start = starts[from - 1] ?? moves.length;
  while (start > 0 && question(puzzle, moves.slice(0, start)).board !== board) start--;
  return start;
}

async function lossesOf(game: Game, analysis: taquin.Analysis): Promise<Loss[]> {
  const losses: Loss[] = [];
  for (const loss of analysis.losses) {
    const from = startOf(game, loss);
    const read = (text: string): Promise<Move[]> => readMoves(game.puzzle, game.moves.slice(0, from), text);
    const better = stepAt(await read(loss.better), 0, true, game.puzzle);
    losses.push({ from, to: from + (await read(loss.played)).length, lost: loss.lost, better });
  }
  return losses.sort((a, b) => a.from - b.from);
}

async function reviewInStages({ puzzle, moves }: Game, method: Method, signal: AbortSignal): Promise<Review> {
  const { board, rules } = question(puzzle);
  const options = { ...rules, stages: method, timeLimit: SECONDS_TO_REVIEW, signal };
  const { splits, status } = await taquin.analyze(board, writtenMoves(moves, puzzle), options);
  const losses: Loss[] = [];
  for (const [index, { name, played, best, start, done, best_moves }] of splits.entries()) {
    if (!done || !best_moves) continue;
    const better = stepAt(await readMoves(puzzle, moves.slice(0, start), best_moves), 0, true, puzzle);
    const to = splits[index + 1]?.start ?? moves.length;
    losses.push({ from: start, to, lost: Math.max(0, played - best), better, stage: { name, played, best } });
  }
  const best = losses.reduce((sum, { stage }) => sum + stage!.best, 0);
  return { moves, method, best, isProved: status === "optimal", isComplete: true, losses };
}

async function reviewOf(game: Game, signal: AbortSignal): Promise<Review> {
  if (game.lesson) return reviewInStages(game, game.lesson.method, signal);
  const { board, rules } = question(game.puzzle);
  const moves = writtenMoves(game.moves, game.puzzle);
  const analysis = await taquin.analyze(board, moves, { ...rules, timeLimit: SECONDS_TO_REVIEW, signal });
  return {
    moves: game.moves,
    best: analysis.best_cost,
    isProved: analysis.status === "optimal",
    isComplete: analysis.complete,
    losses: await lossesOf(game, analysis),
  };
}

export async function reviewOrStop(): Promise<void> {
  const wasReviewing = state.activity.thinking === "review";
  await stopSearch();
  const { game } = state.scene;
  if (wasReviewing || !game || !awaitsReview(game)) return;
  changeActivity({ announcement: "Reviewing.", viewed: undefined });
  const review = await think("review", (signal) => reviewOf(game, signal), reviewOrStop);
  if (review) changeScene({ game: { ...state.scene.game!, review } }, { announcement: "The review is ready." });
}

/** Shows the board as it was before a loss or, if that is on show already, as it is. */
export function view(loss: Loss): void {
  const viewed = state.activity.viewed === loss ? undefined : loss;
  changeActivity({
    viewed,
    blank: undefined,
    hint: undefined,
    message: undefined,
    thinking: undefined,
    isPlaying: false,
  });
}
