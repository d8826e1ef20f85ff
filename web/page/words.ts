import { type Direction, type Step, TaquinError } from "../package/background.js";

export const ARROWS: Record<Direction, string> = { U: "↑", D: "↓", L: "←", R: "→" };
const WAYS: Record<Direction, string> = { U: "up", D: "down", L: "left", R: "right" };

/** Not `toLocaleString`, whose first call takes as long as an easy solve. */
export function figure(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function moveCount(count: number): string {
  return `${figure(count)} ${count === 1 ? "move" : "moves"}`;
}

export function describeStep({ tile, direction }: Step): string {
  return `${tile} ${WAYS[direction]}`;
}

export function describeEffort(generated: number, seconds: number): string {
  const time = seconds < 1 ? `${Math.max(1, Math.round(seconds * 1000))} ms` : `${seconds.toFixed(1)} s`;
  return `${figure(generated)} ${generated === 1 ? "position" : "positions"} in ${time}`;
}

/** An error as a sentence. The line is worth naming only in a text that has several. */
export function describeError(error: unknown, text = ""): string {
  const message = error instanceof Error ? error.message : String(error);
  const line = error instanceof TaquinError && error.status === "error" && text.trim().includes("\n") && error.line;
  return line ? `Line ${line}: ${message}` : message.charAt(0).toUpperCase() + message.slice(1);
}

/** A board's written form as aligned rows. */
export function grid(written: string): string {
  const rows = written.split("/").map((row) => row.split(" "));
  if (written.endsWith("/")) return written;
  const width = Math.max(...rows.flat().map((cell) => cell.length));
  return rows.map((row) => row.map((cell) => cell.padStart(width)).join(" ")).join("\n");
}
