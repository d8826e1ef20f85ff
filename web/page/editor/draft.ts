// The rules of the editor, as functions from one draft to the next.
//
// A key puts its piece on the chosen cell, and takes it from wherever it was. So one key corrects a cell, and a key for
// each cell in reading order gives exactly that board, whatever was there before. Only a piece that the player has just
// entered is never taken away again.

import { placeOf, replay, swap } from "../game/moves.js";
import { goalWithGap, inOrder } from "../setup/goals.js";
import { ANY, BLANK, type Draft, EMPTY, type Game, type Sheet, type Size, WALL } from "../state/scene.js";

const MAX_UNDO_STEPS = 100;

/** What is left of `pieces` when one copy is taken for each of `taken`. */
export function without(pieces: number[], taken: number[]): number[] {
  const counts = new Map<number, number>();
  for (const piece of taken) counts.set(piece, (counts.get(piece) ?? 0) + 1);
  return pieces.filter((piece) => {
    const count = counts.get(piece) ?? 0;
    counts.set(piece, count - 1);
    return count <= 0;
  });
}

function blankLast(pieces: number[]): number[] {
  return [...pieces.filter((piece) => piece > 0).sort((a, b) => a - b), ...pieces.filter((piece) => piece === BLANK)];
}

/** The board's own pieces, the lowest unused number for each wall, and one more: a 4x4 may show 16 and lack another. */
function stockOf(tiles: number[]): number[] {
  const pieces = tiles.filter((piece) => piece >= 0);
  const unused = without([...tiles.keys(), tiles.length], pieces);
  return blankLast([...pieces, ...unused.slice(0, tiles.length - pieces.length + 1)]);
}

export function sheetOf({ width, height }: Size, tiles: number[], goal: Sheet["goal"]): Sheet {
  const unread = { photo: undefined, unsure: [], warning: undefined };
  return { width, height, stock: stockOf(tiles), tiles, goal, cursor: 0, entered: [], ...unread };
}

/** The tiles in order, ready to be dragged or typed over. */
export function orderedSheet(size: Size, goal: Sheet["goal"]): Sheet {
  const count = size.width * size.height;
  return sheetOf(size, inOrder(count, count - 1), typeof goal === "string" ? goal : "standard");
}

/** A game with a photo is edited at its start, which is what the photo shows. */
export function draftOf({ puzzle, moves, photo }: Game): Draft {
  const hasGap = goalWithGap(puzzle.tiles)?.join() === puzzle.goal.join();
  const goal = hasGap ? "standard" : (puzzle.goalName ?? puzzle.goal);
  const sheet = sheetOf(puzzle, photo ? puzzle.tiles : replay(puzzle, moves), goal);
  return { ...sheet, photo, side: "board", metric: puzzle.metric, costs: puzzle.costs, past: [] };
}

export function isComplete({ tiles }: Sheet): boolean {
  return !tiles.includes(EMPTY);
}

/** The goal in use. One that was drawn is kept true to the board: the same walls, and no tile that the board lacks. */
export function goalOf({ tiles, goal }: Sheet): Sheet["goal"] {
  if (goal === "standard") return goalWithGap(tiles) ?? goal;
  if (typeof goal === "string" || tiles.includes(EMPTY)) return goal;
  const spare = blankLast(tiles);
  const kept = goal.map((piece, cell) => {
    if (tiles[cell] === WALL) return WALL;
    if (piece === ANY) return ANY;
    return spare.includes(piece) ? spare.splice(spare.indexOf(piece), 1)[0]! : EMPTY;
  });
  return kept.map((piece) => (piece !== EMPTY ? piece : goal.includes(ANY) ? ANY : spare.shift()!));
}

/** Another board of the photo that has the same tiles, since a goal is often shown beside its start. */
export function goalInPhoto({ tiles, photo }: Sheet): number[] | undefined {
  return photo?.others?.find(({ cells }) => blankLast(cells).join() === blankLast(tiles).join())?.cells;
}

/** One step that the editor's Undo takes back. */
export function edited(draft: Draft, change: Partial<Sheet>): Draft {
  const { width, height, stock, tiles, goal, cursor, entered, photo, unsure, warning } = draft;
  const before = { width, height, stock, tiles, goal, cursor, entered, photo, unsure, warning };
  return { ...draft, entered: [], ...change, past: [...draft.past, before].slice(-MAX_UNDO_STEPS) };
}

export function undone(draft: Draft): Draft {
  const before = draft.past.at(-1);
  if (!before) return draft;
  // A step that changed the tiles is taken back on their side, where that can be seen.
  const isOfTiles = before.tiles.join() !== draft.tiles.join() && !before.photo?.isPicture;
  const side = isOfTiles || !isComplete(before) ? "board" : draft.side;
  return { ...draft, photo: undefined, warning: undefined, ...before, side, past: draft.past.slice(0, -1) };
}

/** Each side starts at its first cell. A goal's walls are the board's, so its cursor passes over them. */
export function turned(draft: Draft, side: Draft["side"]): Draft {
  const cursor = side === "goal" ? draft.tiles.findIndex((piece) => piece !== WALL) : 0;
  return { ...draft, side, cursor: Math.max(0, cursor), entered: [] };
}

/** The reader's doubts once the player has checked some cells. Its warning goes with the last of them. */
function doubtsAfter(draft: Draft, checked: number[]): Partial<Sheet> {
  const unsure = draft.unsure.filter((cell) => !checked.includes(cell));
  return { unsure, warning: unsure.length > 0 ? draft.warning : undefined };
}

/** A picture's pieces have no numbers of their own, so each takes that of its place in the finished picture. */
export function numberedByPlace(tiles: number[], assembled: number[]): number[] {
  return tiles.map((piece) => (piece > 0 ? assembled.indexOf(piece) + 1 : piece));
}

export function swapped(draft: Draft, shown: number[], from: number, to: number): Draft {
  const cells = [...shown];
  swap(cells, from, to);
  if (from === to) return draft;
  if (draft.side === "board") return edited(draft, { tiles: cells, cursor: to, ...doubtsAfter(draft, [from, to]) });
  if (cells[from] === WALL || cells[to] === WALL) return draft;
  if (!draft.photo?.isPicture) return edited(draft, { goal: cells, cursor: to });
  const checked = [from, to].map((cell) => draft.tiles.indexOf(cells[cell]!));
  const tiles = numberedByPlace(draft.tiles, cells);
  return edited(draft, { tiles, stock: stockOf(tiles), goal: "standard", cursor: to, ...doubtsAfter(draft, checked) });
}

/** Two tiles are lifted out and change places, and so do the parts of the photo that they show. */
export function swappedForReal(draft: Draft, a: number, b: number): Draft {
  const tiles = [...draft.tiles];
  const cuts = [...(draft.photo?.cuts ?? tiles.keys())];
  for (const cells of [tiles, cuts]) swap(cells, a, b);
  return edited(draft, { tiles, photo: draft.photo && { ...draft.photo, cuts }, unsure: [], warning: undefined });
}

/** Empties the board. What came from a photo goes with it. */
export function cleared(draft: Draft): Draft {
  const rest = draft.photo ? orderedSheet(draft, draft.goal) : { cursor: 0 };
  return edited({ ...draft, side: "board" }, { ...rest, tiles: draft.tiles.map(() => EMPTY) });
}

/** The pieces that the keys can put on the side on show. */
export function stockOnShow({ side, stock, tiles }: Draft): number[] {
  return side === "goal" ? blankLast(tiles) : stock;
}

/** The cells whose pieces a key may not take: those just entered or, to fill an empty cell, all. */
export function settledCells({ cursor, entered }: Draft, shown: number[]): number[] {
  return (shown[cursor] === EMPTY ? [...shown.keys()] : entered).filter((cell) => cell !== cursor);
}

/** The cells that still hold the old board's pieces, while the player enters a new one from its first cell. */
export function cellsToGo(draft: Draft, shown: number[]): number[] {
  const open = [...shown.keys()].filter((cell) => draft.side === "board" || shown[cell] !== WALL);
  // One key is a correction, and the last cell fills itself.
  const isUnderWay = draft.entered.length > 1 && draft.entered.length < open.length - 1;
  const isInOrder = !draft.photo && draft.entered.every((cell, index) => cell === open[index]);
  return isUnderWay && isInOrder ? open.slice(draft.entered.length) : [];
}

/** The next cell that waits for a tile: an empty one, else one in doubt, else simply the next. */
function nextCursor(cells: number[], { cursor, unsure, side }: Draft): number {
  const ahead = [...cells.keys()].map((step) => (cursor + 1 + step) % cells.length).slice(0, -1);
  return (
    ahead.find((cell) => cells[cell] === EMPTY) ??
    ahead.find((cell) => side === "board" && unsure.includes(cell)) ??
    ahead.find((cell) => cell > cursor && (side === "board" || cells[cell] !== WALL)) ??
    cursor
  );
}

/** The last cell needs no tap when only one piece is likely there. */
function fillLastCell(cells: number[], stock: number[]): void {
  if (cells.filter((held) => held === EMPTY).length !== 1) return;
  const missing = without(stock, cells);
  const likely = missing.includes(BLANK) ? [BLANK] : missing.filter((piece) => piece !== cells.length);
  if (likely.length === 1 && (missing.length <= 2 || !cells.includes(BLANK))) cells[cells.indexOf(EMPTY)] = likely[0]!;
}

/** Puts a piece on the cursor's cell, or gives the row, from 1, in which the player has put it already. */
export function placed(draft: Draft, shown: number[], piece: number): Draft | { row: number } {
  const { cursor, side } = draft;
  if (side === "goal" && shown[cursor] === WALL) return draft;
  const [cells, stock] = [[...shown], stockOnShow(draft)];
  if (piece < 0 || without(stock, cells).includes(piece)) {
    cells[cursor] = piece;
  } else if (cells[cursor] !== piece) {
    const settled = settledCells(draft, shown);
    const source = cells.findLastIndex((held, cell) => held === piece && !settled.includes(cell));
    if (source < 0) return { row: placeOf(cells.indexOf(piece), draft)[0] + 1 };
    swap(cells, cursor, source);
  }
  const run = { cursor: nextCursor(cells, draft), entered: [...new Set([...draft.entered, cursor])] };
  fillLastCell(cells, stock);
  if (side === "goal") return edited(draft, { goal: cells, ...run });
  return edited(draft, { tiles: cells, ...run, ...doubtsAfter(draft, [cursor]) });
}
