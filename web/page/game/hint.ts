// Hints. They keep to one plan until the coach finds a better one, so following them cannot go round in circles.

import * as taquin from "../../package/background.js";
import type { Game, Plan } from "../state/scene.js";
import { changeActivity, changeScene, state } from "../state/store.js";
import { describeStep, figure } from "../ui/words.js";
import { costOf, replay, stepAt } from "./moves.js";
import { followed, isSolved, knownWay, outlookAt, provedPlan } from "./plans.js";
import { gameOnShow } from "./play.js";
import { planFrom, stopSearch } from "./search.js";
import { think } from "./thinking.js";
import { question } from "./written.js";

/** A hint is often proved within its time up to this many cells, so it gets longer there. */
const MAX_CELLS_FOR_LONG_HINT = 16;

function showHint({ puzzle, moves }: Game, plan: Plan): void {
  const hint = stepAt(plan.line, moves.length, puzzle.metric === "multi", puzzle);
  const { cost, isOptimal } = outlookAt(puzzle, plan, moves.length);
  const step = describeStep(replay(puzzle, moves), hint);
  const left = `${isOptimal ? "Exactly" : "At most"} ${figure(cost)} ${puzzle.costs ? "more to pay" : "to go"}`;
  changeActivity({ hint, message: `Slide ${step}. ${left}.`, blank: undefined, isPlaying: false });
}

async function askCoach(game: Game): Promise<Plan> {
  const { puzzle, moves } = game;
  const { board, rules } = question(puzzle, moves);
  const timeLimit = puzzle.tiles.length > MAX_CELLS_FOR_LONG_HINT ? 1 : 3;
  const answer = await taquin.hint(board, { ...rules, quick: true, timeLimit });
  const plan = await planFrom(game, answer.moves, answer.lower_bound);
  // A reload gives a new coach, who may know less than the page does.
  const known = moves.concat(knownWay(game) ?? plan.line.slice(moves.length));
  return costOf(puzzle, known, moves.length) <= answer.cost ? { ...plan, line: known } : plan;
}

export async function hint(): Promise<void> {
  if (state.activity.search) await stopSearch();
  const game = gameOnShow();
  if (!game || isSolved(game)) return;
  const known = followed(game, game.solution) ?? provedPlan(game);
  if (known) return showHint(game, known);
  const advice = await think("hint", () => askCoach(game), hint);
  if (!advice) return;
  changeScene({ game: { ...state.scene.game!, advice } });
  showHint(game, advice);
}
