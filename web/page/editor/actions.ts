// The editor's actions.

import type { Direction } from "../../package/background.js";
import { neighbour, placeOf } from "../game/moves.js";
import { solve, stopSearch } from "../game/search.js";
import { begin, sizeOf } from "../setup/puzzles.js";
import { ANY, BLANK, type Draft, type GoalName, type Size, WALL } from "../state/scene.js";
import { changeActivity, changeScene, type State, state } from "../state/store.js";
import { stepAside } from "../state/timeline.js";
import { capitalised, describePiece } from "../ui/words.js";
import { changeDraft, currentCheck, whenChecked } from "./check.js";
import { draftOf, edited, goalOf, isComplete, orderedSheet, placed, stockOnShow, swapped, turned } from "./draft.js";

const PIECES_BY_KEY: Partial<Record<string, number>> = { _: BLANK, ".": BLANK, "=": WALL, "?": ANY };
const KEYS_THAT_END_A_NUMBER = [" ", ",", "/", "Enter"];

/** The digits of a number that may have more to come, and the draft that they were typed on. */
let pending: { digits: string; draft?: Draft } = { digits: "" };

/** The cells of the side on show. Only the solver knows those of a named goal, so they may have to be waited for. */
export function shownCells(now: State): number[] | undefined {
  const { draft } = now.scene;
  if (draft?.side !== "goal") return draft?.tiles;
  const goal = goalOf(draft);
  return typeof goal === "string" ? currentCheck(now)?.goal : goal;
}

/** The cells of the side on show that the reader of a photo doubts. */
export function doubtedCells({ side, unsure, tiles, photo }: Draft, shown: number[]): number[] {
  if (side === "board") return unsure;
  return photo?.isPicture ? unsure.map((cell) => shown.indexOf(tiles[cell]!)) : [];
}

/** No key is dropped while a goal is waited for. */
function withShownCells(action: (draft: Draft, shown: number[]) => void): void {
  const run = (): void => {
    const [{ draft }, shown] = [state.scene, shownCells(state)];
    if (draft && shown) action(draft, shown);
  };
  if (shownCells(state)) run();
  else void whenChecked().then(run);
}

function show(draft: Draft, describedCell = draft.cursor): void {
  changeScene({ draft });
  const cells = shownCells(state);
  if (!cells) return;
  const [row, column] = placeOf(describedCell, draft);
  const doubt = doubtedCells(draft, cells).includes(describedCell) ? ", to be checked" : "";
  const piece = describePiece(cells[describedCell]!);
  changeActivity({ announcement: `Row ${row + 1}, column ${column + 1}: ${piece}${doubt}.` });
}

export async function openEditor(): Promise<void> {
  await stopSearch();
  const { game, draft } = state.scene;
  if (draft) return;
  const blank: Draft = { ...orderedSheet(sizeOf({}), "standard"), side: "board", metric: "single", past: [] };
  stepAside({ draft: game ? draftOf(game) : blank }, { check: undefined });
}

export async function finishEditing(thenSolve: boolean): Promise<void> {
  await whenChecked();
  const [{ draft, typing }, game] = [state.scene, currentCheck(state)?.game];
  if (!draft || !game) return;
  changeScene({ draft: undefined });
  begin({ ...game, photo: draft.photo }, typing && { ...typing, isLatest: false }, { check: undefined });
  if (thenSolve) solve();
}

export function place(piece: number): void {
  withShownCells((draft, shown) => {
    const result = placed(draft, shown, piece);
    if (!("row" in result)) return show(result, draft.cursor);
    const name = piece === BLANK ? "the blank" : describePiece(piece);
    changeActivity({ keyNote: `${capitalised(name)} is already in row ${result.row}.` });
  });
}

function placeIfOffered(draft: Draft, piece: number): void {
  const isOffered = piece === (draft.side === "board" ? WALL : ANY) || stockOnShow(draft).includes(piece);
  if (isOffered) place(piece);
  else changeActivity({ keyNote: piece > 0 ? `This board has no ${piece}.` : undefined });
}

/** Takes a key of the keyboard, and says whether it was one for the editor. A number ends when no digit can follow. */
export function typeKey(key: string): boolean {
  const { draft } = state.scene;
  if (!draft) return false;
  const digits = pending.draft === draft ? pending.digits : "";
  const symbol = PIECES_BY_KEY[key];
  if (/^\d$/.test(key)) {
    const number = Number(digits + key);
    const mayGrow = number > 0 && stockOnShow(draft).some((piece) => piece >= 10 * number);
    pending = { digits: mayGrow ? digits + key : "", draft };
    if (mayGrow) changeActivity({ keyNote: `${number}… Type its next digit, or a space.` });
    else placeIfOffered(draft, number);
    return true;
  }
  if (symbol === undefined && !KEYS_THAT_END_A_NUMBER.includes(key)) return false;
  pending = { digits: "" };
  if (digits) placeIfOffered(draft, Number(digits));
  if (symbol !== undefined) placeIfOffered(draft, symbol);
  return true;
}

export function select(cursor: number): void {
  withShownCells((draft) => show({ ...draft, cursor, entered: [] }));
}

export function swapCells(from: number, to: number): void {
  withShownCells((draft, shown) => show(swapped(draft, shown, from, to)));
}

export function moveCursor(direction: Direction, carriesTile: boolean): void {
  const { draft } = state.scene;
  const to = draft && neighbour(draft.cursor, direction, draft);
  if (!draft || to === undefined) return;
  if (carriesTile) swapCells(draft.cursor, to);
  else select(to);
}

export function showSide(side: Draft["side"]): void {
  changeDraft((draft) => (side === "goal" && !isComplete(draft) ? draft : turned(draft, side)));
}

export function chooseGoal(goal: GoalName): void {
  changeDraft((draft) => turned(edited(draft, { goal }), draft.side));
}

export function chooseSize(size: Partial<Size>): void {
  changeDraft((draft) => edited(draft, orderedSheet({ ...draft, ...size }, draft.goal)));
}
