// Takes a search forward, and lets the rest of the program run between its turns.

import type { Search } from "../wasm/taquin.js";
import { Callbacks } from "./callbacks.js";
import { ask } from "./engine.js";
import { loadNetworks } from "./networks.js";
import type { Team } from "./team.js";
import type { Answer, Board, Progress, SolveOptions } from "./types.js";

const MILLISECONDS_BETWEEN_PAUSES = 15;
const MILLISECONDS_BETWEEN_REPORTS = 80;
const MILLISECONDS_TO_AWAIT_A_MESSAGE = 100;

/** What a solve has only in a worker. */
interface Means {
  team?: Team;
  resume?: boolean;
}

export async function solveWith(board: Board, options: SolveOptions, { team, resume }: Means = {}): Promise<Answer> {
  const { signal, onProgress, trace, heuristic, ...rest } = options;
  const isOwn = typeof heuristic === "function";
  const callbacks = new Callbacks(isOwn ? heuristic : undefined, trace);
  const request = { ...rest, board, heuristic: isOwn ? undefined : heuristic };
  return ask(request, async (engine, json) => {
    await loadNetworks(engine, json);
    // These are several searches, which the library runs to their end.
    if (rest.all || rest.stages) return JSON.parse(callbacks.settle(() => engine.solve(json, callbacks))) as Answer;
    const search = callbacks.settle(() => engine.start(json, callbacks, Boolean(resume)));
    await takeTurns(search, json, callbacks, { signal, onProgress }, team);
    return JSON.parse(callbacks.settle(() => search.finish())) as Answer;
  });
}

async function takeTurns(
  search: Search,
  request: string,
  callbacks: Callbacks,
  { signal, onProgress }: SolveOptions,
  team?: Team,
): Promise<void> {
  const started = performance.now();
  let [paused, reported] = [started, started];

  function report(news: Progress, isUrgent: boolean): void {
    if (!isUrgent && performance.now() - reported < MILLISECONDS_BETWEEN_REPORTS) return;
    reported = performance.now();
    callbacks.guard(() => onProgress?.(news));
  }

  let progress = { ...(JSON.parse(search.progress()) as Progress), workers: 1 };
  callbacks.onBuilding = (table, building) => {
    team?.buildBeside(request, table);
    report({ ...progress, seconds: (performance.now() - started) / 1000, building }, false);
  };
  while (!signal?.aborted && !callbacks.hasFailed) {
    const isShared = team?.hasHelpers && search.isWorthSharing();
    const { hasMore, workers } = isShared ? await team.round(search) : { hasMore: search.advance(), workers: 1 };
    if (!hasMore) return;
    if (onProgress) {
      const news = JSON.parse(search.progress()) as Progress;
      progress = { ...news, best: news.best ?? progress.best, workers };
      report(progress, "best" in news);
    }
    if (performance.now() - paused > MILLISECONDS_BETWEEN_PAUSES) {
      await pause();
      paused = performance.now();
    }
  }
}

/** Waits for the next task. Browsers slow timers down, so one only stands by, in case the message is lost. */
function pause(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    const timer = setTimeout(goOn, MILLISECONDS_TO_AWAIT_A_MESSAGE);
    function goOn(): void {
      clearTimeout(timer);
      port1.close();
      resolve();
    }
    port1.onmessage = goOn;
    port2.postMessage(null);
  });
}
