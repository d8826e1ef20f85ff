// Draws the solution card: a search's progress, or an answer and the place in it.

import type { Answer, Progress } from "../package/background.js";
import { create, element, html, setAvailable } from "./dom.js";
import type { Game } from "./game.js";
import { ARROWS, describeEffort, figure, moveCount } from "./words.js";

/** The strip shows this many moves that were played, and then as many as fit. */
const MOVES_BEHIND = 2;
const MOVES_IN_STRIP = 14;

interface Card {
  state: "idle" | "searching" | Answer["status"];
  explanation: string;
  verdict?: string;
  length?: number;
  lowerBound?: number;
  effort?: string;
}

function setText(id: string, text: string | undefined): void {
  Object.assign(html(id), { textContent: text ?? "", hidden: text === undefined });
}

function drawCard({ state, explanation, verdict, length, lowerBound = 0, effort }: Card): void {
  html("solution").dataset.state = state;
  setText("verdict", verdict);
  setText("explanation", explanation);
  setText("effort", effort);
  setText("length", length === undefined ? "…" : figure(length));
  setText(
    "length-unit",
    length === undefined ? "" : `${length === 1 ? "move" : "moves"}${state === "searching" ? " so far" : ""}`,
  );
  html("headline").hidden = state === "idle";
  html("proof").hidden = state === "idle" || state === "optimal";
  html("proved").style.width = `${length ? (100 * lowerBound) / length : 0}%`;
  html("playback").hidden = state === "idle" || state === "searching" || length === 0;
}

export function describeProof({ status, length, lower_bound }: Answer): string {
  if (status === "optimal") return "No shorter solution exists.";
  return `At most ${moveCount(length - lower_bound)} longer than the shortest, which takes at least ${figure(lower_bound)}.`;
}

export function drawProgress({ building, best, lower_bound, generated, seconds }: Progress): void {
  drawCard({
    state: "searching",
    verdict: building === undefined ? "Searching" : `Building a table: ${Math.round(building * 100)}%`,
    explanation: `The shortest takes at least ${moveCount(lower_bound)}.`,
    length: best?.length,
    lowerBound: lower_bound,
    effort: describeEffort(generated, seconds),
  });
}

export function drawSolution(game: Game | undefined): void {
  if (!game?.solution) {
    return drawCard({
      state: "idle",
      explanation: "Press Solve for the shortest way from here, and watch it move by move.",
    });
  }
  const { answer, from } = game.solution;
  drawCard({
    state: answer.status,
    verdict: answer.status === "optimal" ? "Proved optimal" : "Not proved optimal",
    explanation: describeProof(answer),
    length: answer.length,
    lowerBound: answer.lower_bound,
    effort: describeEffort(answer.generated, answer.seconds),
  });

  const played = game.position - from;
  const slider = element("position", HTMLInputElement);
  slider.max = String(answer.length);
  slider.value = String(played);
  slider.style.setProperty("--played", `${(100 * played) / Math.max(1, answer.length)}%`);
  slider.setAttribute("aria-valuetext", `${figure(played)} of ${moveCount(answer.length)}`);
  for (const id of ["first", "back"]) setAvailable(id, played > 0);
  for (const id of ["next", "last"]) setAvailable(id, played < answer.length);

  const first = from + Math.max(0, played - MOVES_BEHIND);
  const chips: HTMLElement[] = [];
  for (let position = first; position < first + MOVES_IN_STRIP; position++) {
    const step = game.stepAt(position);
    if (!step) break;
    const tense = position < game.position ? "past" : position === game.position ? "next" : "";
    chips.push(create("span", `${step.tile}${ARROWS[step.direction]}`, tense));
  }
  html("moves").replaceChildren(...chips);
}
