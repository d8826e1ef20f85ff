// Makes puzzles, from the form or by a scramble. Each becomes a game of its own, and a step of the history.

import * as taquin from "../../package/background.js";
import { draftOf } from "../editor/draft.js";
import { isGoal, swap } from "../game/moves.js";
import { stopSearch } from "../game/search.js";
import { written, writtenAsGrid, writtenGoal } from "../game/written.js";
import { dealPractice } from "../learn/practice.js";
import type { Game, GoalName, Puzzle, Rules, Scene, Size, Typing } from "../state/scene.js";
import { type Activity, changeActivity, changeScene, type Remedy, state } from "../state/store.js";
import { push, stepAside } from "../state/timeline.js";
import { reportFailure } from "../ui/notice.js";
import { describeError, GOAL_LABELS } from "../ui/words.js";
import { type Cure, judge, newGame, puzzleOf, type Verdict, withRules } from "./verdict.js";

const USUAL_SIZE = { width: 4, height: 4 };
/** On tiny boards an even draw is often the goal itself, and on some it always is. */
const MAX_DRAWS = 20;

let queue: Promise<unknown> = Promise.resolve();

/**
 * Runs jobs one after another, so that each sees the puzzle that the last one made. Says whether the job worked; if
 * not, the page says why.
 */
export function inTurn(job: () => Promise<boolean>, retry: () => unknown = () => inTurn(job)): Promise<boolean> {
  const done = queue
    .then(stopSearch)
    .then(job)
    .catch((error: unknown) => {
      if (error instanceof taquin.TaquinError) changeActivity({ complaint: complaintOf(error, formOf(state.scene)) });
      else reportFailure(error, retry);
      return false;
    });
  queue = done;
  return done;
}

/** Waits until the puzzles that were asked for have been made. */
export function whenSettled(): Promise<unknown> {
  return queue;
}

export interface Form {
  board: string;
  goal: GoalName | "custom";
  goalText: string;
}

/** What the form shows: the player's typing where there is any, and otherwise the game. */
export function formOf({ game, typing }: Scene): Form {
  const puzzle = game?.puzzle;
  // A named goal that was chosen for some typing goes with it, once the player has turned back to the game.
  const chosen = typing?.isLatest || typing?.goal === "custom" ? typing.goal : undefined;
  return {
    board: typing?.board ?? (puzzle ? writtenAsGrid(puzzle.tiles, puzzle) : ""),
    goal: chosen ?? (puzzle ? (puzzle.goalName ?? "custom") : "standard"),
    goalText: typing?.goalText ?? (puzzle ? writtenAsGrid(puzzle.goal, puzzle) : ""),
  };
}

export function hasText(typing: Typing | undefined): boolean {
  return (typing?.board ?? typing?.goalText) !== undefined;
}

function goalOf({ goal, goalText }: Form): string {
  return goal === "custom" ? goalText : goal;
}

export function sizeOf({ game }: Scene): Size {
  return game?.puzzle ?? USUAL_SIZE;
}

function sizeText({ width, height }: Size): string {
  return `${width}x${height}`;
}

function rulesNow(): Rules {
  return state.scene.game?.puzzle ?? { metric: "single" };
}

/** Learn goes on with the next puzzle. A practice belongs to the board that was dealt for it. */
function lessonNow(): Game["lesson"] {
  const method = state.scene.game?.lesson?.method;
  return method && { method };
}

export function complaintOf(error: taquin.TaquinError, form: Form): Activity["complaint"] {
  if (error.input === "options") return { field: "rules", message: describeError(error) };
  const field = error.input === "goal" && form.goal === "custom" ? "goal" : "board";
  return { field, message: describeError(error, field === "goal" ? form.goalText : form.board) };
}

/** Typing moves on with the player. Left behind, it would make the last game's Solve mean another board. */
function pushWithTyping(scene: Scene, news?: Activity): void {
  if (state.scene.typing) changeScene({ typing: undefined });
  push(scene, news);
}

export function begin(game: Game, typing?: Typing, news?: Activity): true {
  const announcement = `New board, ${game.puzzle.width} by ${game.puzzle.height}.`;
  pushWithTyping(
    { game: { lesson: lessonNow(), ...game }, picture: state.scene.picture, typing },
    { announcement, ...news },
  );
  return true;
}

export async function drawScramble(options: taquin.ScrambleOptions, asked: string, rules: Rules): Promise<Game> {
  for (let draws = 1; ; draws++) {
    const puzzle = await puzzleOf(await taquin.scramble(options), asked, rules);
    if (!isGoal(puzzle, puzzle.tiles) || draws === MAX_DRAWS) return newGame(puzzle, true);
  }
}

/** Deals the same tiles again, among the same walls. */
async function reshuffle(puzzle: Puzzle, goal: string): Promise<Game> {
  return drawScramble({ board: written(puzzle.tiles, puzzle), goal }, goal, puzzle);
}

export function scramble(): Promise<boolean> {
  return inTurn(async () => {
    const { game, typing } = state.scene;
    if (!game) return begin(await drawScramble({}, "standard", rulesNow()));
    const form = formOf(state.scene);
    // A goal that was typed alone is a wish for boards with that goal. It has its own size.
    if (typing?.goalText !== undefined && typing.board === undefined && form.goal === "custom") {
      return begin(await drawScramble({ goal: form.goalText }, "", game.puzzle));
    }
    const { puzzle, lesson } = game;
    const dealt = await (lesson?.practice
      ? dealPractice(puzzle, lesson.method, lesson.practice.stage)
      : reshuffle(puzzle, writtenGoal(puzzle)));
    return begin(dealt, typing?.board === undefined ? undefined : { ...typing, isLatest: false });
  });
}

export function resize(change: Partial<Size>): Promise<boolean> {
  return inTurn(async () => {
    const chosen = formOf(state.scene).goal;
    const goal = chosen === "custom" ? (state.scene.game?.puzzle.goalName ?? "standard") : chosen;
    const size = sizeText({ ...sizeOf(state.scene), ...change });
    const game = await drawScramble({ size, goal }, goal, rulesNow());
    const { typing } = state.scene;
    return begin(game, hasText(typing) ? typing : undefined);
  });
}

/** A flat list that is no square may have the size on show. */
export function judgeText(board: string, goal: string, rules: Rules): Promise<Verdict> {
  return judge(board, goal, rules).catch((error: unknown) => {
    if (!(error instanceof taquin.TaquinError)) throw error;
    return judge(board, goal, rules, sizeText(sizeOf(state.scene))).catch(() => {
      throw error;
    });
  });
}

function remedyOf(puzzle: Puzzle, cure: Cure): Remedy {
  const tiles = [...puzzle.tiles];
  if ("cells" in cure) swap(tiles, ...cure.cells);
  const goal = "goal" in cure ? cure.goal : writtenGoal(puzzle);
  return { label: cure.label, apply: () => void inTurn(() => use(written(tiles, puzzle), goal)) };
}

function offerRemedies(puzzle: Puzzle, { message, cures }: NonNullable<Verdict["obstacle"]>): false {
  const edit = (): void =>
    stepAside({ draft: draftOf(newGame(puzzle, false)), typing: undefined }, { complaint: undefined });
  const remedies = [...cures.map((cure) => remedyOf(puzzle, cure)), { label: "Correct it in the editor", apply: edit }];
  changeActivity({ complaint: { field: "board", message, remedies } });
  return false;
}

export function warnOf({ warning }: Verdict): Activity {
  return warning ? { complaint: { field: "board", message: describeError(warning), isWarning: true } } : {};
}

/** Makes a game of a written board, or says why it cannot be solved. */
async function use(board: string, goal: string): Promise<boolean> {
  const { typing } = state.scene;
  const verdict = await judgeText(board, goal, rulesNow());
  if (verdict.obstacle) return offerRemedies(verdict.puzzle, verdict.obstacle);
  const typedSince = state.scene.typing === typing ? undefined : state.scene.typing;
  return begin(newGame(verdict.puzzle, false), typedSince, warnOf(verdict));
}

function useForm(): Promise<boolean> {
  const form = formOf(state.scene);
  return use(form.board, goalOf(form));
}

export function submitForm(): Promise<boolean> {
  return inTurn(useForm);
}

/** Runs an action on the board that the player means: one that was just typed, or else the one on show. */
export async function withMeantBoard(action: () => unknown): Promise<void> {
  await queue;
  const { typing } = state.scene;
  const isTyped = typing?.isLatest && hasText(typing);
  if (!isTyped || (await inTurn(useForm, () => withMeantBoard(action)))) await action();
}

export function type(change: Omit<Typing, "isLatest">): void {
  const { typing } = state.scene;
  const goal = typing?.goal && formOf(state.scene).goal;
  changeScene({ typing: { ...typing, goal, ...change, isLatest: true } }, { message: undefined });
}

export function discardTyping(): void {
  changeScene({ typing: undefined }, { complaint: undefined });
}

/** The same board and moves under other rules, for which the old plans prove nothing. */
function changeRules({ isScramble, moves, undone, photo }: Game, puzzle: Puzzle, typing?: Typing): true {
  pushWithTyping({ ...state.scene, game: { puzzle, isScramble, moves, undone, photo, lesson: lessonNow() }, typing });
  return true;
}

export function chooseGoal(goal: Form["goal"]): void {
  if (goal === "custom") return type({ goal });
  if (state.scene.typing?.board !== undefined) {
    type({ goal });
    return void submitForm();
  }
  void inTurn(async () => {
    const { game } = state.scene;
    if (!game) return begin(await drawScramble({ goal }, goal, rulesNow()));
    if (game.isScramble && game.moves.length === 0) return begin(await reshuffle(game.puzzle, goal));
    const { puzzle, obstacle } = await judge(written(game.puzzle.tiles, game.puzzle), goal, game.puzzle);
    if (!obstacle) return changeRules(game, puzzle);
    if (game.isScramble) return begin(await reshuffle(game.puzzle, goal));
    // The menu goes on showing the game's goal, and the remedies bring the new one with them.
    changeScene({ typing: undefined });
    const message = `This board cannot be solved for the goal “${GOAL_LABELS[goal]}”, so its goal stays as it was.`;
    return offerRemedies(puzzle, { message, cures: obstacle.cures.filter((cure) => "cells" in cure) });
  });
}

export function chooseRules(rules: Rules): void {
  void inTurn(async () => {
    const { game, typing } = state.scene;
    return game !== undefined && changeRules(game, await withRules(game.puzzle, rules), typing);
  });
}
