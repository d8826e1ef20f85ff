// Where the player stands in relation to a plan, and what the plan proves from there.

import type { Game, Plan, Puzzle, Settings } from "../state/scene.js";
import { costOf, isGoal, type Move, replay, reversed, startsWith } from "./moves.js";

export function isSolved({ puzzle, moves }: Game): boolean {
  return isGoal(puzzle, replay(puzzle, moves));
}

/** How many of the player's moves the plan begins with. */
export function sharedLength(moves: Move[], { line }: Plan): number {
  const parting = moves.findIndex((move, index) => move !== line[index]);
  return parting < 0 ? moves.length : parting;
}

/** The plan, if the player is on it. */
export function followed<P extends Plan>({ moves }: Game, plan: P | undefined): P | undefined {
  return plan && moves.length >= plan.from && sharedLength(moves, plan) === moves.length ? plan : undefined;
}

export interface Outlook {
  cost: number;
  lowerBound: number;
  isOptimal: boolean;
}

/** What is left of a plan at a place on its line. The moves up to there lower its bound by their cost at most. */
export function outlookAt(puzzle: Puzzle, plan: Plan, place: number): Outlook {
  const cost = costOf(puzzle, plan.line, place);
  const paid = costOf(puzzle, plan.line.slice(0, place), plan.from);
  // An unsolved board needs a move, but with costs that move may be free.
  const least = puzzle.costs ? 0 : Math.min(1, cost);
  const lowerBound = Math.max(least, plan.lowerBound - paid);
  return { cost, lowerBound, isOptimal: lowerBound === cost };
}

/** The moves that lead from the game's position back to where the player left a plan. */
function wayBack({ puzzle, moves }: Game, plan: Plan): Move[] {
  return reversed(moves.slice(sharedLength(moves, plan)), puzzle);
}

function plansOf({ solution, advice }: Game): Plan[] {
  return [solution, advice].flatMap((plan) => plan ?? []);
}

/** The cheapest known way to the goal: back to where the player left a plan, and then along it. */
export function knownWay(game: Game): Move[] | undefined {
  const { puzzle, moves } = game;
  const ways = plansOf(game).map((plan) => wayBack(game, plan).concat(plan.line.slice(sharedLength(moves, plan))));
  const cost = (way: Move[]): number => costOf(puzzle, moves.concat(way), moves.length);
  return ways.sort((a, b) => cost(a) - cost(b))[0];
}

/** What earlier searches have proved about the game's position: their bound, less the way from here to their start. */
export function provedBound(game: Game): number {
  const { puzzle, moves } = game;
  const bounds = plansOf(game).map(({ line, from, lowerBound }) => {
    const start = { line: line.slice(0, from), from, lowerBound };
    const way = wayBack(game, start).concat(start.line.slice(sharedLength(moves, start)));
    return lowerBound - costOf(puzzle, moves.concat(way), moves.length);
  });
  return Math.max(0, ...bounds);
}

/** A plan that the player is on, and that is proved to be the best from here. */
export function provedPlan(game: Game): Plan | undefined {
  return plansOf(game).find(
    (plan) => followed(game, plan) && outlookAt(game.puzzle, plan, game.moves.length).isOptimal,
  );
}

/** The game at another position. Its plans stay, and so do the moves that were taken back, until another is played. */
export function withMoves(game: Game, moves: Move[]): Game {
  const line = game.moves.concat(game.undone);
  let { solution } = game;
  if (solution && moves.length < solution.shownFrom) solution = { ...solution, shownFrom: solution.from };
  return { ...game, moves, undone: startsWith(line, moves) ? line.slice(moves.length) : [], solution };
}

/** The game with its solution out of sight. Hints and the next search still draw on it. */
export function withoutSolution(game: Game): Game {
  const { solution, advice } = game;
  // One in stages is seldom the shorter, and quick to find again.
  return { ...game, solution: undefined, advice: solution && !solution.method ? solution : advice };
}

export function stepsByRuns({ puzzle }: Game, settings: Settings): boolean {
  return settings.stepsByRuns || puzzle.metric === "multi";
}
