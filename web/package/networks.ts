// The networks that find short solutions of boards above 5x5. Each is fetched when a board first needs it.

import type { Engine } from "../wasm/taquin.js";
import { fetchBytes } from "./load.js";

// Bundlers follow only addresses that are written out.
const ADDRESSES: Record<string, () => URL> = {
  "6x6": () => new URL("../wasm/6x6.bin", import.meta.url),
  "7x7": () => new URL("../wasm/7x7.bin", import.meta.url),
  "3x12": () => new URL("../wasm/3x12.bin", import.meta.url),
};

/** Without its network a board is still solved, in a few more moves. So a failure is left for the next call to mend. */
export async function loadNetworks(engine: Engine, request: string): Promise<void> {
  for (const name of engine.missingNetworks(request)) {
    const address = ADDRESSES[name]?.();
    const weights = address && (await fetchBytes(address).catch(() => undefined));
    if (weights) engine.addNetwork(weights);
  }
}
