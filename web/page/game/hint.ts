// Hints. They keep to one plan until the coach finds a better one, so following them cannot go round in circles.

import * as taquin from "../../package/background.js";
import type { Game, Method, Plan, Puzzle } from "../state/scene.js";
import { changeActivity, changeScene, state } from "../state/store.js";
import { describeStep, figure } from "../ui/words.js";
import { costOf, replay, stepAt } from "./moves.js";
import { followed, isSolved, knownWay, outlookAt, provedPlan } from "./plans.js";
import { gameOnShow } from "./play.js";
import { planFrom, stopSearch } from "./search.js";
import { think } from "./thinking.js";
import { question, readMoves } from "./written.js";

/** A hint is often proved within its time up to this many cells, so it gets longer there. */
const MAX_CELLS_FOR_LONG_HINT = 16;

/** The way to the end of a stage. It is no plan of the game's, since it stops short of the goal. */
let stagePlan: (Plan & { puzzle: Puzzle; method: Method }) | undefined;

function timeLimitFor({ tiles }: Puzzle): number {
  return tiles.length > MAX_CELLS_FOR_LONG_HINT ? 1 : 3;
}

function showHint({ puzzle, moves }: Game, plan: Plan): void {
  const hint = stepAt(plan.line, moves.length, puzzle.metric === "multi", puzzle);
  const { cost, isOptimal } = outlookAt(puzzle, plan, moves.length);
  const step = describeStep(replay(puzzle, moves), hint);
  const where = plan === stagePlan ? " in this stage" : "";
  const left = `${isOptimal ? "Exactly" : "At most"} ${figure(cost)} ${puzzle.costs ? "more to pay" : "to go"}${where}`;
  changeActivity({ hint, message: `Slide ${step}. ${left}.`, blank: undefined, isPlaying: false });
}

async function askCoach(game: Game, signal: AbortSignal): Promise<Plan> {
  const { puzzle, moves } = game;
  const { board, rules } = question(puzzle, moves);
  const answer = await taquin.hint(board, { ...rules, quick: true, timeLimit: timeLimitFor(puzzle), signal });
  const plan = await planFrom(game, answer.moves, answer.lower_bound);
  // A reload gives a new coach, who may know less than the page does.
  const known = moves.concat(knownWay(game) ?? plan.line.slice(moves.length));
  return costOf(puzzle, known, moves.length) <= answer.cost ? { ...plan, line: known } : plan;
}

async function askAboutStage({ puzzle, moves }: Game, method: Method, signal: AbortSignal): Promise<typeof stagePlan> {
  const { board, rules } = question(puzzle, moves);
  const options = { ...rules, stages: method, quick: true, timeLimit: timeLimitFor(puzzle), signal };
  const answer = await taquin.hint(board, options);
  const line = moves.concat(await readMoves(puzzle, moves, answer.moves));
  return { line, from: moves.length, lowerBound: answer.lower_bound, puzzle, method };
}

async function hintInStage(game: Game, method: Method): Promise<void> {
  const known =
    stagePlan?.puzzle === game.puzzle && stagePlan.method === method ? followed(game, stagePlan) : undefined;
  const isUsedUp = !known || known.line.length === game.moves.length;
  const plan = isUsedUp ? await think("hint", (signal) => askAboutStage(game, method, signal), hint) : known;
  if (!plan) return;
  stagePlan = plan;
  showHint(game, plan);
}

export async function hint(): Promise<void> {
  if (state.activity.search) await stopSearch();
  const game = gameOnShow();
  if (!game || isSolved(game)) return;
  const known = followed(game, game.solution) ?? (game.lesson ? undefined : provedPlan(game));
  if (known) return showHint(game, known);
  if (game.lesson) return hintInStage(game, game.lesson.method);
  const advice = await think("hint", (signal) => askCoach(game, signal), hint);
  if (!advice) return;
  changeScene({ game: { ...state.scene.game!, advice } });
  showHint(game, advice);
}
