// Draws the editor: the draft on the board, the keys, and whether it can be solved.

import { WHOLE } from "../pictures/geometry.js";
import { skinOf } from "../pictures/skins.js";
import { ANY, BLANK, type Draft, EMPTY, isGoalName, WALL } from "../state/scene.js";
import { type State, state } from "../state/store.js";
import { leaveAside } from "../state/timeline.js";
import { type Face, homesOf, liftPiece, type Mark, type Piece } from "../ui/board-view.js";
import {
  button,
  html,
  menu,
  onClick,
  setAvailable,
  setChildren,
  setShown,
  setSource,
  setText,
  setValue,
} from "../ui/dom.js";
import type { Controls } from "../ui/input.js";
import { counted, describeRealSwap, GOALS, SIDES } from "../ui/words.js";
import * as actions from "./actions.js";
import { changeDraft, currentCheck } from "./check.js";
import {
  cellsToGo,
  cleared,
  edited,
  goalInPhoto,
  isComplete,
  settledCells,
  stockOnShow,
  undone,
  without,
} from "./draft.js";

const columns = menu("columns", SIDES, (side) => actions.chooseSize({ width: Number(side) }));
const rows = menu("rows", SIDES, (side) => actions.chooseSize({ height: Number(side) }));
const goal = menu("edit-goal", GOALS, (choice) => isGoalName(choice) && actions.chooseGoal(choice));
// A goal becomes the player's own by being edited.
goal.options[goal.length - 1]!.disabled = true;

export function faceOfDraft(draft: Draft, now: State): Face {
  const isBoard = draft.side === "board";
  const cells = actions.shownCells(now) ?? draft.tiles.map(() => EMPTY);
  const skin = skinOf(draft.photo);
  const onBoard = homesOf(cells, draft.tiles);
  // Colours go by number here, so that they hold still while the goal is in doubt.
  const ranks = homesOf(cells, draft.stock);
  const [doubted, toGo] = [actions.doubtedCells(draft, cells), new Set(cellsToGo(draft, cells))];

  const pieces = cells.map((content, cell): Piece => {
    const marks: Mark[] = [];
    if (doubted.includes(cell)) marks.push("unsure");
    if (cell === draft.cursor) marks.push("chosen");
    else if (toGo.has(cell)) marks.push("faded");
    // On the board's side the photo stays put, and only its numbers move.
    const source = isBoard ? cell : content === BLANK ? undefined : onBoard[cell];
    const cut = skin && source !== undefined ? (draft.photo?.cuts?.[source] ?? source) : undefined;
    const key = skin ? `cut ${cut}` : `piece ${ranks[cell]}`;
    return { key: (cut ?? ranks[cell]) === undefined ? `cell ${cell}` : key, content, home: ranks[cell], cut, marks };
  });
  return { ...draft, costs: undefined, pieces, identity: `${draft.width}x${draft.height}`, skin };
}

function helpFor({ side, photo, unsure, tiles }: Draft): string {
  const realSwap = describeRealSwap(tiles, photo);
  if (realSwap) return realSwap;
  if (side === "goal" && photo?.isPicture) return "Is this the picture? Drag a wrong piece, or the gap, to its place.";
  if (side === "goal") return "Tap the goal in, or drag tiles. “Any” is for cells that do not matter.";
  if (photo?.isPicture) return "Each piece has the number of its place in the picture.";
  if (unsure.length > 0) return `Check the ${counted(unsure.length, "marked cell")}: tap the right number.`;
  if (photo) return "To correct a cell, tap it and then its number.";
  return "Tap your numbers in reading order, or drag two tiles to swap them.";
}

function drawKeys(draft: Draft, cells: number[]): void {
  const stock = stockOnShow(draft);
  const numbers = [...new Set(stock)].filter((piece) => piece > 0);
  setChildren("keypad", numbers.join(), () => numbers.map((piece) => button(`${piece}`, () => actions.place(piece))));
  const settled = settledCells(draft, cells).map((cell) => cells[cell]!);
  const free = new Set(without(stock, settled));
  numbers.forEach((piece, index) => html("keypad").children[index]!.classList.toggle("used", !free.has(piece)));
  html("key-blank").classList.toggle("used", !free.has(BLANK));
  setShown("key-wall", draft.side === "board");
  setShown("key-open", draft.side === "board" && cells[draft.cursor] === WALL);
  setShown("key-any", draft.side === "goal");
}

function drawBar(draft: Draft): void {
  const { side, photo } = draft;
  html("side-board").setAttribute("aria-pressed", String(side === "board"));
  html("side-goal").setAttribute("aria-pressed", String(side === "goal"));
  setText("side-goal", photo?.isPicture ? "Picture" : "Goal");
  setAvailable("side-goal", isComplete(draft));
  setShown("edit-size", side === "board" && !photo);
  setShown("clear", side === "board" && !photo);
  setShown("edit-goal", side === "goal" && !photo?.isPicture);
  setShown("adjust-corners", photo && (side === "board" || photo.isPicture));
  setShown("photo-choices", photo);
  setShown("other-board", photo?.others?.length);
  setShown("other-goal", goalInPhoto(draft));
  setValue(columns, draft.width);
  setValue(rows, draft.height);
  setValue(goal, typeof draft.goal === "string" ? draft.goal : "custom");
}

/** What to say in place of a verdict that would only be in the way. */
function progressOf(draft: Draft, cells: number[], now: State): string | undefined {
  const check = currentCheck(now);
  const toGo = cells.filter((piece) => piece === EMPTY).length || cellsToGo(draft, cells).length;
  if (toGo > 0) return `${counted(toGo, "cell")} to go.`;
  if (draft.photo || !check) return;
  // The last game's board is there to be typed over, and the first key of that often leaves it unsolvable.
  if (check.game) return draft.past.length === 0 ? "" : undefined;
  return draft.entered.join() === "0" ? "Go on: so far, this cannot be solved." : undefined;
}

function drawVerdict(draft: Draft, cells: number[], now: State): void {
  const [check, { keyNote }] = [currentCheck(now), now.activity];
  const note = keyNote ?? progressOf(draft, cells, now);
  const verdict = note === undefined ? check : undefined;
  html("check").dataset.state = verdict ? (verdict.game ? "good" : "bad") : keyNote ? "note" : "open";
  setText("check", note ?? verdict?.message);
  setChildren("edit-remedies", verdict, () => verdict?.remedies.map(({ label, apply }) => button(label, apply)) ?? []);
  setAvailable("edit-undo", draft.past.length > 0);
  for (const id of ["edit-play", "edit-solve"]) setAvailable(id, check?.game);
}

export function drawEditor(draft: Draft, now: State): void {
  const cells = actions.shownCells(now) ?? [];
  const isMending = draft.side === "goal" && draft.photo?.isPicture;
  const image = isMending ? draft.photo?.finished : undefined;
  const finished = image === undefined ? undefined : skinOf({ image, corners: WHOLE });
  drawBar(draft);
  setText("edit-help", helpFor(draft));
  setText("edit-warning", draft.warning);
  setShown("edit-keys", !isMending);
  setShown("finished-view", finished);
  if (finished) setSource("finished-view", finished.url);
  drawKeys(draft, cells);
  drawVerdict(draft, cells, now);
}

function lift(cell: number, offset?: [number, number]): void {
  const { draft } = state.scene;
  const piece = draft && faceOfDraft(draft, state).pieces[cell];
  if (piece) liftPiece(piece.key, offset);
}

/** A wall gives way to the lowest number that the board lacks. */
function openWall(): void {
  const { draft } = state.scene;
  if (draft) actions.place(without(draft.stock, draft.tiles)[0] ?? BLANK);
}

const undoEdit = (): void => changeDraft(undone);

export const editorControls: Controls = {
  size: () => state.scene.draft,
  tap: actions.select,
  drag: lift,
  drop(from, to) {
    lift(from);
    actions.swapCells(from, to ?? from);
  },
  arrow: actions.moveCursor,
  type: actions.typeKey,
  commands: { u: undoEdit, backspace: undoEdit, escape: leaveAside },
};

onClick({
  "open-editor": actions.openEditor,
  "side-board": () => actions.showSide("board"),
  "side-goal": () => actions.showSide("goal"),
  "key-blank": () => actions.place(BLANK),
  "key-wall": () => actions.place(WALL),
  "key-open": openWall,
  "key-any": () => actions.place(ANY),
  clear: () => changeDraft(cleared),
  "other-goal": () => changeDraft((draft) => edited(draft, { goal: goalInPhoto(draft) ?? draft.goal })),
  afresh: () => changeDraft(cleared),
  "edit-cancel": leaveAside,
  "edit-undo": undoEdit,
  "edit-play": () => actions.finishEditing(false),
  "edit-solve": () => actions.finishEditing(true),
});
