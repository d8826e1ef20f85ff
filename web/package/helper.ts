// A worker that searches work units for team.ts. It reads the tables that its leader has stored.

import { loadEngine } from "./engine.js";
import { Files } from "./files.js";
import { once } from "./load.js";
import type { Briefing } from "./messages.js";
import { serve } from "./serve.js";

const files = new Files();
let briefing: Briefing;

const start = once(() => loadEngine({ memory: briefing.memory, files }));

serve(
  async ({ args: [unit] }) => (await start()).searchUnit(unit as string),
  (latest) => {
    briefing = latest;
    files.blobs = latest.blobs;
  },
);
