// The stages of the game's method, and how far a board has come through them.

import * as taquin from "../../package/background.js";
import { isGoal, replay } from "../game/moves.js";
import { question } from "../game/written.js";
import type { Game, Method, Puzzle } from "../state/scene.js";
import { type Activity, changeActivity, changeScene, type State, state, watch } from "../state/store.js";
import { reportFailure } from "../ui/notice.js";
import { describeError } from "../ui/words.js";

export interface Stage {
  name: string;
  advice: string;
  /** The tiles that it places, each with the cell of its home. */
  homes: { tile: number; cell: number }[];
}

/** The solver's list for the game on show, once that has come. */
export function courseOf({ scene: { game }, activity: { course } }: State): Activity["course"] {
  return course && course.puzzle === game?.puzzle && course.method === game.lesson?.method ? course : undefined;
}

export async function listStages(puzzle: Puzzle, method: Method): Promise<Stage[]> {
  const { board, rules } = question(puzzle);
  const { stages } = await taquin.stages(board, { ...rules, stages: method });
  return stages.map(({ name, advice, tiles, homes }) => ({
    name,
    advice,
    homes: homes.map(([row, column], index) => ({ tile: tiles[index]!, cell: row * puzzle.width + column })),
  }));
}

export function holds({ homes }: Pick<Stage, "homes">, cells: number[]): boolean {
  return homes.every(({ tile, cell }) => cells[cell] === tile);
}

/** How many stages are done, counting from the first. The last one also brings the blanks home. */
export function countDone(stages: Stage[], puzzle: Puzzle, cells: number[]): number {
  const unfinished = stages.findIndex((stage) => !holds(stage, cells));
  if (unfinished >= 0) return unfinished;
  return isGoal(puzzle, cells) ? stages.length : stages.length - 1;
}

/** Whether the stage that the player practises is done, with all before it still in place. */
export function isPractised({ puzzle, moves, lesson }: Game): boolean {
  return lesson?.practice !== undefined && holds(lesson.practice, replay(puzzle, moves));
}

/** Reports a failed search. A board on which the method gets stuck, as between walls, may yet be solved without it. */
export function reportFailedSearch(error: unknown, retry: () => unknown): void {
  if (!state.scene.game?.lesson || !(error instanceof taquin.TaquinError)) return reportFailure(error, retry);
  const apply = (): void => {
    const { game } = state.scene;
    changeScene({ game: game && { ...game, lesson: undefined } }, { notice: undefined });
    retry();
  };
  changeActivity({ notice: { message: describeError(error), action: { label: "Do without stages", apply } } });
}

async function fetchCourse(): Promise<void> {
  const { game } = state.scene;
  if (!game?.lesson || courseOf(state)) return;
  const asked = { puzzle: game.puzzle, method: game.lesson.method };
  try {
    changeActivity({ course: { ...asked, stages: await listStages(asked.puzzle, asked.method) } });
  } catch (error) {
    if (!(error instanceof taquin.TaquinError)) return reportFailure(error, fetchCourse);
    changeActivity({ course: { ...asked, stages: [], refusal: `${describeError(error)}.` } });
  }
}

watch(({ scene: { game } }, { scene: { game: before } }) => {
  if (game?.puzzle !== before?.puzzle || game?.lesson?.method !== before?.lesson?.method) void fetchCourse();
});
