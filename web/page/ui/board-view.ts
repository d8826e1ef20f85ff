// Draws a board: tiles for the eye, and a table for screen readers.

import type { Direction } from "../../package/background.js";
import { placeOf, rowsOf } from "../game/moves.js";
import type { Skin } from "../pictures/skins.js";
import { ANY, BLANK, EMPTY, type Puzzle, type Size, WALL } from "../state/scene.js";
import { create, html, setChildren, setProperties } from "./dom.js";
import { ARROWS, describePiece } from "./words.js";

export type Mark = "chosen" | "unsure" | "pushed" | "faded" | "wanted" | "waiting" | "placed";

export interface Piece {
  /** A piece that keeps its key slides to its new cell. */
  key: string | number;
  content: number;
  /** The cell that gives it its colour. A tile that may end anywhere has none. */
  home?: number;
  /** The cell of the skin that it shows. */
  cut?: number;
  arrow?: Direction;
  marks: Mark[];
}

export interface Face extends Size {
  /** In reading order. */
  pieces: Piece[];
  /** When this changes, the tiles are made anew and none slides. */
  identity: unknown;
  skin?: Skin;
  /** Those of tile 1, 2, … */
  costs?: number[];
  /** Cells to point out, each with the tile that belongs there. */
  homes?: { tile: number; cell: number }[];
  isSolved?: boolean;
  /** The pieces close up into one picture. */
  isWhole?: boolean;
}

const KINDS: Partial<Record<number, string>> = { [BLANK]: "blank", [WALL]: "wall", [ANY]: "any", [EMPTY]: "empty" };
/** A miniature has no room for numbers beyond this. */
const MAX_SIDE_WITH_NUMBERS = 5;

const board = html("board");
const table = html("board-table");
const views = new Map<Piece["key"], { view: HTMLElement; drawn?: string }>();
let identity: unknown;

/** Matches each piece with its own cell of the goal, copies in reading order. */
export function homesOf(cells: number[], goal: number[]): (number | undefined)[] {
  const homes = new Map<number, number[]>();
  goal.forEach((piece, cell) => homes.set(piece, [...(homes.get(piece) ?? []), cell]));
  return cells.map((piece) => homes.get(piece)?.shift());
}

/** From 0 to 1, mostly by row, since people solve row by row. */
function shadeOf(home: number, size: Size): number {
  const [row, column] = placeOf(home, size);
  return (row + (0.6 * column) / size.width) / (size.height - 0.4);
}

function kindOf(content: number): string {
  return KINDS[content] ?? "tile";
}

function labelOf(content: number): string {
  return content > 0 ? String(content) : content === ANY ? "?" : "";
}

/** A small picture of a board, with each tile in the colour that it has in the game. */
export function miniatureOf(cells: number[], puzzle: Puzzle): HTMLElement {
  const side = Math.max(puzzle.width, puzzle.height);
  const homes = homesOf(cells, puzzle.goal);
  const miniature = create("span", "", "miniature");
  miniature.setAttribute("aria-hidden", "true");
  setProperties(miniature, { width: puzzle.width, side: Math.max(3, side) });
  cells.forEach((content, cell) => {
    const label = content > 0 && side <= MAX_SIDE_WITH_NUMBERS ? labelOf(content) : "";
    const kind = content > 0 && homes[cell] === undefined ? "any" : kindOf(content);
    setProperties(miniature.appendChild(create("i", label, `small-${kind}`)), {
      shade: shadeOf(homes[cell] ?? 0, puzzle),
    });
  });
  return miniature;
}

function drawPiece(view: HTMLElement, { content, home, cut, arrow, marks }: Piece, cell: number, size: Face): void {
  const [[row, column], [cutRow, cutColumn]] = [placeOf(cell, size), placeOf(cut ?? 0, size)];
  setProperties(view, { row, column, "cut-row": cutRow, "cut-column": cutColumn, shade: shadeOf(home ?? 0, size) });
  view.className = `piece ${kindOf(content)} ${marks.join(" ")}`;
  view.classList.toggle("homeless", home === undefined);
  view.classList.toggle("skinned", cut !== undefined);
  view.firstChild!.textContent = labelOf(content);
  const cost = size.costs?.[content - 1];
  if (cost !== undefined) view.dataset.cost = String(cost);
  if (arrow) view.dataset.hint = ARROWS[arrow];
  else delete view.dataset.hint;
}

function drawHomes(face: Face): void {
  setChildren("homes", face.homes, () =>
    (face.homes ?? []).map(({ tile, cell }) => {
      const [view, [row, column]] = [create("div", "", "piece home"), placeOf(cell, face)];
      setProperties(view, { row, column });
      view.append(create("span", String(tile)));
      return view;
    }),
  );
}

function drawTable(face: Face): void {
  setChildren("board-table", `${face.width}x${face.height}`, () =>
    rowsOf(face.pieces, face).map((row) => {
      const line = create("tr");
      line.append(...row.map(() => create("td")));
      return line;
    }),
  );
  table.querySelectorAll("td").forEach((entry, cell) => {
    const { content, marks } = face.pieces[cell]!;
    const text = describePiece(content) + (marks.includes("unsure") ? ", to be checked" : "");
    if (entry.textContent !== text) entry.textContent = text;
  });
}

/** Touches only the pieces that have changed, since a board can have a thousand. */
export function drawBoard(face: Face): void {
  const { width, height, pieces, skin } = face;
  const keys = new Set(face.identity === identity ? pieces.map(({ key }) => key) : []);
  identity = face.identity;
  for (const [key, { view }] of views) {
    if (keys.has(key)) continue;
    view.remove();
    views.delete(key);
  }
  pieces.forEach((piece, cell) => {
    let known = views.get(piece.key);
    if (!known) {
      views.set(piece.key, (known = { view: board.appendChild(create("div")) }));
      known.view.setAttribute("aria-hidden", "true");
      known.view.append(create("span"));
    }
    const drawn = [cell, piece.content, piece.home, piece.cut, piece.arrow, piece.marks].join();
    if (known.drawn !== drawn) drawPiece(known.view, piece, cell, face);
    known.drawn = drawn;
  });

  const digits = Math.max(2, String(Math.max(...pieces.map(({ content }) => content))).length);
  const aspect = skin?.aspect ?? width / height;
  setProperties(html("tray"), { width, height, digits, aspect, skin: skin ? `url("${skin.url}")` : "none" });
  board.setAttribute("aria-label", `Board, ${width} wide and ${height} high`);
  board.classList.toggle("solved", Boolean(face.isSolved));
  board.classList.toggle("whole", Boolean(face.isWhole));
  drawHomes(face);
  drawTable(face);
}

/** An empty tray, for when there is no puzzle. */
export function clearBoard(): void {
  for (const { view } of views.values()) view.remove();
  views.clear();
  for (const id of ["homes", "board-table"]) setChildren(id, undefined, () => []);
}

/** Lets a piece follow the finger. With no offset, it goes back to its cell. */
export function liftPiece(key: Piece["key"], offset?: [number, number]): void {
  const view = views.get(key)?.view;
  if (!view) return;
  view.toggleAttribute("data-lifted", offset !== undefined);
  setProperties(view, { "lift-x": `${offset?.[0] ?? 0}px`, "lift-y": `${offset?.[1] ?? 0}px` });
}

/** Sets how long a tile takes to slide: the usual time, unless moves come faster than that. */
export function setPace(movesASecond: number): void {
  setProperties(board, { pace: movesASecond > 30 ? "0s" : `${Math.min(0.14, 0.9 / movesASecond)}s` });
}
