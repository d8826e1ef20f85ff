// Sliding tiles. A board is a list of cells in reading order.

import type { Direction } from "../../package/background.js";
import { ANY, BLANK, type Puzzle, type Size, WALL } from "../state/scene.js";

/** One tile sliding one cell: four times the cell that it leaves, plus the index of its direction. */
export type Move = number;

/** Opposite directions differ in the lowest bit of their index. */
export const DIRECTIONS: readonly Direction[] = ["U", "D", "L", "R"];
const OFFSETS = { U: [-1, 0], D: [1, 0], L: [0, -1], R: [0, 1] } as const;

export function moveFrom(cell: number, direction: Direction): Move {
  return 4 * cell + DIRECTIONS.indexOf(direction);
}

export function originOf(move: Move): number {
  return move >> 2;
}

export function directionOf(move: Move): Direction {
  return DIRECTIONS[move & 3]!;
}

export function opposite(direction: Direction): Direction {
  return DIRECTIONS[DIRECTIONS.indexOf(direction) ^ 1]!;
}

export function placeOf(cell: number, { width }: Size): [row: number, column: number] {
  return [Math.floor(cell / width), cell % width];
}

export function rowsOf<T>(cells: T[], { width, height }: Size): T[][] {
  return Array.from({ length: height }, (_, row) => cells.slice(row * width, (row + 1) * width));
}

export function neighbour(cell: number, direction: Direction, { width, height }: Size): number | undefined {
  const [down, right] = OFFSETS[direction];
  const [row, column] = [Math.floor(cell / width) + down, (cell % width) + right];
  return row >= 0 && row < height && column >= 0 && column < width ? row * width + column : undefined;
}

function targetOf(move: Move, size: Size): number | undefined {
  return neighbour(originOf(move), directionOf(move), size);
}

export function swap(cells: unknown[], a: number, b: number): void {
  [cells[a], cells[b]] = [cells[b], cells[a]];
}

/** For each cell, the cell on which its piece began. That tells copies of a tile apart. */
export function startsAfter(puzzle: Puzzle, moves: Move[]): number[] {
  const starts = [...puzzle.tiles.keys()];
  for (const move of moves) swap(starts, originOf(move), targetOf(move, puzzle)!);
  return starts;
}

export function replay(puzzle: Puzzle, moves: Move[]): number[] {
  return startsAfter(puzzle, moves).map((start) => puzzle.tiles[start]!);
}

export function isLegal(puzzle: Puzzle, moves: Move[]): boolean {
  const cells = [...puzzle.tiles];
  return moves.every((move) => {
    const target = targetOf(move, puzzle);
    if (target === undefined || cells[target] !== BLANK || !((cells[originOf(move)] ?? BLANK) > 0)) return false;
    swap(cells, originOf(move), target);
    return true;
  });
}

export function isGoal({ goal }: Pick<Puzzle, "goal">, cells: number[]): boolean {
  return goal.every((wanted, cell) => wanted === ANY || wanted === cells[cell]);
}

/** The moves that take these back. */
export function reversed(moves: Move[], size: Size): Move[] {
  return moves.map((move) => moveFrom(targetOf(move, size)!, opposite(directionOf(move)))).reverse();
}

/** The moves that push the tile on this cell, and those in front of it, into a blank. There may be none. */
export function pushFrom(cells: number[], from: number | undefined, direction: Direction, size: Size): Move[] {
  const moves: Move[] = [];
  for (let cell = from; cell !== undefined && cells[cell] !== WALL; cell = neighbour(cell, direction, size)) {
    if (cells[cell] === BLANK) return moves.reverse();
    moves.push(moveFrom(cell, direction));
  }
  return [];
}

/** Whether the move at this index and the one before it are parts of one push. */
export function continuesRun(moves: Move[], index: number, size: Size): boolean {
  const [before, move] = [moves[index - 1], moves[index]];
  if (before === undefined || move === undefined) return false;
  return directionOf(before) === directionOf(move) && targetOf(move, size) === originOf(before);
}

/** The move at this index, and with `byRuns` the rest of its run. */
export function stepAt(moves: Move[], index: number, byRuns: boolean, size: Size): Move[] {
  let end = index + 1;
  while (byRuns && continuesRun(moves, end, size)) end++;
  return moves.slice(index, end);
}

export function countRuns(moves: Move[], size: Size): number {
  return moves.filter((_, index) => !continuesRun(moves, index, size)).length;
}

/** What the moves from index `from` on count for, under the puzzle's rules. They begin at the puzzle's start. */
export function costOf(puzzle: Puzzle, moves: Move[], from = 0): number {
  const { metric, costs } = puzzle;
  if (metric === "multi") return countRuns(moves.slice(from), puzzle);
  if (!costs) return moves.length - from;
  const cells = replay(puzzle, moves.slice(0, from));
  let cost = 0;
  for (const move of moves.slice(from)) {
    cost += costs[cells[originOf(move)]! - 1] ?? 0;
    swap(cells, originOf(move), targetOf(move, puzzle)!);
  }
  return cost;
}

export function startsWith(line: Move[], moves: Move[]): boolean {
  return moves.every((move, index) => move === line[index]);
}

export function isSameLine(a: Move[], b: Move[]): boolean {
  return a.length === b.length && startsWith(a, b);
}
