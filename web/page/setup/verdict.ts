// Has the solver read a board, and say whether it can be solved.

import * as taquin from "../../package/background.js";
import { question, readCells } from "../game/written.js";
import { BLANK, type Game, type GoalName, isGoalName, MAX_SIDE, type Puzzle, type Rules } from "../state/scene.js";
import { describeRemedy, describeUnsolvable } from "../ui/words.js";

/** A change that makes a puzzle solvable: another goal, or the tiles of two cells swapped. */
export type Cure = { label: string } & ({ goal: GoalName } | { cells: [number, number] });

export interface Verdict {
  puzzle: Puzzle;
  warning?: string;
  /** Why the puzzle cannot be solved. */
  obstacle?: { message: string; cures: Cure[] };
}

export function badInput(message: string): taquin.TaquinError {
  return new taquin.TaquinError({ status: "error", input: "board", message });
}

export function newGame(puzzle: Puzzle, isScramble: boolean): Game {
  return { puzzle, isScramble, moves: [], undone: [] };
}

/** Each tile costs its number. */
export function costsByNumber(tiles: number[]): number[] {
  return Array.from({ length: Math.max(...tiles) }, (_, index) => index + 1);
}

export function areByNumber(costs: number[]): boolean {
  return costs.every((cost, index) => cost === index + 1);
}

/** As much of the last board's rules as has a meaning on this one. */
function rulesFor(tiles: number[], { metric, costs }: Rules): Rules {
  if (costs && areByNumber(costs)) return { metric: "single", costs: costsByNumber(tiles) };
  if (costs?.length === Math.max(...tiles)) return { metric: "single", costs };
  return { metric: tiles.indexOf(BLANK) === tiles.lastIndexOf(BLANK) ? metric : "single" };
}

/** `asked` is the goal as it was put to the solver. */
export async function puzzleOf(
  found: Pick<taquin.Puzzle, "board" | "goal"> & Partial<taquin.Puzzle>,
  asked: string,
  rules: Rules,
): Promise<Puzzle> {
  const { width, height, cells: tiles } = readCells(found.board);
  if (Math.max(width, height) > MAX_SIDE) {
    throw badInput(`this page shows up to ${MAX_SIDE} tiles a side; the taquin command takes 256`);
  }
  // Several names can stand for one goal, as on a single row. The name that was asked for then stays.
  let goalName = found.goal_name ?? null;
  if (isGoalName(asked) && asked !== goalName) {
    const named = await taquin.read(found.board, { goal: asked }).catch((error: taquin.TaquinError) => error);
    if (named.goal === found.goal) goalName = asked;
  }
  return { width, height, tiles, goal: readCells(found.goal).cells, goalName, ...rulesFor(tiles, rules) };
}

/** A pasted record may bring its own rules. */
function rulesOfRecord({ costs, metric }: taquin.Puzzle): Rules | undefined {
  return costs || metric === "multi" ? { metric: metric ?? "single", costs } : undefined;
}

function cureOf({ width }: Puzzle, remedy: taquin.Remedy): Cure {
  const label = describeRemedy(remedy);
  if (remedy.kind === "goal") return { label, goal: remedy.goal };
  const [[rowA, columnA], [rowB, columnB]] = remedy.cells;
  return { label, cells: [rowA * width + columnA, rowB * width + columnB] };
}

/** Rejects only if the board or the goal is malformed, or if the solver fails. */
export async function judge(board: string, goal: string, rules: Rules, size?: taquin.Size): Promise<Verdict> {
  try {
    const found = await taquin.read(board, { goal, size });
    return { puzzle: await puzzleOf(found, goal, rulesOfRecord(found) ?? rules), warning: found.warning };
  } catch (error) {
    const isUnsolvable = error instanceof taquin.TaquinError && error.status === "unsolvable";
    if (!isUnsolvable || !error.board || !error.goal) throw error;
    const puzzle = await puzzleOf({ board: error.board, goal: error.goal }, goal, rules);
    const cures = error.remedies.map((remedy) => cureOf(puzzle, remedy));
    return { puzzle, obstacle: { message: describeUnsolvable(error), cures } };
  }
}

/** The puzzle under exactly these rules. Rejects if they do not fit it. */
export async function withRules(puzzle: Puzzle, { metric, costs }: Rules): Promise<Puzzle> {
  const highest = Math.max(...puzzle.tiles);
  if (costs && (costs.length !== highest || !costs.every((cost) => Number.isInteger(cost) && cost >= 0))) {
    const message = `give ${highest} whole numbers: what a move of each tile costs, from 1 to ${highest}`;
    throw new taquin.TaquinError({ status: "error", input: "options", message });
  }
  const ruled = { ...puzzle, metric, costs };
  const { board, rules } = question(ruled);
  await taquin.read(board, rules);
  return ruled;
}
