// A worker that searches work units for team.ts. It shares the stored tables with its leader.

import { loadEngine } from "./engine.js";
import { Files } from "./files.js";
import { once } from "./load.js";
import type { Briefing } from "./messages.js";
import { reply, serve } from "./serve.js";

const files = new Files((file, blob) => reply({ file, blob }));
let briefing: Briefing;

const start = once(() => loadEngine({ memory: briefing.memory, files }));

serve(
  async ({ method, args }) => {
    const [engine, [json, begun]] = [await start(), args as [string, string[]]];
    if (method === "search") return engine.searchUnit(json);
    engine.buildBeside(json, begun);
    return "built";
  },
  (latest) => {
    briefing = latest;
    files.blobs = latest.blobs;
  },
);
