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

function scrollToNews(now: State, before: State, focused: Element | null): void {
  const [{ scene, activity }, game] = [now, now.scene.game];
  const isNews = (field: "hint" | "viewed" | "complaint"): boolean =>
    activity[field] !== undefined && activity[field] !== before.activity[field];
  const hasBegun = activity.search && !before.activity.search;
  const isRecounted = game?.solution !== before.scene.game?.solution && focused === html("solve") && !activity.search;
  const hasMoved =
    game?.moves !== before.scene.game?.moves && !activity.isPlaying && !html("solution").contains(focused);
  const isEdited = scene.draft !== before.scene.draft && !html("edit-keys").contains(focused);

  if (isNews("complaint")) html(`${activity.complaint!.field}-error`).scrollIntoView({ block: "nearest" });
  // The board and what goes with it are in view from the top of the page, on every screen.
  else if (now.id !== before.id || modeOf(scene) !== modeOf(before.scene) || hasBegun || isRecounted)
    scrollTo({ top: 0 });
  else if (hasMoved || isEdited || isNews("hint") || isNews("viewed"))
    html("tray").scrollIntoView({ block: "nearest" });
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
