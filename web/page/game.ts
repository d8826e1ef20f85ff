// A game in progress: a line of moves, played and still to play, and a position on it.

import type { Answer, Direction, Puzzle, Step } from "../package/background.js";

export interface Cell {
  row: number;
  column: number;
}

/** A tile, or with number 0, a blank. */
export interface Piece extends Cell {
  readonly tile: number;
  readonly home: Cell;
}

const OFFSETS: Record<Direction, [number, number]> = { U: [-1, 0], D: [1, 0], L: [0, -1], R: [0, 1] };
export const DIRECTIONS = Object.keys(OFFSETS) as Direction[];

function moved({ row, column }: Cell, direction: Direction, distance = 1): Cell {
  const [down, right] = OFFSETS[direction];
  return { row: row + down * distance, column: column + right * distance };
}

export class Game {
  readonly pieces: readonly Piece[];
  /** The blank that the arrow keys fill. */
  blank: Piece;
  /** The solver's answer, which is the line from position `from` on. Leaving the line drops it. */
  solution?: { answer: Answer; from: number };
  position = 0;
  private line: Step[] = [];
  private readonly cells: Piece[];

  constructor(readonly puzzle: Puzzle) {
    const cell = (index: number): Cell => ({ row: Math.floor(index / puzzle.width), column: index % puzzle.width });
    const unclaimed = [...puzzle.goal_tiles];
    this.pieces = puzzle.tiles.map((tile, index) => {
      const home = unclaimed.indexOf(tile);
      unclaimed[home] = -1;
      return { tile, home: cell(home), ...cell(index) };
    });
    this.cells = [...this.pieces];
    this.blank = this.blanks[0]!;
  }

  get blanks(): Piece[] {
    return this.pieces.filter((piece) => piece.tile === 0);
  }

  get rows(): number[][] {
    const { width, height } = this.puzzle;
    const tiles = this.cells.map((piece) => piece.tile);
    return Array.from({ length: height }, (_, row) => tiles.slice(row * width, (row + 1) * width));
  }

  get isSolved(): boolean {
    return this.pieces.every((piece) => this.isHome(piece));
  }

  isHome({ tile, row, column }: Piece): boolean {
    return this.puzzle.goal_tiles[row * this.puzzle.width + column] === tile;
  }

  at({ row, column }: Cell): Piece | undefined {
    return column >= 0 && column < this.puzzle.width ? this.cells[row * this.puzzle.width + column] : undefined;
  }

  stepAt(position: number): Step | undefined {
    return this.line[position];
  }

  /** The steps that push the tile on this cell, and those in front of it, into a blank. There may be none. */
  push(from: Cell, direction: Direction): Step[] {
    const steps: Step[] = [];
    for (let piece = this.at(from); piece; piece = this.at(moved(piece, direction))) {
      if (piece.tile === 0) return steps.reverse();
      steps.push({ tile: piece.tile, row: piece.row, column: piece.column, direction });
    }
    return [];
  }

  /** The step that slides a tile this way into the chosen blank, if there is one. */
  fill(direction: Direction): Step[] {
    return this.push(moved(this.blank, direction, -1), direction);
  }

  chooseNextBlank(): void {
    const { blanks } = this;
    this.blank = blanks[(blanks.indexOf(this.blank) + 1) % blanks.length]!;
  }

  play(step: Step): void {
    const planned = this.line[this.position];
    if (planned?.row !== step.row || planned.column !== step.column || planned.direction !== step.direction) {
      this.line.splice(this.position, Infinity, step);
      this.solution = undefined;
    }
    this.seek(this.position + 1);
  }

  /** Makes a solution of the board as it was at position `from` the rest of the line. */
  adopt(answer: Answer, steps: Step[], from: number): void {
    this.seek(from);
    this.line = this.line.slice(0, from).concat(steps);
    this.solution = { answer, from };
  }

  seek(position: number): void {
    const target = Math.max(0, Math.min(position, this.line.length));
    while (this.position < target) this.swap(this.line[this.position++]!);
    while (this.position > target) this.swap(this.line[--this.position]!);
    if (this.solution && target < this.solution.from) this.solution = undefined;
  }

  /** Makes a step, or takes it back. */
  private swap(step: Step): void {
    const ends = [step, moved(step, step.direction)];
    const pieces = ends.map((cell) => this.at(cell)!).reverse();
    ends.forEach(({ row, column }, index) => {
      const piece = Object.assign(pieces[index]!, { row, column });
      this.cells[row * this.puzzle.width + column] = piece;
      if (piece.tile === 0) this.blank = piece;
    });
  }
}
