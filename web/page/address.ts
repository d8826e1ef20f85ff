// The puzzle in the page's address.

import type { Puzzle } from "../package/background.js";

export function readAddress(): { board: string | null; goal: string; solve: boolean } {
  const query = new URLSearchParams(location.search);
  return { board: query.get("board"), goal: query.get("goal") ?? "standard", solve: query.get("solve") === "1" };
}

export function writeAddress({ board, goal, goal_name }: Puzzle): void {
  const query = new URLSearchParams({ board });
  if (goal_name !== "standard") query.set("goal", goal_name ?? goal);
  history.replaceState(null, "", `?${query.toString().replaceAll("%2F", "/")}`);
}
