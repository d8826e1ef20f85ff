// The step of the build that writes the service worker, once the names of all other files are known.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative, sep } from "node:path";

/** What the page can start without: the picture reader, and all of the solver but its core. */
export const isLazy = (file) => /assets\/(picture|helper|(?!core_bg)[^/]*\.(wasm|bin)$)/.test(file);

const sha256 = (content) => createHash("sha256").update(content).digest("base64");

export function serviceWorker() {
  return {
    name: "service-worker",
    writeBundle({ dir }) {
      const source = readFileSync(join(import.meta.dirname, "service-worker.js"), "utf8");
      const files = readdirSync(dir, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map((entry) => relative(dir, join(entry.parentPath, entry.name)).replaceAll(sep, "/"))
        .sort()
        .map((file) => ({
          path: file === "index.html" ? "" : file,
          hash: sha256(readFileSync(join(dir, file))),
          isLazy: isLazy(file),
        }));
      const build = { version: sha256(source + JSON.stringify(files)), files };
      writeFileSync(join(dir, "service-worker.js"), `const BUILD = ${JSON.stringify(build)};\n${source}`);
    },
  };
}
