// Finds what an address stands for, when the browser's history names no saved game.

import { TaquinError } from "../../package/background.js";
import { draftOf } from "../editor/draft.js";
import { solve } from "../game/search.js";
import { learn } from "../learn/actions.js";
import { type Address, addressOf, readAddress } from "../state/address.js";
import { readLast, readScenes, type Saved } from "../state/saves.js";
import { isGoalName, type Puzzle, type Scene, type Typing } from "../state/scene.js";
import type { Activity } from "../state/store.js";
import { arrive } from "../state/timeline.js";
import { complaintOf, drawScramble, formOf, inTurn, judgeText, warnOf } from "./puzzles.js";
import { newGame, withRules } from "./verdict.js";

/** The newest game of a puzzle. An address that asks for the solution means that of the start. */
function savedGameOf(puzzle: Puzzle, address: Address): Saved | undefined {
  return readScenes().find(
    ({ scene: { game } }) =>
      game && addressOf(game.puzzle) === addressOf(puzzle) && !(address.solve && game.moves.length > 0),
  );
}

async function lookUp(address: Address): Promise<[Saved | { scene: Scene }, Activity?]> {
  const { board, goal, rules } = address;
  if (board === null) return [{ scene: { game: await drawScramble({ goal }, goal, rules) } }];
  const verdict = await judgeText(board, goal, rules);
  if (verdict.obstacle) return [{ scene: { draft: draftOf(newGame(verdict.puzzle, false)) } }];
  const puzzle = rules.costs ? await withRules(verdict.puzzle, rules) : verdict.puzzle;
  return [savedGameOf(puzzle, address) ?? { scene: { game: newGame(puzzle, false) } }, warnOf(verdict)];
}

/** An address that cannot be read goes into the form, to be corrected. */
function refuse({ board, goal }: Address, error: TaquinError): void {
  const typed: Typing = { board: board ?? undefined, isLatest: true };
  const typing: Typing = isGoalName(goal) ? { ...typed, goal } : { ...typed, goal: "custom", goalText: goal };
  arrive({ scene: { typing } }, { complaint: complaintOf(error, formOf({ typing })) });
}

/** Opens a shared puzzle, with its moves if it has been played here; else the last game; else a scramble. */
export function openAddress(): void {
  const address = readAddress();
  const last = address.isShared ? undefined : readLast();
  if (last) return arrive(last);
  void inTurn(async () => {
    try {
      const [found, news] = await lookUp(address);
      arrive(found, news);
      if (address.method) await learn(address.method);
      if (address.solve && !found.scene.draft) solve();
    } catch (error) {
      if (!(error instanceof TaquinError)) throw error;
      refuse(address, error);
    }
    return true;
  });
}
