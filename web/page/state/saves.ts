// Saved scenes, which all tabs share. These rules keep a played move from being lost:
//
// - A scene is saved in parts, each under its own key, and a part is written only when it has changed. So nothing but
//   a move writes the moves, and showing a game writes nothing.
// - Moves are written only over those that this tab has seen. If there are newer ones, both games are kept.

import * as v from "valibot";
import { Scene, Settings } from "./scene.js";
import { soundPart } from "./soundness.js";
import * as storage from "./storage.js";

/** A new game reads all the others. This many take no time that shows, and hold all that the first format could. */
const MAX_SCENES = 200;
const PARTS = ["game", "desk", "moves"] as const;
type Part = (typeof PARTS)[number];

const StoredPart = v.looseObject({ savedAt: v.number(), game: v.optional(v.looseObject({})) });

export interface Saved {
  id: string;
  scene: Scene;
  /** When the game began, or had its last move. */
  playedAt: number;
}

function keyOf(id: string, part: Part): string {
  return `scene/${id}/${part}`;
}

function partsOf({ game, typing, draft, framing, ...rest }: Scene): Record<Part, object> {
  return {
    game: { ...rest, game: game && { ...game, moves: undefined, undone: undefined } },
    desk: { typing, draft, framing },
    moves: { moves: game?.moves, undone: game?.undone },
  };
}

/** Whether the player would miss the scene. An untouched scramble is as good as any other. */
export function holdsWork({ game, typing, draft, framing }: Scene): boolean {
  if (typing ?? draft ?? framing ?? game?.solution) return true;
  return game !== undefined && (!game.isScramble || game.moves.length + game.undone.length > 0);
}

export function hasBoard({ game, draft, framing }: Scene): boolean {
  return (game ?? draft ?? framing) !== undefined;
}

/** A damaged part costs only that part, unless it is the puzzle or its moves. */
export function readScene(id: string): Saved | undefined {
  const [main, desk, moves] = PARTS.map((part) => storage.parse(StoredPart, storage.read(keyOf(id, part))));
  if (!main || !moves) return;
  const parsed = v.safeParse(Scene, { ...main, ...desk, game: main.game && { ...main.game, ...moves } });
  const scene = parsed.success ? soundPart(parsed.output) : undefined;
  return scene && { id, scene, playedAt: moves.savedAt };
}

function savedIds(): string[] {
  return [...new Set(storage.keys().flatMap((key) => /^scene\/(.+)\//.exec(key)?.[1] ?? []))];
}

/** The newest comes first. */
export function readScenes(): Saved[] {
  const all = savedIds().flatMap((id) => readScene(id) ?? []);
  return all.sort((a, b) => b.playedAt - a.playedAt);
}

export function deleteScene(id: string): void {
  for (const part of PARTS) storage.remove(keyOf(id, part));
}

/** The other scenes, in the order in which they make room: damaged ones, then untouched scrambles, then the oldest. */
function dispensable(keptId: string): string[] {
  const ranked = savedIds().map((id) => {
    const saved = readScene(id);
    return { id, worth: saved ? 1 + Number(holdsWork(saved.scene)) : 0, playedAt: saved?.playedAt ?? 0 };
  });
  ranked.sort((a, b) => a.worth - b.worth || a.playedAt - b.playedAt);
  return ranked.map(({ id }) => id).filter((id) => id !== keptId);
}

function writePart(id: string, part: Part, content: object, savedAt: number): void {
  const [key, text] = [keyOf(id, part), JSON.stringify({ savedAt, ...content })];
  if (storage.write(key, text)) return;
  const sizeOf = (other: string): number => PARTS.reduce((sum, part) => sum + storage.sizeOf(keyOf(other, part)), 0);
  const others = dispensable(id).filter((other) => sizeOf(other) > 0);
  // No game is given up for something that would not fit even then.
  const room = others.reduce((sum, other) => sum + sizeOf(other), storage.sizeOf(key));
  if (room < key.length + text.length) return;
  for (const other of others) {
    deleteScene(other);
    if (storage.write(key, text)) return;
  }
}

/** Writes the parts that differ from `before`, and any that the browser lacks. Says whether it now has them all. */
export function writeScene(id: string, scene: Scene, before?: Scene, savedAt = Date.now()): boolean {
  const excess = before ? 0 : savedIds().length + 1 - MAX_SCENES;
  if (excess > 0) dispensable(id).slice(0, excess).forEach(deleteScene);
  const [parts, old] = [partsOf(scene), before && partsOf(before)];
  for (const part of PARTS) {
    const key = keyOf(id, part);
    const isMissing = storage.read(key) === undefined || storage.isRefused(key);
    if (isMissing || JSON.stringify(parts[part]) !== JSON.stringify(old?.[part])) {
      writePart(id, part, parts[part], savedAt);
    }
  }
  return PARTS.every((part) => !storage.isRefused(keyOf(id, part)));
}

/** Changes with every move that any tab saves. */
export function stampOfMoves(id: string): string | undefined {
  return storage.read(keyOf(id, "moves"));
}

/** The scene that a tab showed last, with which the next visit begins. */
export function readLast(): Saved | undefined {
  const last = readScene(storage.read("last") ?? "");
  return last && hasBoard(last.scene) ? last : readScenes().find(({ scene }) => hasBoard(scene));
}

export function writeLast(id: string): void {
  if (storage.read("last") !== id) storage.write("last", id);
}

export function readSettings(): Settings | undefined {
  return storage.parse(Settings, storage.read("settings"));
}

export function writeSettings(settings: Settings): void {
  storage.write("settings", JSON.stringify(settings));
}
