import { type Direction, type Remedy, TaquinError } from "../../package/background.js";
import { directionOf, type Move, originOf } from "../game/moves.js";
import type { Outlook } from "../game/plans.js";
import {
  ANY,
  BLANK,
  EMPTY,
  type GoalName,
  isGoalName,
  MAX_SIDE,
  type Photo,
  type Rules,
  WALL,
} from "../state/scene.js";

export const ARROWS: Record<Direction, string> = { U: "↑", D: "↓", L: "←", R: "→" };
export const WAYS: Record<Direction, string> = { U: "up", D: "down", L: "left", R: "right" };

export const GOAL_LABELS: Record<GoalName, string> = {
  standard: "Blank last",
  "blank-first": "Blank first",
  snail: "Snail",
  "top-row": "Top row",
  fringe: "Fringe",
};

/** Options for a menu. */
export const GOALS = [...Object.entries(GOAL_LABELS), ["custom", "Your own…"]];
export const SIDES = Array.from({ length: MAX_SIDE }, (_, index) => [String(index + 1)]);

/** Not `toLocaleString`, whose first call takes as long as an easy solve. */
export function figure(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function counted(count: number, noun: string): string {
  return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function moveCount(count: number): string {
  return counted(count, "move");
}

export function describeBytes(bytes: number): string {
  if (bytes === 0) return "none";
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} KB` : `${figure(Math.round(bytes / 1e6))} MB`;
}

export function describePiece(piece: number): string {
  return { [BLANK]: "blank", [WALL]: "wall", [ANY]: "any tile", [EMPTY]: "empty" }[piece] ?? String(piece);
}

/** A push of one or more tiles, by the tile that the finger is on. */
export function describeStep(cells: number[], step: Move[]): string {
  const last = step.at(-1)!;
  const pushed = step.length > 1 ? `, ${step.length} tiles in all` : "";
  return `${cells[originOf(last)]} ${WAYS[directionOf(last)]}${pushed}`;
}

export function describeCost({ costs }: Rules, cost: number): string {
  return costs ? `cost ${figure(cost)}` : moveCount(cost);
}

export function describeBound({ costs }: Rules, lowerBound: number): string {
  return costs
    ? `The cheapest costs at least ${figure(lowerBound)}.`
    : `The shortest takes at least ${moveCount(lowerBound)}.`;
}

export function describeProof({ costs }: Rules, { cost, lowerBound, isOptimal }: Outlook): string {
  if (isOptimal) return `No ${costs ? "cheaper" : "shorter"} solution exists.`;
  if (costs)
    return `At most ${figure(cost - lowerBound)} dearer than the cheapest, which costs at least ${figure(lowerBound)}.`;
  return `At most ${moveCount(cost - lowerBound)} longer than the shortest, which takes at least ${figure(lowerBound)}.`;
}

/** What has to be done to the puzzle in a photo, to make it the one on show. */
export function describeRealSwap(tiles: number[], photo: Photo | undefined): string | undefined {
  const moved = tiles.filter((_, cell) => (photo?.cuts?.[cell] ?? cell) !== cell);
  if (moved.length === 0) return;
  return `First lift ${moved.join(" and ")} out of your real puzzle, and put them back as shown.`;
}

export function describeEffort(generated: number, seconds: number, workers = 1): string {
  const time = seconds < 1 ? `${Math.max(1, Math.round(seconds * 1000))} ms` : `${seconds.toFixed(1)} s`;
  return `Searched ${counted(generated, "position")} in ${time}${workers > 1 ? `, on ${workers} cores` : ""}.`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The package's messages name its options, which the page does not have. */
const REWORDINGS: [RegExp, string][] = [
  [/; [^;]*ends this warning/g, ""],
  [/, or name it with blank: "[^"]*"/g, ""],
  [/give blank: "[^"]*"/g, "write it as 0"],
  [/; (for a square|if the rows come first), give size: "[^"]*"/g, "; end each row with / for another shape"],
  [/give size: "[^"]*"/g, "choose its size first"],
  [/size: "([^"]*)"/g, "$1"],
  [/: give `corners`[^;]*/g, ""],
  [/give pairs: true/g, "put -> between them"],
  [/; [^;]*\b\w+: ("[^"]*"|true)[^;]*/g, ""],
  [/`([^`]*)`/g, "“$1”"],
];

function inPageWords(message: string): string {
  const reworded = REWORDINGS.reduce((text, [pattern, words]) => text.replace(pattern, words), message);
  return reworded.replace(/([\w-]+) goal\b/g, (whole, name) =>
    isGoalName(name) ? `goal “${GOAL_LABELS[name]}”` : whole,
  );
}

/** An error as a sentence. The line is worth naming only in a text that has several. */
export function describeError(error: unknown, text = ""): string {
  const message = inPageWords(error instanceof Error ? error.message : String(error));
  const line = error instanceof TaquinError && error.status === "error" && text.trim().includes("\n") && error.line;
  return line ? `Line ${line}: ${message}` : capitalised(message);
}

/** The solver's advice follows a semicolon, and buttons take its place. */
export function describeUnsolvable({ message, remedies }: TaquinError): string {
  return `${describeError(remedies.length > 0 ? message.split("; ")[0] : message)}.`;
}

export function describeRemedy(remedy: Remedy): string {
  return remedy.kind === "goal" ? `Use the goal “${GOAL_LABELS[remedy.goal]}”` : `Swap ${remedy.tiles.join(" and ")}`;
}
