// The worker behind background.ts. For a long proof it starts others, which run helper.ts.

import { loadEngine } from "./engine.js";
import { Files } from "./files.js";
import * as taquin from "./index.js";
import { once } from "./load.js";
import type { Briefing } from "./messages.js";
import { reply, serve } from "./serve.js";
import { Team } from "./team.js";
import { solveWith } from "./turns.js";

const files = new Files((file, blob) => reply({ file, blob }));
let briefing: Briefing;

const start = once(async () => {
  const { memory, workers, isCore } = briefing;
  const wasm = isCore ? new URL("../wasm/core_bg.wasm", import.meta.url) : undefined;
  const engine = await loadEngine({ wasm, memory, workers, files });
  return new Team(engine.workers - 1, engine.helperMemory, files);
});

serve(
  async ({ method, args }, controls) => {
    const team = await start();
    if (method !== "solve") return (taquin[method as keyof typeof taquin] as (...args: unknown[]) => unknown)(...args);
    const [board, { resume, ...options }] = args as [taquin.Board, taquin.BackgroundSolveOptions];
    return solveWith(board, { ...options, ...controls }, { team, resume });
  },
  (latest) => {
    briefing = latest;
    files.blobs = latest.blobs;
  },
);
