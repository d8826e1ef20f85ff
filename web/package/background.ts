// The calls of index.ts, carried out in a web worker so that the page never waits.

import { TaquinError } from "./error.js";
import type * as direct from "./index.js";
import type { Job, Order, Reply } from "./messages.js";
import type { Answer, Progress } from "./types.js";

export { TaquinError };
export type * from "./types.js";

/** A worker that builds a table hears nothing. If it has not stopped after this long, it is replaced. */
const MILLISECONDS_TO_STOP = 400;

interface Call {
  job: Job;
  resolve(result: unknown): void;
  reject(error: unknown): void;
  onProgress?(progress: Progress): void;
}

const calls = new Map<number, Call>();
let lastId = 0;
let worker: Worker | undefined;

function send(order: Order): void {
  if (!worker) {
    worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Reply>) => receive(data);
    worker.onerror = () => {
      for (const call of calls.values()) call.reject(new Error("the solver could not be loaded"));
      calls.clear();
      replaceWorker();
    };
  }
  worker.postMessage(order);
}

function receive(reply: Reply): void {
  const call = calls.get(reply.id);
  if (!call) return;
  if ("progress" in reply) return call.onProgress?.(reply.progress);
  calls.delete(reply.id);
  if ("result" in reply) return call.resolve(reply.result);
  if ("refusal" in reply) return call.reject(new TaquinError(reply.refusal));
  call.reject(new Error(`the solver failed: ${reply.crash}`));
  replaceWorker();
}

/** Ends the worker, with its tables, and gives the open calls to a new one. */
function replaceWorker(): void {
  worker?.terminate();
  worker = undefined;
  for (const [id, { job }] of calls) send({ id, ...job });
}

function start<T>(id: number, job: Job, onProgress?: Call["onProgress"]): Promise<T> {
  return new Promise<T>((resolve, reject) => {
    send({ id, ...job });
    calls.set(id, { job, resolve, reject, onProgress });
  });
}

/** Finds the best solution and the best lower bound that the limits allow. */
export const solve: typeof direct.solve = async (board, { signal, onProgress, ...options } = {}) => {
  const id = ++lastId;
  let last: Progress | undefined;
  let wasReplaced = false;

  function stop(): void {
    send({ id, method: "stop" });
    setTimeout(() => {
      const call = calls.get(id);
      if (!call) return;
      // With no time, the new worker only replays the best solution so far, or makes a first one.
      const knownSolution = last?.best?.moves ?? options.knownSolution;
      call.job = { method: "solve", args: [board, { ...options, knownSolution, optimal: false, timeLimit: 0 }] };
      wasReplaced = true;
      replaceWorker();
    }, MILLISECONDS_TO_STOP);
  }

  const pending = start<Answer>(id, { method: "solve", args: [board, options] }, (progress) => {
    last = progress;
    onProgress?.(progress);
  });
  if (signal?.aborted) stop();
  signal?.addEventListener("abort", stop);
  const answer = await pending.finally(() => signal?.removeEventListener("abort", stop));
  if (!wasReplaced || answer.status === "optimal") return answer;
  return {
    ...answer,
    stopped_by: "interrupt",
    lower_bound: Math.max(answer.lower_bound, last?.lower_bound ?? 0),
    generated: answer.generated + (last?.generated ?? 0),
    seconds: answer.seconds + (last?.seconds ?? 0),
  };
};

/** Finds the best moves to play next. */
export const hint: typeof direct.hint = (...args) => start(++lastId, { method: "hint", args });

/** Draws a board evenly from all that are solvable, or makes one at an exact distance. The default size is 4x4. */
export const scramble: typeof direct.scramble = (...args) => start(++lastId, { method: "scramble", args });

/** Says whether the moves solve the board, and if not, why. */
export const verify: typeof direct.verify = (...args) => start(++lastId, { method: "verify", args });

/** Reads a board, and checks that it can reach its goal. */
export const read: typeof direct.read = (...args) => start(++lastId, { method: "read", args });

/** Spells written moves out, for a game to animate. */
export const steps: typeof direct.steps = (...args) => start(++lastId, { method: "steps", args });
