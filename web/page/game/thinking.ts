// Jobs of the solver that belong to the position on show. Any move ends them, and so does Stop.

import { reportFailedSearch } from "../learn/stages.js";
import { type Activity, changeActivity, state, watch } from "../state/store.js";

let stopper: AbortController | undefined;

watch((now) => now.activity.thinking ?? stopper?.abort());

export function stopThinking(): void {
  if (state.activity.thinking) changeActivity({ thinking: undefined });
}

/** Gives the job's result, unless it is under way already, is stopped or fails. */
export async function think<T>(
  kind: NonNullable<Activity["thinking"]>,
  job: (signal: AbortSignal) => Promise<T>,
  retry: () => unknown,
): Promise<T | undefined> {
  if (state.activity.thinking === kind) return;
  stopper?.abort();
  const { signal } = (stopper = new AbortController());
  changeActivity({ thinking: kind, message: undefined, isPlaying: false });
  try {
    const result = await job(signal);
    return signal.aborted ? undefined : result;
  } catch (error) {
    if (!signal.aborted) reportFailedSearch(error, retry);
  } finally {
    if (!signal.aborted) stopThinking();
  }
}
