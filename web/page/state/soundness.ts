// Checks a saved scene, so that damage cannot put an illegal move or a false solution on show.

import { costOf, isGoal, isLegal, replay } from "../game/moves.js";
import {
  BLANK,
  type Game,
  type Plan,
  type Puzzle,
  type Review,
  type Scene,
  type Sheet,
  type Solution,
} from "./scene.js";

function isSoundPlan(puzzle: Puzzle, { line, from, lowerBound }: Plan): boolean {
  const solves = isLegal(puzzle, line) && isGoal(puzzle, replay(puzzle, line));
  return solves && from <= line.length && lowerBound <= costOf(puzzle, line, from);
}

function isSoundSolution(puzzle: Puzzle, solution: Solution): boolean {
  const { from, shownFrom, line } = solution;
  return isSoundPlan(puzzle, solution) && from <= shownFrom && shownFrom <= line.length;
}

function isSoundReview(puzzle: Puzzle, { moves, losses }: Review): boolean {
  const fit = losses.every(
    ({ from, to, better }) => from < to && to <= moves.length && isLegal(puzzle, moves.slice(0, from).concat(better)),
  );
  return fit && isLegal(puzzle, moves);
}

function isPlayable({ puzzle, moves, undone }: Game): boolean {
  const hasSize = [puzzle.tiles, puzzle.goal].every((cells) => cells.length === puzzle.width * puzzle.height);
  return hasSize && puzzle.tiles.includes(BLANK) && isLegal(puzzle, moves.concat(undone));
}

function isSoundSheet({ width, height, tiles, goal, cursor }: Sheet): boolean {
  const cells = width * height;
  return tiles.length === cells && cursor < cells && (typeof goal === "string" || goal.length === cells);
}

function withSoundPlans(game: Game): Game {
  const { puzzle, solution, advice, review } = game;
  return {
    ...game,
    solution: solution && isSoundSolution(puzzle, solution) ? solution : undefined,
    advice: advice && isSoundPlan(puzzle, advice) ? advice : undefined,
    review: review && isSoundReview(puzzle, review) ? review : undefined,
  };
}

/** The scene without whatever makes no sense, or nothing if that is the puzzle or its moves. */
export function soundPart(scene: Scene): Scene | undefined {
  const { game, draft } = scene;
  if (game && !isPlayable(game)) return;
  return {
    ...scene,
    game: game && withSoundPlans(game),
    draft: draft && [draft, ...draft.past].every(isSoundSheet) ? draft : undefined,
  };
}
