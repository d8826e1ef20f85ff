// Draws the game: its board, its score and its four buttons.

import { skinOf } from "../pictures/skins.js";
import { scramble, withMeantBoard } from "../setup/puzzles.js";
import { BLANK, type Game, type Puzzle, WALL } from "../state/scene.js";
import { type State, state } from "../state/store.js";
import { reopen } from "../state/timeline.js";
import { type Face, homesOf, type Piece } from "../ui/board-view.js";
import { onClick, setAvailable, setIcon, setShown, setText } from "../ui/dom.js";
import type { Controls } from "../ui/input.js";
import { describeRealSwap, figure, moveCount } from "../ui/words.js";
import { stepBack, stepForward } from "./follow.js";
import { hint } from "./hint.js";
import { costOf, directionOf, isGoal, type Move, originOf, startsAfter } from "./moves.js";
import { isSolved } from "./plans.js";
import {
  chooseNextBlank,
  chosenBlank,
  redo,
  restart,
  shownMoves,
  slide,
  suggestion,
  swipe,
  tap,
  undo,
} from "./play.js";
import { solve, stopSearch } from "./search.js";

function hasSeveralBlanks({ puzzle: { tiles } }: Game): boolean {
  return tiles.indexOf(BLANK) !== tiles.lastIndexOf(BLANK);
}

export function faceOfGame(game: Game, now: State): Face {
  const { puzzle, photo } = game;
  const starts = startsAfter(puzzle, shownMoves(game, now.activity));
  const cells = starts.map((start) => puzzle.tiles[start]!);
  const [homes, skin] = [homesOf(puzzle.tiles, puzzle.goal), skinOf(photo ?? now.scene.picture)];
  const isWhole = isGoal(puzzle, cells) && skin !== undefined && !photo;

  const pieces = starts.map((start, cell): Piece => {
    const [content, home] = [cells[cell]!, homes[start]];
    // A photo shows the start, and a picture shows the goal.
    const cut = isWhole ? cell : !skin || content === BLANK ? undefined : photo ? (photo.cuts?.[start] ?? start) : home;
    return { key: start, content, home, cut: content === WALL && !photo && !isWhole ? undefined : cut, marks: [] };
  });
  if (hasSeveralBlanks(game)) pieces[chosenBlank(game, now)]!.marks.push("chosen");
  const step = now.activity.isPlaying ? [] : suggestion(game, now);
  for (const move of step) pieces[originOf(move)]!.marks.push("pushed");
  if (step.length > 0) pieces[originOf(step.at(-1)!)]!.arrow = directionOf(step[0]!);
  return { ...puzzle, pieces, identity: puzzle, skin, isSolved: isGoal(puzzle, cells), isWhole };
}

function isBusy({ activity }: State): boolean {
  return activity.search !== undefined || activity.thinking === "hint";
}

function describeScore(puzzle: Puzzle, moves: Move[]): string {
  const cost = costOf(puzzle, moves);
  return puzzle.costs ? `${moveCount(moves.length)}, cost ${figure(cost)}` : moveCount(cost);
}

function messageOf({ id, scene: { game, typing }, activity }: State): string {
  if (activity.thinking === "hint") return "Thinking…";
  // A search in stages tells nothing of its progress.
  if (activity.search && game?.lesson) return "Solving in stages…";
  if (activity.message !== undefined) return activity.message;
  if (id === undefined) return activity.notice ? "No board yet." : "Loading…";
  if (!game) return typing ? "No board yet. Correct it in the form, or scramble." : "No board yet.";
  if (typing?.isLatest && typing.board !== undefined) return "Solve will use the board that you typed.";
  if (activity.viewed)
    return activity.viewed.better.length > 0 ? "The arrow shows the best move." : "Play on from here.";
  const { puzzle, moves, photo } = game;
  if (isSolved(game)) return moves.length > 0 ? `Solved in ${describeScore(puzzle, moves)}!` : "This board is solved.";
  return moves.length > 0 ? "" : (describeRealSwap(puzzle.tiles, photo) ?? "Tap or swipe a tile to slide it.");
}

export function drawGame(now: State): void {
  const { scene, activity } = now;
  const { game, typing } = scene;
  const moves = game ? shownMoves(game, activity) : [];
  setText("message", messageOf(now));
  setText("move-count", game ? describeScore(game.puzzle, moves) : "");
  setText("solve-label", isBusy(now) ? "Stop" : "Solve");
  setIcon("solve-icon", isBusy(now) ? "stop" : "solve");
  setAvailable("undo", moves.length > 0 || activity.discarded);
  setAvailable("redo", game?.undone.length && !activity.viewed);
  setAvailable("hint", typing?.isLatest || activity.viewed || (game && !isSolved(game)));
  setAvailable("solve", game ?? typing);
  setShown("restart", game?.moves.length && !activity.lastGame);
  setShown("last-game", activity.lastGame);
  setShown("blank-key", game && hasSeveralBlanks(game));
}

const askForHint = (): Promise<void> => withMeantBoard(hint);
const solveOrStop = (): Promise<void> => (isBusy(state) ? stopSearch() : withMeantBoard(solve));

export const gameControls: Controls = {
  size: () => state.scene.game?.puzzle,
  tap,
  swipe,
  arrow: slide,
  commands: { u: undo, r: redo, b: chooseNextBlank, h: askForHint, s: solveOrStop, n: stepForward, p: stepBack },
};

onClick({
  scramble,
  undo,
  redo,
  restart,
  hint: askForHint,
  solve: solveOrStop,
  "last-game": () => reopen(state.activity.lastGame ?? ""),
});
