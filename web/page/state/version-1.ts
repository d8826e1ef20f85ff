// Moves what the first format saved into the present one. That format kept a whole scene under one key: for each recent
// puzzle in `localStorage`, and for each step of a tab's history in `sessionStorage`.

import * as v from "valibot";
import { startsWith } from "../game/moves.js";
import { addressOf } from "./address.js";
import { holdsWork, readSettings, type Saved, writeScene, writeSettings } from "./saves.js";
import { Scene, Settings } from "./scene.js";
import { soundPart } from "./soundness.js";
import { attempt, parse } from "./storage.js";

const PREFIX = "taquin/1/";

const OldGame = v.looseObject({ moves: v.unknown(), review: v.optional(v.looseObject({})) });
const Entry = v.object({
  version: v.literal(1),
  id: v.string(),
  savedAt: v.number(),
  scene: v.looseObject({ game: v.optional(OldGame) }),
});

function upgraded(text: string): Saved | undefined {
  const entry = parse(Entry, text);
  if (!entry) return;
  // A review was always of the game's own moves. The other new fields have defaults.
  const { game } = entry.scene;
  if (game?.review) game.review.moves = game.moves;
  const parsed = v.safeParse(Scene, entry.scene);
  const scene = parsed.success ? soundPart(parsed.output) : undefined;
  return scene && { id: entry.id, scene, playedAt: entry.savedAt };
}

/** A history has many copies of one game, each with the moves up to then. */
function isCopy({ game, typing, draft, framing }: Scene, newer: Scene): boolean {
  if (!game || !newer.game || (typing ?? draft ?? framing)) return false;
  return addressOf(game.puzzle) === addressOf(newer.game.puzzle) && startsWith(newer.game.moves, game.moves);
}

/** The old keys go only once the browser has taken the new ones. */
export function upgradeVersion1(): void {
  const stores = attempt(() => [sessionStorage, localStorage]) ?? [];
  const old = stores.flatMap((store) =>
    Object.keys(store)
      .filter((key) => key.startsWith(PREFIX))
      .map((key) => ({ store, key, text: store.getItem(key) ?? "" })),
  );
  const settings = parse(Settings, old.find(({ key }) => key === `${PREFIX}settings`)?.text);
  if (settings && !readSettings()) writeSettings(settings);

  const kept: Saved[] = [];
  for (const saved of old.flatMap(({ text }) => upgraded(text) ?? []).sort((a, b) => b.playedAt - a.playedAt)) {
    const isKnown = kept.some(({ id, scene }) => id === saved.id || isCopy(saved.scene, scene));
    if (!isKnown && (kept.length === 0 || holdsWork(saved.scene))) kept.push(saved);
  }
  // A tab that still runs the old page may save an entry again, and that must not replace the game made from it.
  const results = kept
    .reverse()
    .map(({ id, scene, playedAt }) => writeScene(`${id}-${playedAt}`, scene, undefined, playedAt));
  if (results.every(Boolean)) for (const { store, key } of old) store.removeItem(key);
}
