// Draws the solution's card: a search's progress, or an answer and the next step of it.

import type { Progress } from "../../package/background.js";
import { standingOf } from "../learn/view.js";
import { describeGoal } from "../setup/goals.js";
import type { Game, Puzzle, Settings, Solution } from "../state/scene.js";
import { changeSettings, type State } from "../state/store.js";
import { setPace } from "../ui/board-view.js";
import {
  copyOnClick,
  element,
  html,
  menu,
  onClick,
  setAvailable,
  setIcon,
  setProperties,
  setShown,
  setText,
  setValue,
} from "../ui/dom.js";
import { reportFailure } from "../ui/notice.js";
import {
  ARROWS,
  counted,
  describeBound,
  describeCost,
  describeEffort,
  describeProof,
  figure,
  WAYS,
} from "../ui/words.js";
import { jumpTo, playOrPause, rejoinSolution, solutionText, stepBack, stepForward } from "./follow.js";
import { countRuns, directionOf, originOf, replay, stepAt } from "./moves.js";
import { followed, outlookAt, stepsByRuns } from "./plans.js";
import { solve } from "./search.js";

const slider = element("position", HTMLInputElement);
const byRuns = element("by-runs", HTMLInputElement);
const speed = menu(
  "speed",
  ["2", "5", "15", "60", "600"].map((rate) => [rate, `${rate}/s`]),
  (choice) => changeSettings({ speed: choice as Settings["speed"] }),
);
const notation = menu(
  "notation",
  [
    ["tiles", "Tile moves: RRD"],
    ["blank", "Blank moves: LLU"],
    ["numbers", "Numbers: 8 7 4"],
    ["cells", "Cells: 2,1 2,0"],
    ["runs", "Runs: R2D"],
  ],
  (choice) => changeSettings({ notation: choice as Settings["notation"] }),
);

interface Card {
  phase: "idle" | "searching" | "optimal" | "bounded" | "staged";
  verdict?: string;
  explanation?: string;
  cost?: number;
  lowerBound?: number;
  effort?: string;
}

/** A solution that ends anywhere but in the usual order says where. */
function describeEnd({ puzzle, photo }: Game): string {
  const isUsual = puzzle.goalName === "standard" || photo?.isPicture;
  return isUsual ? "" : `Goal: ${describeGoal(puzzle.goalName ?? puzzle.goal, puzzle)}. `;
}

function drawCard(game: Game | undefined, { phase, verdict, explanation, cost, lowerBound = 0, effort }: Card): void {
  html("solution").dataset.state = document.body.dataset.solution = phase;
  setShown("solution", phase !== "idle");
  setText("verdict", verdict);
  setText("explanation", game && describeEnd(game) + (explanation ?? ""));
  setText("effort", effort);
  setText("length", cost === undefined ? "…" : figure(cost));
  const unit = game?.puzzle.costs ? "total cost" : cost === 1 ? "move" : "moves";
  setText("length-unit", cost === undefined ? "" : `${unit}${phase === "searching" ? " so far" : ""}`);
  setShown("keep-searching", phase === "bounded");
  setShown("proof", phase === "searching");
  html("proved").style.width = `${cost ? (100 * lowerBound) / cost : 0}%`;
  setShown("playback", phase !== "idle" && phase !== "searching");
}

function cardOfSearch(puzzle: Puzzle, progress: Progress): Card {
  const { building, best, lower_bound, generated, seconds, workers, iteration_share: share } = progress;
  const percent = Math.floor(100 * (share ?? 0));
  const next = percent > 0 && percent < 100 ? ` The next bound is ${percent}% proved.` : "";
  return {
    phase: "searching",
    verdict: building === undefined ? "Searching" : `Building a table: ${Math.round(building * 100)}%`,
    explanation: describeBound(puzzle, lower_bound),
    cost: best?.cost,
    lowerBound: lower_bound,
    effort: describeEffort(generated, seconds, workers) + next,
  };
}

function cardOfSolution({ puzzle }: Game, solution: Solution): Card {
  const outlook = outlookAt(puzzle, solution, solution.shownFrom);
  if (solution.method) return { ...outlook, phase: "staged", verdict: "In stages" };
  return {
    ...outlook,
    phase: outlook.isOptimal ? "optimal" : "bounded",
    verdict: outlook.isOptimal ? "Proved optimal" : "Not proved optimal",
    explanation: describeProof(puzzle, outlook),
    effort: solution.seconds > 0 ? describeEffort(solution.generated, solution.seconds) : undefined,
  };
}

function drawStep(game: Game, { line, shownFrom }: Solution, now: State): void {
  const { settings, activity } = now;
  const { puzzle, moves } = game;
  const inRuns = stepsByRuns(game, settings);
  const count = (from: number): number => (inRuns ? countRuns(line.slice(from), puzzle) : line.length - from);
  const [total, left] = [count(shownFrom), count(moves.length)];
  const step = stepAt(line, moves.length, inRuns, puzzle);
  const last = step.at(-1);
  const unit = inRuns && puzzle.metric === "single" ? "Step" : "Move";
  const tile = last === undefined ? undefined : replay(puzzle, moves)[originOf(last)];
  const pushed = step.length > 1 ? ` · ${counted(step.length, "tile")}` : "";
  const stage = game.lesson && standingOf(game, now).present;
  html("step").setAttribute("aria-live", activity.isPlaying ? "off" : "polite");
  setText("step-arrow", last === undefined ? "✓" : ARROWS[directionOf(last)]);
  setText("step-text", last === undefined ? "Solved" : `Slide ${tile} ${WAYS[directionOf(last)]}`);
  setText(
    "step-count",
    left
      ? `${unit} ${figure(total - left + 1)} of ${figure(total)}${pushed}${stage ? ` · ${stage.name}` : ""}`
      : "Nothing left to do",
  );

  const [played, length] = [moves.length - shownFrom, line.length - shownFrom];
  slider.max = String(length);
  setValue(slider, played);
  setProperties(slider, { played: `${(100 * played) / Math.max(1, length)}%` });
  slider.setAttribute("aria-valuetext", `${figure(total - left)} of ${counted(total, unit.toLowerCase())}`);
  for (const id of ["first", "back"]) setAvailable(id, played > 0);
  for (const id of ["next", "last"]) setAvailable(id, played < length);
  html("play").setAttribute("aria-label", activity.isPlaying ? "Pause" : "Play");
  setIcon("play-icon", activity.isPlaying ? "pause" : "play");
  setValue(speed, settings.speed);
  setValue(notation, settings.notation);
  byRuns.checked = inRuns;
  setShown("by-runs-row", puzzle.metric === "single");
}

export function drawSolution(now: State): void {
  const [{ game }, { search, isPlaying, viewed }] = [now.scene, now.activity];
  const solution = game && !viewed ? followed(game, game.solution) : undefined;
  setPace(isPlaying ? Number(now.settings.speed) : 1);

  const kept = game && !solution && !search && !viewed && game.solution;
  setShown("kept", kept);
  if (kept) {
    const { cost, isOptimal } = outlookAt(game.puzzle, kept, kept.from);
    setText(
      "kept-text",
      `You have left ${isOptimal ? "an optimal" : "a"} solution (${describeCost(game.puzzle, cost)}).`,
    );
  }

  if (game && search?.progress) return drawCard(game, cardOfSearch(game.puzzle, search.progress));
  if (!game || search || !solution) return drawCard(game, { phase: "idle" });
  drawCard(game, cardOfSolution(game, solution));
  drawStep(game, solution, now);
}

onClick({
  first: () => jumpTo(0),
  back: stepBack,
  next: stepForward,
  last: () => jumpTo(Infinity),
  play: playOrPause,
  rejoin: rejoinSolution,
  "keep-searching": () => solve("none"),
});
slider.oninput = () => jumpTo(slider.valueAsNumber);
byRuns.onchange = () => changeSettings({ stepsByRuns: byRuns.checked });
copyOnClick("copy-moves", () =>
  solutionText().catch((error: unknown) => void reportFailure(error, () => html("copy-moves").click())),
);
