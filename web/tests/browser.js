// A server on loopback and a real Chromium, for the tests and the benchmark.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { preview } from "vite";

export const WEB = join(import.meta.dirname, "..");

/** Long enough for a busy machine. Less makes a failing test end sooner. */
export const MILLISECONDS_TO_WAIT = Number(process.env.MILLISECONDS_TO_WAIT ?? 120_000);

export async function serve(folder = join(WEB, "dist")) {
  const server = await preview({
    configFile: false,
    root: folder,
    appType: "mpa",
    logLevel: "error",
    build: { outDir: folder },
    preview: { host: "127.0.0.1", port: 0 },
  });
  return { url: `http://127.0.0.1:${server.httpServer.address().port}/`, close: () => server.close() };
}

/** The browser that the environment's `variable` names, or the first of these names on PATH. */
export function findBrowser(variable, names) {
  const onPath = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const found = process.env[variable] ?? onPath.find(existsSync);
  if (!found) throw new Error(`none of ${names.join(", ")} is on PATH; set ${variable} to the browser`);
  return found;
}

/** The headless shell is Chromium without its windows, and opens a new profile much sooner. */
export function launchOptions() {
  const names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ];
  return { executablePath: findBrowser("CHROMIUM", names), args };
}

export function launch() {
  return chromium.launch(launchOptions());
}
