// Goals that the page works out by itself, and what it calls any goal.

import { written } from "../game/written.js";
import { BLANK, type Photo, type Sheet, type Size } from "../state/scene.js";
import { GOAL_LABELS } from "../ui/words.js";

/** A longer goal does not fit on one line of a phone. */
const MAX_CELLS_SPELT_OUT = 9;

/** Each cell has its own number, from 1, but for the blank's. */
export function inOrder(count: number, blank: number): number[] {
  return Array.from({ length: count }, (_, cell) => (cell === blank ? BLANK : cell + 1));
}

/** For a board that has its last cell's number and lacks another: the goal with the blank in that one's place. */
export function goalWithGap(tiles: number[]): number[] | undefined {
  const present = new Set(tiles);
  const gaps = [...tiles.keys()].filter((cell) => !present.has(cell + 1));
  const hasGap = gaps.length === 1 && present.has(BLANK) && present.has(tiles.length);
  return hasGap ? inOrder(tiles.length, gaps[0]!) : undefined;
}

export function describeGoal(goal: Sheet["goal"], size: Size, photo?: Photo): string {
  if (photo?.isPicture) return "The finished picture";
  if (typeof goal === "string") return GOAL_LABELS[goal];
  if (goalWithGap(goal)?.join() === goal.join()) return `In order, with no ${goal.indexOf(BLANK) + 1}`;
  return goal.length <= MAX_CELLS_SPELT_OUT ? written(goal, size).replaceAll("/", " / ") : "Your own";
}
