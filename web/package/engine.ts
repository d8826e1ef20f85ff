// Loads the WebAssembly module, and speaks its JSON.

import instantiate, { Engine } from "../wasm/taquin.js";
import { type Refusal, TaquinError } from "./error.js";
import type { Board, InitOptions, Rules } from "./types.js";

interface NodeGlobals {
  process?: { getBuiltinModule?(name: "node:fs"): { readFileSync(path: URL): Uint8Array } };
}

const USUAL_MEMORY = 512 * 2 ** 20;

let loading: Promise<Engine> | undefined;

async function load({ wasm, memory = USUAL_MEMORY }: InitOptions): Promise<Engine> {
  let source = wasm ?? new URL("../wasm/taquin_bg.wasm", import.meta.url);
  if (source instanceof URL && source.protocol === "file:") {
    // Node cannot fetch a file, and an import of its modules would upset bundlers for the browser.
    source = (globalThis as NodeGlobals).process?.getBuiltinModule?.("node:fs").readFileSync(source) ?? source;
  }
  await instantiate({ module_or_path: source });
  return new Engine(memory);
}

/** The one engine, which the first call loads. */
export async function loadEngine(options?: InitOptions): Promise<Engine> {
  if (loading && options) throw new Error("init must come before any other call, to take settings");
  loading ??= load(options ?? {}).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

/** Runs a job on the engine with a request in JSON, and turns a refusal into an error. */
export async function ask<T>(
  { board, goal, ...rest }: Rules & { board?: Board; moves?: string; seed?: string },
  job: (engine: Engine, request: string) => T | Promise<T>,
): Promise<T> {
  const request = JSON.stringify({ ...rest, board: written(board), goal: written(goal) }, keepOddNumbers);
  try {
    return await job(await loadEngine(), request);
  } catch (error) {
    throw typeof error === "string" && error.startsWith('{"input"')
      ? new TaquinError(JSON.parse(error) as Refusal)
      : error;
  }
}

function written(board: Board | undefined): string | undefined {
  if (typeof board !== "object") return board;
  const plain = (item: number | ArrayLike<number>): unknown =>
    item && typeof item === "object" ? Array.from(item) : item;
  return JSON.stringify(Array.from<number | ArrayLike<number>>(board ?? []).map(plain));
}

/** JSON would turn these into null, and so into "no limit was given". As text they are refused. */
function keepOddNumbers(_key: string, value: unknown): unknown {
  return typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
}
