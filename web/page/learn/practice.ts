// Boards on which to practise one stage alone.

import * as taquin from "../../package/background.js";
import { question, readCells } from "../game/written.js";
import { newGame } from "../setup/verdict.js";
import type { Game, Method, Puzzle } from "../state/scene.js";
import { holds, listStages } from "./stages.js";

/** A draw has a small stage done already about once in three at worst. */
const MAX_DRAWS = 20;

/** Deals the puzzle's tiles with the stages before this one done, and this one to do. */
export async function dealPractice(puzzle: Puzzle, method: Method, stage: number): Promise<Game> {
  const { board, rules } = question(puzzle);
  const homes = (await listStages(puzzle, method)).slice(0, stage + 1).flatMap(({ homes }) => homes);
  const practice = { stage, homes };
  for (let draws = 1; ; draws++) {
    const dealt = await taquin.scramble({ board, goal: rules.goal, stages: method, solved: stage });
    const tiles = readCells(dealt.board).cells;
    if (holds(practice, tiles) && draws < MAX_DRAWS) continue;
    return { ...newGame({ ...puzzle, tiles }, true), lesson: { method, practice } };
  }
}
