// Loads the package's modules and networks, in a browser or in Node.

import { LoadError } from "./error.js";
import type { WasmSource } from "./types.js";

interface NodeGlobals {
  process?: { getBuiltinModule?(name: "node:fs"): { readFileSync(path: URL): Uint8Array } };
}

type Instantiate<Exports> = (options: { module_or_path: WasmSource }) => Promise<Exports>;

/** Gives the module's exports. `what` names it in an error. */
export async function load<Exports>(
  what: string,
  instantiate: Instantiate<Exports>,
  source: WasmSource,
): Promise<Exports> {
  try {
    return await instantiate({ module_or_path: (source instanceof URL && readInNode(source)) || source });
  } catch (cause) {
    throw new LoadError(`${what} could not be loaded: ${String(cause)}`, { cause });
  }
}

/** One of the package's own files. */
export async function fetchBytes(address: URL): Promise<Uint8Array> {
  return readInNode(address) ?? new Uint8Array(await (await fetch(address)).arrayBuffer());
}

/** Node cannot fetch a file, and an import of its modules would upset bundlers for the browser. */
function readInNode(address: URL): Uint8Array | undefined {
  if (address.protocol !== "file:") return undefined;
  return (globalThis as NodeGlobals).process?.getBuiltinModule?.("node:fs").readFileSync(address);
}

/** Makes a value on the first call, with that call's settings. After a failure, the next call tries again. */
export function once<Settings, T>(make: (settings?: Settings) => Promise<T>): (settings?: Settings) => Promise<T> {
  let making: Promise<T> | undefined;
  return async (settings) => {
    if (making && settings) throw new Error("init must come before any other call, to take settings");
    making ??= make(settings).catch((error: unknown) => {
      making = undefined;
      throw error;
    });
    return making;
  };
}
