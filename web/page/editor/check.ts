// The solver's running verdict on the draft, and the ways out of one that cannot be solved.

import * as taquin from "../../package/background.js";
import { readCells, written } from "../game/written.js";
import { type Cure, judge, newGame } from "../setup/verdict.js";
import { BLANK, type Draft, WALL } from "../state/scene.js";
import { type Activity, changeActivity, changeScene, type Remedy, type State, state, watch } from "../state/store.js";
import { reportFailure } from "../ui/notice.js";
import { describeError } from "../ui/words.js";
import { edited, goalOf, isComplete, swapped, swappedForReal, turned } from "./draft.js";

type Check = NonNullable<Activity["check"]>;

let checking: Promise<void> | undefined;

function goalText(draft: Draft): string {
  const goal = goalOf(draft);
  return typeof goal === "string" ? goal : written(goal, draft);
}

function questionOf(draft: Draft): string {
  return [written(draft.tiles, draft), goalText(draft), draft.photo?.corners, draft.unsure].join(" | ");
}

/** The verdict on the draft as it stands, once that has come. */
export function currentCheck({ scene: { draft }, activity: { check } }: State): Check | undefined {
  return draft && check?.question === questionOf(draft) ? check : undefined;
}

export async function whenChecked(): Promise<void> {
  await checking;
}

export function changeDraft(next: (draft: Draft) => Draft): void {
  if (state.scene.draft) changeScene({ draft: next(state.scene.draft) });
}

function remedy(label: string, next: (draft: Draft) => Draft): Remedy {
  return { label, apply: () => changeDraft(next) };
}

/** Any swap of two tiles mends a board without walls. If the reader doubts just two, it may have confused them. */
function misreadingOf({ tiles, unsure, photo }: Draft): Remedy[] {
  const [a = 0, b = 0] = unsure;
  if (unsure.length !== 2 || photo?.isPicture || tiles.includes(WALL) || [tiles[a], tiles[b]].includes(BLANK))
    return [];
  const label = `${tiles[a]} and ${tiles[b]} are misread`;
  return [remedy(label, (draft) => swapped({ ...draft, side: "board" }, draft.tiles, a, b))];
}

function remediesOf({ photo }: Draft, cure: Cure): Remedy[] {
  if ("cells" in cure) {
    const label = photo ? `${cure.label} on the real puzzle` : cure.label;
    return [remedy(label, (draft) => swappedForReal(draft, ...cure.cells))];
  }
  // A picture has one goal. Any other would leave it jumbled.
  return photo?.isPicture ? [] : [remedy(cure.label, (draft) => edited(draft, { goal: cure.goal }))];
}

async function shuffle(): Promise<void> {
  const { draft } = state.scene;
  if (!draft) return;
  try {
    const { board } = await taquin.scramble({ board: written(draft.tiles, draft), goal: goalText(draft) });
    const change = { tiles: readCells(board).cells, photo: undefined };
    if (state.scene.draft === draft) changeDraft(() => edited(turned(draft, "board"), change));
  } catch (error) {
    reportFailure(error, shuffle);
  }
}

async function checkOf(draft: Draft): Promise<Omit<Check, "question">> {
  try {
    const { puzzle, obstacle } = await judge(written(draft.tiles, draft), goalText(draft), draft);
    if (obstacle) {
      const remedies = [...misreadingOf(draft), ...obstacle.cures.flatMap((cure) => remediesOf(draft, cure))];
      if (remedies.length === 0) {
        remedies.push(remedy("Change the goal", (now) => turned(now, "goal")));
        remedies.push({ label: "Deal a board that can be solved", apply: () => void shuffle() });
      }
      return { message: obstacle.message, goal: puzzle.goal, remedies };
    }
    const isKnown = !puzzle.tiles.includes(WALL) || puzzle.tiles.filter((piece) => piece === BLANK).length === 1;
    const message = isKnown ? "This board can be solved." : "Only a search can tell whether this board can be solved.";
    return { message, goal: puzzle.goal, game: newGame(puzzle, false), remedies: [] };
  } catch (error) {
    if (!(error instanceof taquin.TaquinError)) throw error;
    return { message: describeError(error), remedies: [] };
  }
}

function checkDraft(): void {
  const { draft } = state.scene;
  if (!draft || !isComplete(draft) || currentCheck(state)) return;
  const question = questionOf(draft);
  checking = checkOf(draft).then(
    (verdict) => {
      const now = state.scene.draft;
      if (now && questionOf(now) === question) changeActivity({ check: { question, ...verdict } });
    },
    (error: unknown) => reportFailure(error, checkDraft),
  );
}

watch((now, before) => now.scene.draft !== before.scene.draft && checkDraft());
