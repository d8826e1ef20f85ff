// Scrolls to what has just happened, and keeps the keyboard's focus on something that is on show.

import { modeOf } from "../state/scene.js";
import type { State } from "../state/store.js";
import { html } from "./dom.js";

/** Where the focus goes when one of these is hidden: to the first that is on show. */
const NEXT_FOCUS: Partial<Record<string, string[]>> = {
  "edit-solve": ["solve"],
  "keep-searching": ["solve"],
  "review-start": ["review", "board"],
};

function isOnShow(target: Element | null): boolean {
  return target !== null && target !== document.body && target.getClientRects().length > 0;
}

/** Whether the board has changed by something that may be far from it: anything but the keys and the solution's card. */
function hasNewBoard({ scene, activity }: State, before: State, focused: Element | null): boolean {
  if (activity.isPlaying || focused?.closest("#solution, #edit-keys")) return false;
  return scene.game?.moves !== before.scene.game?.moves || scene.draft !== before.scene.draft;
}

function revealBoard(): void {
  const { top, bottom } = html("tray").getBoundingClientRect();
  if (top < 0 || bottom > innerHeight) html("tray").scrollIntoView({ block: "nearest" });
}

function scrollToNews(now: State, before: State, focused: Element | null): void {
  const { scene, activity } = now;
  const isNews = (field: "hint" | "viewed" | "complaint"): boolean =>
    activity[field] !== undefined && activity[field] !== before.activity[field];
  const hasBegun = activity.search && !before.activity.search;
  const isRecounted =
    !activity.search && focused === html("solve") && scene.game?.solution !== before.scene.game?.solution;
  const isReviewed = scene.game?.review && scene.game.review !== before.scene.game?.review;
  const isNewMode = modeOf(scene) !== modeOf(before.scene);

  if (isNews("complaint")) html(`${activity.complaint!.field}-error`).scrollIntoView({ block: "nearest" });
  // The board and what goes with it are in view from the top of the page, on every screen.
  else if (isNewMode || hasBegun || isRecounted || isReviewed) scrollTo({ top: 0 });
  else if (hasNewBoard(now, before, focused) || isNews("hint") || isNews("viewed")) revealBoard();
}

/** `focused` is what had the focus before the page was drawn. */
export function directAttention(now: State, before: State, focused: Element | null): void {
  scrollToNews(now, before, focused);
  const isLost = focused !== null && focused !== document.body && !isOnShow(focused);
  const wasWaiting = before.activity.search && !now.activity.search && focused === html("solve");
  if (!isLost && !wasWaiting) return;
  const wanted = wasWaiting ? ["next"] : (NEXT_FOCUS[focused?.id ?? ""] ?? ["frame-done", "board"]);
  wanted.map(html).find(isOnShow)?.focus({ preventScroll: true });
}
