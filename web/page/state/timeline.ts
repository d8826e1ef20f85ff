// Ties the scene on show to its save, and to the browser's history. An entry of the history names a save and holds no
// copy of it, so Back, a reload and a second tab all show a game's newest moves.

import * as v from "valibot";
import { addressOf } from "./address.js";
import { hasBoard, holdsWork, readScene, type Saved, stampOfMoves, writeLast, writeScene } from "./saves.js";
import type { Scene } from "./scene.js";
import { newId, onOthersWrite } from "./storage.js";
import { type Activity, changeActivity, changeScene, showScene, state, watch } from "./store.js";

const Marker = v.object({
  id: v.string(),
  /** The entry is that of the editor or the framer, which Back leaves. */
  isAside: v.optional(v.boolean()),
});

const NOT_SAVING = { message: "This browser is not saving your game: its storage is full or blocked." };

/** The scene as this tab last read or wrote it, and the stamp that its moves had then. */
let seen: { scene?: Scene; stamp?: string } = {};
let wasSaved = true;
let isGoingBack = false;

function marker(): v.InferOutput<typeof Marker> | undefined {
  const held: unknown = history.state;
  return v.is(Marker, held) ? held : undefined;
}

function mark(method: "pushState" | "replaceState", id: string, { game }: Scene): void {
  history[method]({ id }, "", game ? addressOf(game.puzzle) : location.href);
}

/** Whether this tab has moved, and so has another tab that this one has not heard from. */
function hasParted(id: string, { game }: Scene): boolean {
  const stamp = stampOfMoves(id);
  return game?.moves !== seen.scene?.game?.moves && stamp !== undefined && stamp !== seen.stamp;
}

function save(): void {
  const { id, scene } = state;
  if (id === undefined || scene === seen.scene) return;
  // A link that could not be read is nothing to come back to.
  if (!seen.scene && !hasBoard(scene)) return;
  if (hasParted(id, scene)) return begin("replaceState", scene);

  const isUpToDate = stampOfMoves(id) === seen.stamp || stampOfMoves(id) === undefined;
  const isSaved = writeScene(id, scene, seen.scene);
  seen = { scene, stamp: isUpToDate ? stampOfMoves(id) : seen.stamp };
  writeLast(id);
  if (!isSaved && wasSaved) changeActivity({ notice: NOT_SAVING });
  if (isSaved && state.activity.notice === NOT_SAVING) changeActivity({ notice: undefined });
  wasSaved = isSaved;
}

function show({ id, scene }: Saved, news?: Activity): void {
  seen = { scene, stamp: stampOfMoves(id) };
  writeLast(id);
  showScene(id, scene, news);
}

function begin(method: "pushState" | "replaceState", scene: Scene, news?: Activity): void {
  const id = newId();
  mark(method, id, scene);
  seen = {};
  showScene(id, scene, news);
}

/** Saves a playback, which is otherwise saved only when it ends, and gives the way back to the scene. */
function leave(): Activity {
  save();
  return { lastGame: state.scene.game && holdsWork(state.scene) ? state.id : undefined };
}

/** Shows a new game, as a new entry of the history or in the place of the editor's. The last one stays saved. */
export function push(scene: Scene, news?: Activity): void {
  const method = !state.scene.game || marker()?.isAside ? "replaceState" : "pushState";
  begin(method, scene, { ...leave(), ...news });
}

/** Shows a saved game, as a new entry of the history. */
export function reopen(id: string): void {
  leave();
  const saved = readScene(id);
  if (!saved) return changeActivity({ lastGame: undefined, message: "That game is no longer saved." });
  mark("pushState", id, saved.scene);
  show(saved, { announcement: "Back to an earlier game." });
}

/** Shows what an address stands for, in the history's present entry. */
export function arrive(found: Saved | { scene: Scene }, news?: Activity): void {
  if (!("id" in found)) return begin("replaceState", found.scene, news);
  mark("replaceState", found.id, found.scene);
  show(found, news);
}

/** Opens the editor or the framer over the game. */
export function stepAside(change: Scene, news?: Activity): void {
  if (!marker()?.isAside) history.pushState({ id: state.id, isAside: true }, "");
  changeScene(change, { ...news, discarded: undefined });
}

function closeAside(): void {
  const { draft, framing } = state.scene;
  if (!draft && !framing) return;
  const isWork = draft && (draft.past.length > 0 || draft.photo || !state.scene.game);
  const news = isWork ? { discarded: draft, message: "Undo brings back what you entered." } : {};
  changeScene({ draft: undefined, framing: undefined }, { ...news, reading: undefined });
}

/** Leaves the editor or the framer, as Back does. */
export function leaveAside(): void {
  if (!marker()?.isAside) return closeAside();
  if (!isGoingBack) history.back();
  isGoingBack = true;
}

/** Opens the editor again with the draft that was cancelled. Says whether there was one. */
export function restoreDraft(): boolean {
  const { discarded } = state.activity;
  if (discarded) stepAside({ draft: discarded }, { message: undefined });
  return discarded !== undefined;
}

/** Takes over what another tab has done to this game. The editor and the form stay this tab's own. */
function catchUp(): void {
  const { id, scene } = state;
  const saved = id === undefined ? undefined : readScene(id)?.scene;
  if (id === undefined || !saved?.game || !scene.game) return;
  const hasMoved = stampOfMoves(id) !== seen.stamp;
  // Moves that this tab has yet to save stay its own.
  if (scene !== seen.scene) return hasMoved ? save() : undefined;
  const { puzzle, moves } = scene.game;
  const game = { ...saved.game, puzzle, moves: hasMoved ? saved.game.moves : moves };
  const next = { ...scene, game, picture: saved.picture };
  if (!hasMoved && JSON.stringify(next) === JSON.stringify(scene)) return;
  seen = { scene: next, stamp: stampOfMoves(id) };
  showScene(id, next, hasMoved ? { isPlaying: false } : {});
}

/** Shows the save that the history's entry names, if there is one. */
function revisit(): boolean {
  const saved = readScene(marker()?.id ?? "");
  if (saved) show(saved);
  return saved !== undefined;
}

/** `openAddress` finds what the address alone stands for, and calls `arrive`. */
export function start(openAddress: () => void): void {
  watch((now) => now.activity.isPlaying || save());
  document.addEventListener("visibilitychange", () => document.hidden && save());
  onOthersWrite(catchUp);
  addEventListener("popstate", () => {
    const held = marker();
    isGoingBack = false;
    if (held && held.id === state.id) return held.isAside ? void restoreDraft() : closeAside();
    save();
    if (!revisit()) openAddress();
  });
  if (!revisit()) openAddress();
}
