// Carries out the orders of background.ts.

import * as taquin from "./index.js";
import type { Job, Order, Reply } from "./messages.js";

const stoppers = new Map<number, AbortController>();

function reply(message: Reply): void {
  postMessage(message);
}

function run(id: number, job: Job): Promise<unknown> {
  if (job.method !== "solve") return (taquin[job.method] as (...args: unknown[]) => Promise<unknown>)(...job.args);
  const [board, options] = job.args;
  const stopper = new AbortController();
  stoppers.set(id, stopper);
  return taquin.solve(board, { ...options, signal: stopper.signal, onProgress: (progress) => reply({ id, progress }) });
}

onmessage = async ({ data: order }: MessageEvent<Order>) => {
  const { id } = order;
  if (order.method === "stop") return stoppers.get(id)?.abort();
  try {
    reply({ id, result: await run(id, order) });
  } catch (error) {
    if (error instanceof taquin.TaquinError) reply({ id, refusal: { ...error, message: error.message } });
    else reply({ id, crash: String(error) });
  } finally {
    stoppers.delete(id);
  }
};
