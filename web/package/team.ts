// Shares a long proof with other workers, in the work units of a cluster. They share no memory, so any host will do.
//
// The work goes in rounds. Each deals all that is left of the iteration, and every worker hands back what a slice of
// time left undone. So a helper that is late, or has failed, holds nothing up: the next round deals its work again.

import type { Search } from "../wasm/taquin.js";
import type { Files } from "./files.js";
import type { Blobs } from "./messages.js";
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
  state: "idle" | "busy" | "failed" = "idle";

  constructor(memory: number, files: Files) {
    const spawn = (): Worker => new Worker(new URL("./helper.js", import.meta.url), { type: "module" });
    this.#remote = new Remote("a helper", spawn, { briefing: () => ({ memory, blobs: files.blobs, isCore: false }) });
    this.#files = files;
  }

  /** The unit's result, or nothing after a failure. The helper then rests until it is dismissed, and may try again. */
  async search(unit: string): Promise<string | undefined> {
    clearTimeout(this.#dismissal);
    if (this.#knownBlobs !== this.#files.blobs) this.#remote.brief();
    this.#knownBlobs = this.#files.blobs;
    this.state = "busy";
    const result = await this.#remote.call<string>({ method: "search", args: [unit] }).catch(() => undefined);
    this.state = result ? "idle" : "failed";
    this.#dismissal = setTimeout(() => {
      this.#remote.restart();
      this.state = "idle";
    }, MILLISECONDS_TO_LINGER);
    return result;
  }
}

export class Team {
  readonly #helpers: Helper[];

  /** `memory` is for each helper. None starts before it has work. */
  constructor(helpers: number, memory: number, files: Files) {
    this.#helpers = Array.from({ length: helpers }, () => new Helper(memory, files));
  }

  get hasHelpers(): boolean {
    return this.#helpers.some(({ state }) => state !== "failed");
  }

  /** Takes the search one round forward. Says whether there is more to do, and how many workers did this much. */
  async round(search: Search): Promise<{ hasMore: boolean; workers: number }> {
    const idle = this.#helpers.filter(({ state }) => state === "idle");
    const results: string[] = [];
    const searches = search.deal(idle.length).map(async (unit, index) => {
      const result = await idle[index]?.search(unit);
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
