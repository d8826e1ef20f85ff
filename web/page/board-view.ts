// Draws a game: tiles for the eye, and a table for screen readers.

import type { Step } from "../package/background.js";
import { create, html } from "./dom.js";
import type { Game, Piece } from "./game.js";
import type { Picture } from "./picture.js";
import { ARROWS } from "./words.js";

const board = html("board");
const table = html("board-table");
const views = new Map<Piece, { tile: HTMLElement; drawn?: string }>();

function setProperties(target: HTMLElement, properties: Record<string, number | string>): void {
  for (const [name, value] of Object.entries(properties)) target.style.setProperty(`--${name}`, String(value));
}

/** Makes the tiles of a new game. */
export function layOut(game: Game): void {
  const { width, height, tiles } = game.puzzle;
  setProperties(board.parentElement!, { width, height, digits: Math.max(2, String(Math.max(...tiles)).length) });
  board.setAttribute("aria-label", `Board, ${width} wide and ${height} high`);
  board.classList.toggle("several-blanks", game.blanks.length > 1);
  html("blank-key").hidden = game.blanks.length < 2;
  views.clear();
  for (const piece of game.pieces) {
    const tile = create("div", "", piece.tile ? "tile" : "blank");
    tile.setAttribute("aria-hidden", "true");
    if (piece.tile) tile.append(create("span", String(piece.tile)));
    const { row, column } = piece.home;
    // Mostly by row, since people solve row by row.
    const shade = (row + (0.6 * column) / width) / (height - 0.5);
    setProperties(tile, { "home-row": row, "home-column": column, shade });
    views.set(piece, { tile });
  }
  board.replaceChildren(...Array.from(views.values(), ({ tile }) => tile));
  table.replaceChildren(
    ...game.rows.map((row) => {
      const line = create("tr");
      line.append(...row.map(() => create("td")));
      return line;
    }),
  );
}

/** Brings up to date the tiles that have changed. */
export function drawBoard(game: Game, hint?: Step): void {
  const hinted = hint && game.at(hint);
  for (const [piece, view] of views) {
    const { row, column } = piece;
    const arrow = hint && piece === hinted ? ARROWS[hint.direction] : "";
    const state = [row, column, arrow, piece === game.blank].join();
    if (view.drawn === state) continue;
    view.drawn = state;
    setProperties(view.tile, { row, column });
    view.tile.classList.toggle("chosen", piece === game.blank);
    if (arrow) view.tile.dataset.hint = arrow;
    else delete view.tile.dataset.hint;
    table.children[row]!.children[column]!.textContent = piece.tile ? String(piece.tile) : "blank";
  }
  board.classList.toggle("solved", game.isSolved);
}

export function showPicture(picture: Picture | undefined): void {
  board.classList.toggle("pictured", picture !== undefined);
  setProperties(board, { picture: picture ? `url("${picture.url}")` : "none", aspect: picture?.aspect ?? 1 });
}

/** Sets how long a tile takes to slide: the usual time, unless moves come faster than that. */
export function setPace(movesASecond: number): void {
  setProperties(board, { pace: movesASecond > 30 ? "0s" : `${Math.min(0.14, 0.9 / movesASecond)}s` });
}
