// Compares a finished game with the best one.

import * as taquin from "../../package/background.js";
import type { Game, Loss, Review } from "../state/scene.js";
import { changeActivity, changeScene, state } from "../state/store.js";
import { isSameLine, stepAt } from "./moves.js";
import { followed, isSolved } from "./plans.js";
import { stopSearch } from "./search.js";
import { think } from "./thinking.js";
import { question, readMoves, writtenMoves } from "./written.js";

const SECONDS_TO_REVIEW = 8;

export function isReviewed({ moves, review }: Game): boolean {
  return review !== undefined && isSameLine(moves, review.moves);
}

/** A game that was the solver's from its first move has nothing to review. */
export function awaitsReview(game: Game): boolean {
  const isOwn = game.moves.length > 0 && followed(game, game.solution)?.from !== 0;
  return isOwn && isSolved(game) && !isReviewed(game);
}

/** Single moves are blamed where each is proved to lose. Otherwise, stretches that can be played shorter say more. */
async function lossesOf({ puzzle, moves }: Game, { complete, details, detours }: taquin.Analysis): Promise<Loss[]> {
  const mistakes = details.map(({ move, lost, better }) => {
    const played = stepAt(moves, move - 1, puzzle.metric === "multi", puzzle);
    return { from: move, to: move - 1 + played.length, lost, better };
  });
  const losses = complete || detours.length === 0 ? mistakes : detours;
  return Promise.all(
    losses.map(async ({ from, to, lost, better }) => {
      const line = await readMoves(puzzle, moves.slice(0, from - 1), better);
      return { from: from - 1, to, lost, better: stepAt(line, 0, true, puzzle) };
    }),
  );
}

async function reviewOf(game: Game): Promise<Review> {
  const { board, rules } = question(game.puzzle);
  const moves = writtenMoves(game.moves, game.puzzle);
  const analysis = await taquin.analyze(board, moves, { ...rules, timeLimit: SECONDS_TO_REVIEW });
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
  const review = await think("review", () => reviewOf(game), reviewOrStop);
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
