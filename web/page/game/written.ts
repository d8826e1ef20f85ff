// The page's puzzles and moves in the package's terms, and back.

import * as taquin from "../../package/background.js";
import { ANY, type Puzzle, type Size, WALL } from "../state/scene.js";
import { directionOf, type Move, moveFrom, originOf, placeOf, replay, rowsOf } from "./moves.js";

function symbolOf(piece: number): string {
  return piece === WALL ? "=" : piece === ANY ? "?" : String(piece);
}

export function written(cells: number[], size: Size): string {
  const rows = rowsOf(cells.map(symbolOf), size).map((row) => row.join(" "));
  return rows.join("/") + (size.height === 1 ? "/" : "");
}

export function readCells(text: string): Size & { cells: number[] } {
  const cells = (text.match(/[^ /]+/g) ?? []).map((word) => ({ "=": WALL, "?": ANY })[word] ?? Number(word));
  const height = text.split("/").filter(Boolean).length;
  return { width: cells.length / height, height, cells };
}

/** Numbers with commas or spaces between them, if there are any. The solver judges what they are worth. */
export function readCosts(text: string): number[] | undefined {
  return text.match(/[^\s,;]+/g)?.map(Number);
}

/** Aligned rows for a text box, unless they would be read as something else: a flat list, or a drawn border. */
export function writtenAsGrid(cells: number[], size: Size): string {
  const rows = rowsOf(cells, size);
  if (size.height === 1 || rows.some((row) => row.every((piece) => piece === WALL))) return written(cells, size);
  const width = String(Math.max(0, ...cells)).length;
  return rows.map((row) => row.map((piece) => symbolOf(piece).padStart(width)).join(" ")).join("\n");
}

/** The goal's name if it has one, since that can be laid over another board. */
export function writtenGoal(puzzle: Puzzle): string {
  return puzzle.goalName ?? written(puzzle.goal, puzzle);
}

export function writtenMoves(moves: Move[], size: Size): string {
  return moves.map((move) => placeOf(originOf(move), size).join(",") + directionOf(move)).join(" ");
}

/** The board after some moves, and the rules, as the package's calls take them. */
export function question(puzzle: Puzzle, moves: Move[] = []): { board: string; rules: taquin.Rules } {
  return {
    board: written(replay(puzzle, moves), puzzle),
    rules: { goal: written(puzzle.goal, puzzle), metric: puzzle.metric, costs: puzzle.costs },
  };
}

/** Reads the package's moves, which are to follow those that were `played`. */
export async function readMoves(puzzle: Puzzle, played: Move[], text: string): Promise<Move[]> {
  const { board, rules } = question(puzzle, played);
  const steps = await taquin.steps(board, text, rules);
  return steps.map(({ row, column, direction }) => moveFrom(row * puzzle.width + column, direction));
}
