// Moves what the first format saved into the present one. That format kept a whole scene under one key: for each recent
// puzzle in `localStorage`, and for each step of a tab's history in `sessionStorage`.

import * as v from "valibot";
import { startsWith } from "../game/moves.js";
import { addressOf } from "./address.js";
import { holdsWork, readScene, readSettings, type Saved, writeScene, writeSettings } from "./saves.js";
import { Scene, Settings } from "./scene.js";
import { soundPart } from "./soundness.js";
import { attempt, parse } from "./storage.js";

const PREFIX = "taquin/1/";

const OldGame = v.looseObject({ moves: v.unknown(), review: v.optional(v.looseObject({})) });
const OldDraft = v.looseObject({ past: v.array(v.looseObject({})) });
const Entry = v.object({
  version: v.literal(1),
  id: v.string(),
  savedAt: v.number(),
  scene: v.looseObject({ game: v.optional(OldGame), draft: v.optional(OldDraft) }),
});

function upgraded(text: string): Saved | undefined {
  const entry = parse(Entry, text);
  if (!entry) return;
  // A review was always of the game's own moves, and a draft's steps all had its photo. Other new fields have defaults.
  const { game, draft } = entry.scene;
  if (game?.review) game.review.moves = game.moves;
  for (const sheet of draft?.past ?? []) sheet.photo = draft?.photo;
  const parsed = v.safeParse(Scene, entry.scene);
  const scene = parsed.success ? soundPart(parsed.output) : undefined;
  return scene && { id: entry.id, scene, playedAt: entry.savedAt };
}

/** A history has many copies of one game, each with the moves up to then. */
function isCopy({ game, typing, draft, framing }: Scene, newer: Scene): boolean {
  if (!game || !newer.game || (typing ?? draft ?? framing)) return false;
  return addressOf(game.puzzle) === addressOf(newer.game.puzzle) && startsWith(newer.game.moves, game.moves);
}

/** An entry may be met again, and must not replace the game that was made from it. Says whether it is saved. */
function adopt({ id, scene, playedAt }: Saved): boolean {
  const newId = `${id}-${playedAt}`;
  return readScene(newId) !== undefined || writeScene(newId, scene, undefined, playedAt);
}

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
  // The old keys make room for the new ones, and come back if the browser refuses those.
  for (const { store, key } of old) store.removeItem(key);
  if (!kept.reverse().map(adopt).every(Boolean)) {
    for (const { store, key, text } of old) attempt(() => store.setItem(key, text));
  }
}
