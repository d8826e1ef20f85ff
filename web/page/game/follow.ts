// Steps and animates through the solution.

import { write } from "../../package/background.js";
import type { Game, Solution } from "../state/scene.js";
import { changeActivity, state, watch } from "../state/store.js";
import { continuesRun, stepAt } from "./moves.js";
import { followed, sharedLength, stepsByRuns } from "./plans.js";
import { branch, setMoves } from "./play.js";
import { question, writtenMoves } from "./written.js";

/** A hidden tab gets no frames, and should not skip ahead when it is shown again. */
const MAX_MILLISECONDS_A_FRAME = 250;

function following(): { game: Game; solution: Solution } | undefined {
  const { game } = state.scene;
  const solution = game && !state.activity.search && !state.activity.viewed ? followed(game, game.solution) : undefined;
  return game && solution && { game, solution };
}

/** Goes to the place on the solution's line that `choose` picks. */
function seek(choose: (game: Game, solution: Solution) => number, isPlaying = false): void {
  const { game, solution } = following() ?? {};
  if (!game || !solution) return changeActivity({ isPlaying: false });
  const { line, shownFrom } = solution;
  const place = Math.max(shownFrom, Math.min(choose(game, solution), line.length));
  if (place === game.moves.length) return changeActivity({ isPlaying: false });
  setMoves(game, line.slice(0, place), { isPlaying: isPlaying && place < line.length });
}

function afterSteps(game: Game, { line }: Solution, count: number): number {
  let place = game.moves.length;
  const byRuns = stepsByRuns(game, state.settings);
  for (let step = 0; step < count; step++) place += stepAt(line, place, byRuns, game.puzzle).length;
  return place;
}

export function stepForward(): void {
  seek((game, solution) => afterSteps(game, solution, 1));
}

export function stepBack(): void {
  seek((game, { line }) => {
    let place = game.moves.length - 1;
    while (stepsByRuns(game, state.settings) && continuesRun(line, place, game.puzzle)) place--;
    return place;
  });
}

/** Goes to the position after this many single-tile moves of the solution on show. */
export function jumpTo(played: number): void {
  seek((_, { shownFrom }) => shownFrom + played);
}

export function playOrPause(): void {
  const { game, solution } = following() ?? {};
  if (!game || !solution || state.activity.isPlaying) return changeActivity({ isPlaying: false });
  if (game.moves.length === solution.line.length) jumpTo(0);
  changeActivity({ isPlaying: true });
}

let frame = 0;

watch((now, before) => {
  if (Boolean(now.activity.isPlaying) === Boolean(before.activity.isPlaying)) return;
  cancelAnimationFrame(frame);
  if (!now.activity.isPlaying) return;
  let [last, stepsDue] = [performance.now(), 0.5];
  frame = requestAnimationFrame(function tick() {
    frame = requestAnimationFrame(tick);
    stepsDue += (Math.min(performance.now() - last, MAX_MILLISECONDS_A_FRAME) / 1000) * Number(state.settings.speed);
    last = performance.now();
    if (stepsDue >= 1) seek((game, solution) => afterSteps(game, solution, Math.floor(stepsDue)), true);
    stepsDue %= 1;
  });
});

/** Goes back to where the player left the solution. The moves since then stay among the earlier games. */
export function rejoinSolution(): void {
  const { game } = state.scene;
  if (!game?.solution) return;
  const { line, from } = game.solution;
  const moves = line.slice(0, Math.max(from, sharedLength(game.moves, game.solution)));
  branch(game, moves, { announcement: "Back on the solution." });
}

/** The solution on show, in the chosen notation. */
export async function solutionText(): Promise<string> {
  const { game, solution } = following() ?? {};
  if (!game || !solution) return "";
  const { board, rules } = question(game.puzzle, solution.line.slice(0, solution.shownFrom));
  const moves = writtenMoves(solution.line.slice(solution.shownFrom), game.puzzle);
  return write(board, moves, { ...rules, notation: state.settings.notation });
}
