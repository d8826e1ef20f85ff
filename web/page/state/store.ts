// The page's one state. Actions change it here, and every view is drawn from it alone.

import type { Progress } from "../../package/background.js";
import type { Move } from "../game/moves.js";
import type { Stage } from "../learn/stages.js";
import type { Draft, Game, Loss, Method, Puzzle, Scene, Settings } from "./scene.js";

/** A button that offers a way out. */
export interface Remedy {
  label: string;
  apply: () => void;
}

/** What is under way. A reload forgets it. */
export interface Activity {
  message?: string;
  /** Tells screen readers what everyone else can see. */
  announcement?: string;
  search?: { progress?: Progress };
  /** What the solver is doing for the position on show. */
  thinking?: "hint" | "review";
  hint?: Move[];
  /** The cell of the blank that the arrow keys fill, once the player has chosen one. */
  blank?: number;
  isPlaying?: boolean;
  /** The loss of the review whose position is on show. */
  viewed?: Loss;
  /** The stages of a method on a puzzle, or why it has none. */
  course?: { puzzle: Puzzle; method: Method; stages: Stage[]; refusal?: string };
  /** The save of the game that this one has just replaced. */
  lastGame?: string;
  /** The draft that was cancelled, for Undo. It is not saved, so that its photo leaves the browser's storage. */
  discarded?: Draft;
  /** What is wrong with the form. */
  complaint?: { field: "board" | "goal" | "rules"; message: string; remedies?: Remedy[]; isWarning?: boolean };
  /** What the solver says of the editor's draft, which `question` spells out. */
  check?: { question: string; message: string; game?: Game; goal?: number[]; remedies: Remedy[] };
  /** Why the editor's last key did nothing, or the digits of a number that is being typed. */
  keyNote?: string;
  /** What the reader of photos is doing, or why it failed. */
  reading?: { isBusy: boolean; message: string };
  /** The part of the framer's image that is enlarged: its middle, as shares of the image, and by how much. */
  zoom?: { x: number; y: number; scale: number };
  /** A matter for the whole page, such as a solver that did not load. */
  notice?: { message: string; action?: Remedy };
  install?: () => void;
}

export interface State {
  /** Names the scene's save. There is none while the page is loading. */
  readonly id?: string;
  readonly scene: Scene;
  readonly settings: Settings;
  readonly activity: Activity;
}

type Watcher = (now: State, before: State) => void;

export let state: State = {
  scene: {},
  settings: { limit: "auto", speed: "5", notation: "tiles", stepsByRuns: false, method: "tiles" },
  activity: {},
};

const watchers: Watcher[] = [];
let seen = state;
let isTelling = false;

export function watch(watcher: Watcher): void {
  watchers.push(watcher);
}

/** A watcher may change the state in its turn. All then hear of that in another round, so none sees it out of order. */
function set(next: State): void {
  state = next;
  if (isTelling) return;
  isTelling = true;
  try {
    while (seen !== state) {
      const [before, now] = [seen, state];
      seen = now;
      for (const watcher of watchers) watcher(now, before);
    }
  } finally {
    isTelling = false;
  }
}

/** Replaces the scene, and drops what was said about the last one wherever that no longer holds. */
export function showScene(id: string | undefined, scene: Scene, news: Activity = {}): void {
  const isOtherGame = id !== state.id;
  const activity = { ...state.activity };
  if (isOtherGame || scene.game?.moves !== state.scene.game?.moves) {
    activity.message = activity.thinking = activity.hint = activity.blank = undefined;
    activity.viewed = activity.discarded = activity.lastGame = undefined;
  }
  if (isOtherGame) activity.complaint = activity.isPlaying = activity.reading = undefined;
  if (scene.framing?.isPicture !== state.scene.framing?.isPicture) activity.reading = undefined;
  if (scene.draft !== state.scene.draft) activity.keyNote = undefined;
  if (scene.framing?.image !== state.scene.framing?.image) activity.zoom = undefined;
  set({ ...state, id, scene, activity: { ...activity, ...news } });
}

export function changeScene(change: Scene, news?: Activity): void {
  showScene(state.id, { ...state.scene, ...change }, news);
}

export function changeActivity(news: Activity): void {
  set({ ...state, activity: { ...state.activity, ...news } });
}

export function changeSettings(change: Partial<Settings>): void {
  set({ ...state, settings: { ...state.settings, ...change } });
}
