// The calls of index.ts, carried out in web workers so that the page never waits, with tables kept between visits.

import { CoachOf } from "./coach.js";
import type * as direct from "./index.js";
import type { Job } from "./messages.js";
import { Remote } from "./remote.js";
import { Store } from "./store.js";
import type * as types from "./types.js";

export { ANY, WALL } from "./cells.js";
export { LoadError, TaquinError } from "./error.js";
export type * from "./types.js";

/** Only some browsers tell the device's memory. */
const ASSUMED_GIGABYTES = 4;

/** The share of it that the workers take. Phones end a tab that takes much. */
const SHARE_OF_MEMORY = { phone: 1 / 8, computer: 1 / 4 };
const MIN_MEMORY = 256 * 2 ** 20;

let settings: types.BackgroundInitOptions | undefined;

const store = new Store(() => remote.brief());

const remote = new Remote("the solver", spawn, {
  briefing() {
    const { memory = defaultMemory(), workers = navigator.hardwareConcurrency } = settings ?? {};
    return { memory, workers, blobs: store.blobs, isCore: true };
  },
  onFile: (name, blob) => void store.save(name, blob),
});

function spawn(): Worker {
  void store.refresh();
  return new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
}

function defaultMemory(): number {
  const { deviceMemory = ASSUMED_GIGABYTES } = navigator as { deviceMemory?: number };
  const isPhone = globalThis.matchMedia?.("(pointer: coarse)").matches;
  return Math.max(MIN_MEMORY, deviceMemory * 2 ** 30 * SHARE_OF_MEMORY[isPhone ? "phone" : "computer"]);
}

/** Starts the solver now, with these settings. Without it, the first call starts the solver with the defaults. */
export async function init(options?: types.BackgroundInitOptions): Promise<void> {
  if (options && remote.isRunning) throw new Error("init must come before any other call, to take settings");
  settings = options ?? settings;
  try {
    await remote.call({ method: "init", args: [] });
  } catch (error) {
    settings = undefined;
    remote.restart();
    throw error;
  }
}

/** The bytes of tables and of unfinished proofs that this site keeps in the browser. */
export function stored(): Promise<types.Stored> {
  return store.size();
}

/** Deletes them. That costs only time. */
export function clearStored(): Promise<void> {
  return store.clear();
}

/** Finds the best solution and the best lower bound that the limits allow. */
export async function solve(
  board: types.Board,
  { signal, onProgress, ...options }: types.BackgroundSolveOptions = {},
): Promise<types.Answer> {
  let last: types.Progress | undefined;
  let beforeRestart: Partial<types.Progress> | undefined;

  /** With no time, a new worker only replays the best solution so far, or makes a first one. */
  function lastJob(): Job {
    beforeRestart ??= last ?? {};
    const knownSolution = last?.best?.moves ?? options.knownSolution;
    return { method: "solve", args: [board, { ...options, knownSolution, optimal: false, timeLimit: 0 }] };
  }

  function hear(progress: types.Progress): void {
    last = progress;
    onProgress?.(progress);
  }

  if (options.resume) await store.refresh();
  const job = { method: "solve", args: [board, options] };
  const answer = await remote.call<types.Answer>(job, { signal, onProgress: hear, lastJob });
  if (!beforeRestart || answer.status === "optimal") return answer;
  const { lower_bound = 0, generated = 0, seconds = 0 } = beforeRestart;
  return {
    ...answer,
    stopped_by: "interrupt",
    lower_bound: Math.max(answer.lower_bound, lower_bound),
    generated: Math.max(answer.generated, generated),
    seconds: answer.seconds + seconds,
  };
}

/** Finds the best moves to play next. */
export const hint = remote.function<typeof direct.hint>("hint");

/** Compares moves that were played with the best solution, and says where they lost. They need not reach the goal. */
export const analyze = remote.function<typeof direct.analyze>("analyze");

/** Hints and reviews for one game, under these rules. What one call has found out, the next need not search for. */
export class Coach extends CoachOf {
  constructor(options: types.ReviewOptions = {}) {
    super({ solve, hint, analyze }, options);
  }
}

/** Lists a method's stages, and says how many of them the board has done. It does not search. */
export const stages = remote.function<typeof direct.stages>("stages");

/** Makes a solution shorter, until the limits or until nothing more helps. */
export const shorten = remote.function<typeof direct.shorten>("shorten");

/** Draws a board evenly from all that are solvable, or makes one at an exact distance. The default size is 4x4. */
export const scramble = remote.function<typeof direct.scramble>("scramble");

/** Says whether the moves solve the board, and if not, why. */
export const verify = remote.function<typeof direct.verify>("verify");

/** Reads a board, and checks that it can reach its goal. */
export const read = remote.function<typeof direct.read>("read");

/** The board after the moves, or with `undo`, the board before them, in the written form. */
export const apply = remote.function<typeof direct.apply>("apply");

/** Spells written moves out, for a game to animate. */
export const steps = remote.function<typeof direct.steps>("steps");

/** Writes an answer's moves in the notation that the options name. */
export const write = remote.function<typeof direct.write>("write");

/** An SVG picture of a board, animated if there are moves. */
export const render = remote.function<typeof direct.render>("render");

/** Runs each method, such as `"bfs"` or `"astar:hamming"`, on each board. All boards must be solvable. */
export const compare = remote.function<typeof direct.compare>("compare");

/** Makes one call on each of many boards. One that has no answer gets a `Failure` in its place. */
export const batch = remote.function<typeof direct.batch>("batch");

/** One SVG picture of many boards, each animated if it has moves. */
export const renderSheet = remote.function<typeof direct.renderSheet>("renderSheet");

/** A built-in heuristic's value for a board. */
export const estimate = remote.function<typeof direct.estimate>("estimate");
