// The player's own moves.

import type { Direction } from "../../package/background.js";
import { BLANK, type Game } from "../state/scene.js";
import { type Activity, changeActivity, changeScene, type State, state } from "../state/store.js";
import { push, restoreDraft } from "../state/timeline.js";
import { describeStep } from "../ui/words.js";
import {
  continuesRun,
  directionOf,
  DIRECTIONS,
  type Move,
  neighbour,
  opposite,
  originOf,
  placeOf,
  pushFrom,
  replay,
  stepAt,
} from "./moves.js";
import { followed, stepsByRuns, withMoves, withoutSolution } from "./plans.js";

/** The moves that lead to the board on show: all of the player's, or those before a loss in the review. */
export function shownMoves(game: Game, { viewed }: Activity): Move[] {
  return viewed && game.review ? game.review.moves.slice(0, viewed.from) : game.moves;
}

/** The step that the board points out: a better one in the review, a hint, or the next of the solution. */
export function suggestion(game: Game, { activity, settings }: State): Move[] {
  if (activity.viewed) return stepAt(activity.viewed.better, 0, game.puzzle.metric === "multi", game.puzzle);
  if (activity.hint) return activity.hint;
  const solution = activity.search ? undefined : followed(game, game.solution);
  return solution ? stepAt(solution.line, game.moves.length, stepsByRuns(game, settings), game.puzzle) : [];
}

/** The cell of the blank that the arrow keys fill: the player's choice, else the suggested one, else the last used. */
export function chosenBlank(game: Game, now: State): number {
  const moves = shownMoves(game, now.activity);
  const [suggested, last] = [suggestion(game, now)[0], moves.at(-1)];
  if (now.activity.blank !== undefined) return now.activity.blank;
  if (suggested !== undefined) return neighbour(originOf(suggested), directionOf(suggested), game.puzzle)!;
  return last === undefined ? game.puzzle.tiles.indexOf(BLANK) : originOf(last);
}

export function setMoves(game: Game, moves: Move[], news: Activity): void {
  const { typing } = state.scene;
  changeScene({ game: withMoves(game, moves), typing: typing && { ...typing, isLatest: false } }, news);
}

/** Goes on from other moves as a game of its own, so that the one on show stays as it is. */
export function branch(game: Game, moves: Move[], news?: Activity): void {
  push({ ...state.scene, game: { ...withMoves(game, moves), undone: [] } }, news);
}

/** The game that an action is meant for. On a position of the review, that is a new one, which keeps the review. */
export function gameOnShow(): Game | undefined {
  const { game } = state.scene;
  if (game && state.activity.viewed) branch(withoutSolution(game), shownMoves(game, state.activity));
  return state.scene.game;
}

/** `choose` picks the moves to play on the board on show. */
function play(choose: (cells: number[], game: Game) => Move[]): void {
  const shown = state.scene.game;
  if (!shown) return;
  const cells = replay(shown.puzzle, shownMoves(shown, state.activity));
  const step = choose(cells, shown);
  if (step.length === 0) return;
  const game = gameOnShow()!;
  setMoves(game, game.moves.concat(step), { isPlaying: false, announcement: describeStep(cells, step) });
}

function fill(cells: number[], game: Game, direction: Direction): Move[] {
  const from = neighbour(chosenBlank(game, state), opposite(direction), game.puzzle);
  return pushFrom(cells, from, direction, game.puzzle);
}

export function slide(direction: Direction): void {
  play((cells, game) => fill(cells, game, direction));
}

export function swipe(cell: number, direction: Direction): void {
  play((cells, game) => {
    const pushed = pushFrom(cells, cell, direction, game.puzzle);
    return pushed.length > 0 ? pushed : fill(cells, game, direction);
  });
}

/** A tile between two blanks could go either way. If an arrow is on it, that is the way that the player means. */
export function tap(cell: number): void {
  play((cells, game) => {
    const suggested = suggestion(game, state).find((move) => originOf(move) === cell);
    const directions = suggested === undefined ? DIRECTIONS : [directionOf(suggested)];
    const pushes = directions.map((direction) => pushFrom(cells, cell, direction, game.puzzle));
    return pushes.filter((moves) => moves.length > 0).sort((a, b) => a.length - b.length)[0] ?? [];
  });
}

export function chooseNextBlank(): void {
  const { game } = state.scene;
  if (!game) return;
  const cells = replay(game.puzzle, shownMoves(game, state.activity));
  const next = cells.indexOf(BLANK, chosenBlank(game, state) + 1);
  const blank = next < 0 ? cells.indexOf(BLANK) : next;
  const [row, column] = placeOf(blank, game.puzzle);
  changeActivity({ blank, announcement: `Blank in row ${row + 1}, column ${column + 1}.` });
}

/** Takes back the last move, or the cancelling of the editor. It stops at the start of the game. */
export function undo(): void {
  if (restoreDraft()) return;
  const shown = state.scene.game;
  if (!shown || shownMoves(shown, state.activity).length === 0) return;
  const game = gameOnShow()!;
  let kept = game.moves.length - 1;
  while (game.puzzle.metric === "multi" && continuesRun(game.moves, kept, game.puzzle)) kept--;
  const moves = game.moves.slice(0, kept);
  const step = describeStep(replay(game.puzzle, moves), game.moves.slice(kept));
  setMoves(game, moves, { isPlaying: false, announcement: `Took back ${step}.` });
}

export function redo(): void {
  if (state.activity.viewed) return;
  play((_, { puzzle, undone }) => stepAt(undone, 0, puzzle.metric === "multi", puzzle));
}

export function restart(): void {
  const { game } = state.scene;
  if (game) branch({ ...withoutSolution(game), review: undefined }, [], { announcement: "Back at the start." });
}
