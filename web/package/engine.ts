// The solver's WebAssembly module.

import instantiate, { Engine } from "../wasm/taquin.js";
import { NotInCore, revive } from "./error.js";
import type { Files } from "./files.js";
import { load, once } from "./load.js";
import { loadNetworks } from "./networks.js";
import { type Request, toJson } from "./request.js";
import type { InitOptions } from "./types.js";

const DEFAULT_MEMORY = "512M";

interface Settings extends InitOptions {
  /** The most workers that may share the memory. */
  workers?: number;
  files?: Files;
}

/** The core sets this when a call reaches a function that was cut from it. The whole module has none. */
let cutFlag: WebAssembly.Global | undefined;

/** The one engine, which the first call loads. */
export const loadEngine = once(async ({ wasm, memory = DEFAULT_MEMORY, workers, files }: Settings = {}) => {
  const exports = await load("the solver", instantiate, wasm ?? new URL("../wasm/taquin_bg.wasm", import.meta.url));
  cutFlag = (exports as { was_cut?: WebAssembly.Global }).was_cut;
  try {
    return new Engine(toJson({ memory, threads: workers }), files);
  } catch (error) {
    throw explain(error);
  }
});

function explain(thrown: unknown): unknown {
  return cutFlag?.value ? new NotInCore() : revive(thrown);
}

/** Runs a job on the engine with a request in JSON, and turns a refusal into an error. */
export async function ask<T>(request: Request, job: (engine: Engine, request: string) => T | Promise<T>): Promise<T> {
  const [json, engine] = [toJson(request), await loadEngine()];
  request.signal?.throwIfAborted();
  try {
    return await job(engine, json);
  } catch (error) {
    throw explain(error);
  }
}

/** Makes one of the engine's calls by name. */
export function call<T>(name: string, request: Request): Promise<T> {
  return ask(request, (engine, json) => JSON.parse(engine.call(name, json)) as T);
}

/** The same for a call that searches, and so may need a network. */
export async function search<T>(name: string, request: Request): Promise<T> {
  await ask(request, loadNetworks);
  return call(name, request);
}
