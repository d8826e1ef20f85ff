// Photos of puzzles, from the file to the editor's draft.

import { type Reading, readPicture, TaquinError } from "../../package/picture-background.js";
import { openEditor } from "../editor/actions.js";
import { edited, numberedByPlace, sheetOf } from "../editor/draft.js";
import { stopSearch } from "../game/search.js";
import { readCells } from "../game/written.js";
import { badInput } from "../setup/verdict.js";
import type { Corners, Draft, Framing, Sheet } from "../state/scene.js";
import { changeActivity, changeScene, state, watch } from "../state/store.js";
import { stepAside } from "../state/timeline.js";
import { reportFailure } from "../ui/notice.js";
import { describeError } from "../ui/words.js";
import { changeFraming, take } from "./actions.js";
import { clamp, middleFrame } from "./geometry.js";
import { pixelsOf } from "./images.js";
import { prepareSkin } from "./skins.js";

/** Where the corners wait if no board is found: far enough from the edges to be easy to grab. */
const SHARE_OF_FIRST_FRAME = 0.8;

const NO_NUMBERS = "no board with numbers could be read. Drag the corners onto it, or tap it in";

let stopper: AbortController | undefined;

// Leaving the framer, or moving a corner, makes a reading useless.
watch((now, before) => now.scene.framing !== before.scene.framing && stopper?.abort());

export async function usePhoto(file: File): Promise<void> {
  const taken = await take(file);
  if (!taken) return;
  await stopSearch();
  const corners = middleFrame(taken.aspect, 1, SHARE_OF_FIRST_FRAME);
  const framing: Framing = { image: taken.image, corners, purpose: "photo", isPlaced: false };
  stepAside({ framing }, { notice: undefined, reading: undefined });
  await readPhoto();
}

export async function useFinishedPicture(file: File): Promise<void> {
  const taken = await take(file);
  if (taken) changeFraming({ finished: taken.image, isPicture: true });
}

/** An image that is pasted or dropped is a photo, unless one is being framed: then it is its finished picture. */
export async function useImage(file: File): Promise<void> {
  if (state.scene.framing?.purpose !== "photo") return usePhoto(file);
  const action = { label: "No, it is a new photo", apply: () => void usePhoto(file) };
  changeActivity({ notice: { message: "That is now the finished picture.", action } });
  await useFinishedPicture(file);
}

/** Goes back from the editor to the photo. Numbers tell their own size, which may be another inside other corners. */
export function adjustCorners(): void {
  const { draft } = state.scene;
  if (!draft?.photo) return;
  const size = draft.photo.isPicture ? { width: draft.width, height: draft.height } : undefined;
  changeScene({ framing: { ...draft.photo, purpose: "photo", size, isPlaced: true } }, { reading: undefined });
}

/** Takes the photo's boards in turn. */
export async function readOtherBoard(): Promise<void> {
  const { draft } = state.scene;
  const [next, ...rest] = draft?.photo?.others ?? [];
  if (!draft?.photo || !next) return;
  adjustCorners();
  changeFraming({ corners: next.corners, others: [...rest, { corners: draft.photo.corners, cells: draft.tiles }] });
  await readPhoto();
}

export async function enterByHand(): Promise<void> {
  changeScene({ framing: undefined }, { reading: undefined });
  await openEditor();
}

async function read(framing: Framing, signal: AbortSignal): Promise<[Reading, ImageData]> {
  const { image, finished, size, corners, isPlaced, isPicture } = framing;
  const pixels = await pixelsOf(image);
  if (!pixels) throw badInput("the photo is no longer in this browser's storage; choose it again");
  if (isPicture && !size) throw badInput("choose how many tiles the puzzle has across and down");
  const options = {
    size: size && `${size.width}x${size.height}`,
    corners: isPlaced ? corners.flatMap(([x, y]) => [x * pixels.width, y * pixels.height]) : undefined,
    finished: finished === undefined ? undefined : await pixelsOf(finished),
    signal,
  };
  // The reader's own advice covers both kinds of puzzle, and the player has said which this is.
  const found = await readPicture(pixels, options).catch((error: unknown) => {
    const isAboutPictures = error instanceof TaquinError && /picture puzzle|no numbers/.test(error.message);
    throw isAboutPictures && !isPicture ? badInput(NO_NUMBERS) : error;
  });
  if (!isPicture && found.method !== "numbers") throw badInput(NO_NUMBERS);
  return [found, pixels];
}

async function sheetFrom(framing: Framing, signal: AbortSignal): Promise<Sheet> {
  const [found, { width, height }] = await read(framing, signal);
  const asShares = (corners: Reading["corners"]): Corners =>
    corners.map(([x, y]) => [clamp(x / width), clamp(y / height)]) as Corners;
  const isPicture = found.method !== "numbers";
  const others =
    framing.others ??
    found.others.map(({ corners, board }) => ({ corners: asShares(corners), cells: readCells(board).cells }));
  const photo = {
    image: framing.image,
    finished: framing.finished,
    corners: asShares(found.corners),
    isPicture,
    others,
  };
  await prepareSkin(photo);

  const board = readCells(found.board);
  const tiles = isPicture ? numberedByPlace(board.cells, readCells(found.goal).cells) : board.cells;
  const unsure = found.unsure.map(([row, column]) => row * board.width + column);
  // The editor has its own verdict on a board that cannot be solved, and its own help for a picture.
  const isWarned = found.solvable && !isPicture && found.warnings.length > 0;
  const warning = isWarned ? describeError(found.warnings.join("; ")) : undefined;
  return { ...sheetOf(board, tiles, "standard"), cursor: isPicture ? 0 : (unsure[0] ?? 0), photo, unsure, warning };
}

/** A new reading is one step of the editor, so Undo brings back what was corrected before it. */
function draftFrom(sheet: Sheet): Draft {
  const { draft, game } = state.scene;
  const side = sheet.photo?.isPicture ? "goal" : "board";
  if (draft) return { ...edited(draft, sheet), side };
  return { ...sheet, side, metric: game?.puzzle.metric ?? "single", costs: game?.puzzle.costs, past: [] };
}

export async function readPhoto(): Promise<void> {
  const { framing } = state.scene;
  if (!framing || state.activity.reading?.isBusy) return;
  const reading = { isBusy: true, message: "Reading the board…" };
  changeActivity({ reading });
  const { signal } = (stopper = new AbortController());
  try {
    const sheet = await sheetFrom(framing, signal);
    if (!signal.aborted) changeScene({ framing: undefined, draft: draftFrom(sheet) }, { check: undefined });
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof TaquinError)) reportFailure(error, () => void readPhoto(), "picture reader");
    else changeActivity({ reading: { isBusy: false, message: `${describeError(error)}.` } });
  } finally {
    if (state.activity.reading === reading) changeActivity({ reading: undefined });
  }
}
