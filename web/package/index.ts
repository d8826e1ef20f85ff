// The solver on the calling thread. background.ts offers the same calls from a worker.

import { Callbacks } from "./callbacks.js";
import { cellsOf } from "./cells.js";
import { CoachOf } from "./coach.js";
import { ask, call, loadEngine, search } from "./engine.js";
import { randomSeed } from "./request.js";
import { solveWith } from "./turns.js";
import type * as types from "./types.js";

export { ANY, WALL } from "./cells.js";
export { LoadError, TaquinError } from "./error.js";
export type * from "./types.js";

/** Loads the solver now, with these settings. Without it, the first call loads the solver with the defaults. */
export async function init(options?: types.InitOptions): Promise<void> {
  await loadEngine(options);
}

/** Finds the best solution and the best lower bound that the limits allow. */
export function solve(board: types.Board, options: types.SolveOptions = {}): Promise<types.Answer> {
  return solveWith(board, options);
}

/** Finds the best moves to play next. */
export function hint(
  board: types.Board,
  options: types.HintOptions & Required<types.Staged>,
): Promise<types.StagedHint>;
export function hint(board: types.Board, options?: types.HintOptions): Promise<types.Hint>;
export function hint(board: types.Board, options: types.HintOptions = {}): Promise<types.Hint> {
  return search("hint", { ...options, board });
}

/** Compares moves that were played with the best solution, and says where they lost. They need not reach the goal. */
export function analyze(
  board: types.Board,
  moves: types.Moves,
  options: types.ReviewOptions & Required<types.Staged>,
): Promise<types.StagedAnalysis>;
export function analyze(board: types.Board, moves: types.Moves, options?: types.ReviewOptions): Promise<types.Analysis>;
export function analyze(board: types.Board, moves: types.Moves, options: types.ReviewOptions = {}): Promise<unknown> {
  return search("analyze", { ...options, board, moves });
}

/** Hints and reviews for one game, under these rules. What one call has found out, the next need not search for. */
export class Coach extends CoachOf {
  constructor(options: types.ReviewOptions = {}) {
    super({ solve, hint, analyze }, options);
  }
}

/** Lists a method's stages, and says how many of them the board has done. It does not search. */
export function stages(board: types.Board, options: types.Rules & Required<types.Staged>): Promise<types.StageList> {
  return call("stages", { ...options, board });
}

/** Makes a solution shorter, until the limits or until nothing more helps. */
export function shorten(
  board: types.Board,
  moves: types.Moves,
  options: types.ReviewOptions = {},
): Promise<types.Answer> {
  return search("shorten", { ...options, board, moves });
}

/** Draws a board evenly from all that are solvable, or makes one at an exact distance. The default size is 4x4. */
export function scramble(
  options: types.ScrambleOptions & ({ count: number } | { each: number }),
): Promise<types.Puzzle[]>;
export function scramble(options?: types.ScrambleOptions): Promise<types.Puzzle>;
export async function scramble(
  options: types.ScrambleOptions & { count?: number; each?: number } = {},
): Promise<types.Puzzle | types.Puzzle[] | undefined> {
  const request = { ...options, seed: options.seed ?? randomSeed() };
  const draw = options.distance == null ? call : search;
  const puzzles = (await draw<types.Puzzle[]>("scramble", request)).map(withCells);
  return (options.count ?? options.each) == null ? puzzles[0] : puzzles;
}

/** Says whether the moves solve the board, and if not, why. */
export function verify(
  board: types.Board,
  moves: types.Moves,
  options: types.MoveOptions = {},
): Promise<types.Verification> {
  return call("verify", { ...options, board, moves: moves ?? "" });
}

/** Reads a board, and checks that it can reach its goal. */
export async function read(board: types.Board, options: types.Rules = {}): Promise<types.Puzzle> {
  return withCells(await call("read", { ...options, board }));
}

/** The board after the moves, or with `undo`, the board before them, in the written form. */
export async function apply(board: types.Board, moves: types.Moves, options: types.ApplyOptions = {}): Promise<string> {
  return (await call<{ board: string }>("apply", { ...options, board, moves })).board;
}

/** Spells written moves out, for a game to animate. */
export async function steps(
  board: types.Board,
  moves: types.Moves,
  options: types.MoveOptions = {},
): Promise<types.Step[]> {
  const numbers = await ask({ ...options, board, moves }, (engine, request) => engine.steps(request));
  return Array.from({ length: numbers.length / 4 }, (_, index) => {
    const [tile = 0, row = 0, column = 0, letter = 0] = numbers.subarray(4 * index, 4 * index + 4);
    return { tile, row, column, direction: String.fromCharCode(letter) as types.Direction };
  });
}

/** Writes an answer's moves in the notation that the options name. */
export function write(board: types.Board, moves: types.Moves, options: types.MoveOptions = {}): Promise<string> {
  return call("write", { ...options, board, moves });
}

/** An SVG picture of a board, animated if there are moves. */
export async function render(
  board: types.Board,
  moves?: types.Moves,
  options: types.MoveOptions & types.Staged = {},
): Promise<string> {
  return (await call<{ svg: string }>("render", { ...options, board, moves })).svg;
}

/** A built-in heuristic's value for a board. */
export function estimate(
  board: types.Board,
  options: types.Rules & { heuristic?: types.HeuristicName } = {},
): Promise<number> {
  return call("estimate", { ...options, board });
}

/** Runs each method, such as `"bfs"` or `"astar:hamming"`, on each board. All boards must be solvable. */
export function compare(
  boards: types.Boards,
  methods: readonly string[],
  options: types.Rules & types.Limits & Pick<types.Method, "order"> = {},
): Promise<types.Comparison> {
  return search("compare", { ...options, boards, methods });
}

/** Makes one call on each of many boards. One that has no answer gets a `Failure` in its place. */
export function batch<Name extends keyof types.BatchAnswers>(
  name: Name,
  boards: types.Boards,
  options: types.BatchOptions = {},
): Promise<(types.BatchAnswers[Name] | types.Failure)[]> {
  return search(name, { ...options, boards });
}

/** One SVG picture of many boards, each animated if it has moves. */
export async function renderSheet(boards: types.Boards, options: types.SheetOptions = {}): Promise<string> {
  return (await call<{ svg: string }>("render", { ...options, boards })).svg;
}

/** Looks for a smallest board on which a heuristic overestimates, and for one on which it is inconsistent. */
export function checkHeuristic(
  heuristic: types.OwnHeuristic,
  options: types.CheckOptions = {},
): Promise<types.HeuristicCheck> {
  const callbacks = new Callbacks(heuristic);
  return ask(options, (engine, request) => {
    const found = callbacks.settle(() => engine.checkHeuristic(request, callbacks));
    return JSON.parse(found) as types.HeuristicCheck;
  });
}

function withCells(puzzle: types.Puzzle): types.Puzzle {
  return { ...puzzle, tiles: cellsOf(puzzle.board), goal_tiles: cellsOf(puzzle.goal) };
}
