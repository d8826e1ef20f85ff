// Takes a search forward, and lets the rest of the program run between its turns.

import type { Engine } from "../wasm/taquin.js";
import type { Answer, Progress, SolveOptions } from "./types.js";

const MILLISECONDS_BETWEEN_PAUSES = 15;
const MILLISECONDS_BETWEEN_REPORTS = 80;

export async function takeTurns(
  engine: Engine,
  request: string,
  { signal, onProgress }: SolveOptions,
): Promise<Answer> {
  const started = performance.now();
  let [paused, reported] = [started, started];
  let progress: Progress;
  let failure: { error: unknown } | undefined;

  function report(news: Progress, isUrgent: boolean): void {
    if (failure || (!isUrgent && performance.now() - reported < MILLISECONDS_BETWEEN_REPORTS)) return;
    reported = performance.now();
    try {
      onProgress?.(news);
    } catch (error) {
      // Thrown through the module, it would leave the module's locks taken.
      failure = { error };
    }
  }

  const search = engine.start(request, {
    building(share) {
      if (onProgress) report({ ...progress, seconds: (performance.now() - started) / 1000, building: share }, false);
    },
  });
  progress = JSON.parse(search.progress()) as Progress;
  while (!signal?.aborted && !failure && search.advance()) {
    if (onProgress) {
      const news = JSON.parse(search.progress()) as Progress;
      progress = { ...progress, ...news };
      report(progress, "best" in news);
    }
    if (performance.now() - paused > MILLISECONDS_BETWEEN_PAUSES) {
      await pause();
      paused = performance.now();
    }
  }
  const answer = JSON.parse(search.finish()) as Answer;
  if (failure) throw failure.error;
  return answer;
}

/** Waits for the next task. A timer would do, but browsers slow timers down. */
function pause(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}
