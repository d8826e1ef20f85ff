// Shares a long proof with other workers, in the work units of a cluster. They share no memory, so any host will do.
//
// The work goes in rounds. Each deals all that is left of the iteration, and every worker hands back what a slice of
// time left undone. So a helper that is late, or has failed, holds nothing up: the next round deals its work again.

import type { Search } from "../wasm/taquin.js";
import type { Files } from "./files.js";
import type { Blobs, Job } from "./messages.js";
import { Remote } from "./remote.js";

/** How long the leader waits for the others after its own slice. Whoever needs longer is loading tables. */
const MILLISECONDS_TO_WAIT = 250;

/** A worker's memory never shrinks, so helpers that have had no work for this long are ended. */
const MILLISECONDS_TO_LINGER = 30_000;

class Helper {
  readonly #remote: Remote;
  readonly #files: Files;
  #knownBlobs?: Blobs;
  #dismissal?: number;
  #openJobs = 0;
  /** After a failure it rests until it is dismissed, and may then try again. */
  hasFailed = false;

  constructor(memory: number, files: Files) {
    const spawn = (): Worker => new Worker(new URL("./helper.js", import.meta.url), { type: "module" });
    this.#remote = new Remote("a helper", spawn, {
      briefing: () => ({ memory, blobs: files.blobs, isCore: false }),
      onFile: (name, blob) => blob && files.add(name, blob),
    });
    this.#files = files;
  }

  get isIdle(): boolean {
    return this.#openJobs === 0 && !this.hasFailed;
  }

  get isRunning(): boolean {
    return this.#remote.isRunning && !this.hasFailed;
  }

  /** The job's result, or nothing after a failure. */
  async call(job: Job): Promise<string | undefined> {
    clearTimeout(this.#dismissal);
    if (this.#knownBlobs !== this.#files.blobs) this.#remote.brief();
    this.#knownBlobs = this.#files.blobs;
    this.#openJobs++;
    const result = await this.#remote.call<string>(job).catch(() => undefined);
    this.hasFailed = !result;
    if (--this.#openJobs > 0) return result;
    this.#dismissal = setTimeout(() => {
      this.#remote.restart();
      this.hasFailed = false;
    }, MILLISECONDS_TO_LINGER);
    return result;
  }
}

export class Team {
  readonly #helpers: Helper[];
  /** The tables that the leader has begun to build, in order. */
  readonly #begun: string[] = [];

  /** `memory` is for each helper. None starts before it has work. */
  constructor(helpers: number, memory: number, files: Files) {
    this.#helpers = Array.from({ length: helpers }, () => new Helper(memory, files));
  }

  get hasHelpers(): boolean {
    return this.#helpers.some(({ hasFailed }) => !hasFailed);
  }

  /** While the leader builds a table, one helper builds another, so that later proofs have more to choose from. */
  buildBeside(request: string, table: string): void {
    if (this.#begun.includes(table)) return;
    this.#begun.push(table);
    void this.#helpers.find(({ isRunning }) => isRunning)?.call({ method: "build", args: [request, this.#begun] });
  }

  /** Takes the search one round forward. Says whether there is more to do, and how many workers did this much. */
  async round(search: Search): Promise<{ hasMore: boolean; workers: number }> {
    const idle = this.#helpers.filter(({ isIdle }) => isIdle);
    const results: string[] = [];
    const searches = search.deal(idle.length).map(async (unit, index) => {
      const result = await idle[index]?.call({ method: "search", args: [unit] });
      if (result) results.push(result);
    });
    const hasMore = search.advance();
    if (hasMore) await within(MILLISECONDS_TO_WAIT, Promise.all(searches));
    for (const result of results) search.merge(result);
    return { hasMore, workers: 1 + results.length };
  }
}

function within(milliseconds: number, work: Promise<unknown>): Promise<unknown> {
  return Promise.race([work, new Promise((resolve) => setTimeout(resolve, milliseconds))]);
}
