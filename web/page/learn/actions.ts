// Entering and leaving Learn, and choosing what to learn.

import { followed, isSolved, withoutSolution } from "../game/plans.js";
import { awaitsReview, reviewOrStop } from "../game/review.js";
import { solve, stopSearch } from "../game/search.js";
import { begin, inTurn } from "../setup/puzzles.js";
import type { Method } from "../state/scene.js";
import { changeScene, changeSettings, state, watch } from "../state/store.js";
import { dealPractice } from "./practice.js";
import { isPractised } from "./stages.js";

/** With no method, leaves Learn. A solution on show is found again, in the new way. */
export async function learn(method: Method | undefined): Promise<void> {
  if (method) changeSettings({ method });
  const wasSearching = state.activity.search !== undefined;
  await stopSearch();
  const { game } = state.scene;
  if (!game || game.lesson?.method === method) return;
  const wasSolving = (wasSearching || followed(game, game.solution)) && !isSolved(game);
  const news = { hint: undefined, message: undefined, viewed: undefined, isPlaying: false };
  changeScene({ game: { ...withoutSolution(game), lesson: method && { method } } }, news);
  if (wasSolving) solve();
}

/** Deals a board for one stage or, with none, goes on with all of them. */
export function practise(stage: number | undefined): void {
  void inTurn(async () => {
    const { game } = state.scene;
    if (!game?.lesson) return false;
    const { method } = game.lesson;
    if (stage !== undefined) return begin(await dealPractice(game.puzzle, method, stage));
    changeScene({ game: { ...game, lesson: { method } } });
    return true;
  });
}

// A practice is set beside its best by the move that finishes it.
watch((now, before) => {
  const [{ game }, earlier] = [now.scene, before.scene.game];
  if (!game || !earlier || now.id !== before.id || game.moves === earlier.moves) return;
  if (isPractised(game) && !isPractised(earlier) && awaitsReview(game)) void reviewOrStop();
});
