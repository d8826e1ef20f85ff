// The solver on the calling thread. background.ts offers the same calls from a worker.

import { ask, loadEngine } from "./engine.js";
import { takeTurns } from "./turns.js";
import type * as types from "./types.js";

export { TaquinError } from "./error.js";
export type * from "./types.js";

/** Loads the solver now, with these settings. Without it, the first call loads the solver with the defaults. */
export async function init(options?: types.InitOptions): Promise<void> {
  await loadEngine(options);
}

/** Finds the best solution and the best lower bound that the limits allow. */
export function solve(board: types.Board, options: types.SolveOptions = {}): Promise<types.Answer> {
  const { signal, onProgress, ...rest } = options;
  return ask({ ...rest, board }, (engine, request) => takeTurns(engine, request, { signal, onProgress }));
}

/** Finds the best moves to play next. */
export function hint(board: types.Board, options: types.HintOptions = {}): Promise<types.Hint> {
  return ask({ ...options, board }, (engine, request) => JSON.parse(engine.hint(request)) as types.Hint);
}

/** Draws a board evenly from all that are solvable, or makes one at an exact distance. The default size is 4x4. */
export function scramble(options: types.ScrambleOptions = {}): Promise<types.Puzzle> {
  const seed = String(options.seed ?? crypto.getRandomValues(new BigUint64Array(1))[0]);
  return ask({ ...options, seed }, (engine, request) => JSON.parse(engine.scramble(request)) as types.Puzzle);
}

/** Says whether the moves solve the board, and if not, why. */
export function verify(
  board: types.Board,
  moves: string,
  options: types.MoveOptions = {},
): Promise<types.Verification> {
  return ask(
    { ...options, board, moves },
    (engine, request) => JSON.parse(engine.verify(request)) as types.Verification,
  );
}

/** Reads a board, and checks that it can reach its goal. */
export function read(board: types.Board, options: types.Rules = {}): Promise<types.Puzzle> {
  return ask({ ...options, board }, (engine, request) => JSON.parse(engine.read(request)) as types.Puzzle);
}

/** Spells written moves out, for a game to animate. */
export async function steps(board: types.Board, moves: string, options: types.MoveOptions = {}): Promise<types.Step[]> {
  const numbers = await ask({ ...options, board, moves }, (engine, request) => engine.steps(request));
  return Array.from({ length: numbers.length / 4 }, (_, index) => {
    const [tile = 0, row = 0, column = 0, letter = 0] = numbers.subarray(4 * index, 4 * index + 4);
    return { tile, row, column, direction: String.fromCharCode(letter) as types.Direction };
  });
}
