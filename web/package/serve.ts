// The inside of a worker: carries out the orders of remote.ts.

import { LoadError, NotInCore, TaquinError } from "./error.js";
import type { Briefing, Job, Order, Outcome, Reply } from "./messages.js";
import type { Progress } from "./types.js";

/** How a job hears that it should stop, and tells how far it has come. */
export interface Controls {
  signal: AbortSignal;
  onProgress: (progress: Progress) => void;
}

export function reply(message: Reply): void {
  postMessage(message);
}

export function serve(
  run: (job: Job, controls: Controls) => Promise<unknown>,
  onBriefing?: (briefing: Briefing) => void,
): void {
  const stoppers = new Map<number, AbortController>();

  onmessage = async ({ data: order }: MessageEvent<Order>) => {
    if ("briefing" in order) return onBriefing?.(order.briefing);
    const { id } = order;
    if ("stop" in order) return stoppers.get(id)?.abort();
    const stopper = new AbortController();
    stoppers.set(id, stopper);
    try {
      const onProgress = (progress: Progress): void => reply({ id, progress });
      reply({ id, result: await run(order, { signal: stopper.signal, onProgress }) });
    } catch (error) {
      reply({ id, ...outcomeOf(error) });
    } finally {
      stoppers.delete(id);
    }
  };
}

function outcomeOf(error: unknown): Outcome {
  if (error instanceof TaquinError) return { refusal: { ...error, message: error.message } };
  if (error instanceof LoadError) return { unloaded: error.message };
  return error instanceof NotInCore ? { notInCore: true } : { crash: String(error) };
}
