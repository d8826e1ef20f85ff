// The puzzle in the page's address.

import { readCosts, written, writtenGoal } from "../game/written.js";
import { type Game, isMethod, type Method, type Puzzle, type Rules } from "./scene.js";

export interface Address {
  /** Whether the address asks for a puzzle at all. */
  isShared: boolean;
  board: string | null;
  goal: string;
  rules: Rules;
  method?: Method;
  solve: boolean;
}

export function readAddress(): Address {
  const query = new URLSearchParams(location.search);
  const method = query.get("learn");
  return {
    isShared: ["board", "goal", "learn"].some((name) => query.has(name)),
    board: query.get("board"),
    goal: query.get("goal") ?? "standard",
    rules: { metric: query.get("metric") === "multi" ? "multi" : "single", costs: readCosts(query.get("costs") ?? "") },
    method: isMethod(method) ? method : undefined,
    solve: query.get("solve") === "1",
  };
}

/** The address's query, with its question mark. */
export function addressOf(puzzle: Puzzle): string {
  const query = new URLSearchParams({ board: written(puzzle.tiles, puzzle) });
  if (puzzle.goalName !== "standard") query.set("goal", writtenGoal(puzzle));
  if (puzzle.metric === "multi") query.set("metric", "multi");
  if (puzzle.costs) query.set("costs", puzzle.costs.join());
  return `?${query.toString().replaceAll("%2F", "/").replaceAll("%2C", ",")}`;
}

/** A link for someone else, which opens in Learn if this game is. */
export function linkTo({ puzzle, lesson }: Game): string {
  return new URL(addressOf(puzzle) + (lesson ? `&learn=${lesson.method}` : ""), location.href).href;
}
