// Draws the review of a finished game.

import type { Loss, Puzzle, Review } from "../state/scene.js";
import type { State } from "../state/store.js";
import { button, create, html, onClick, setChildren, setProperties, setShown, setText } from "../ui/dom.js";
import { capitalised, describeCost, describeStep, figure } from "../ui/words.js";
import { costOf, replay, stepAt } from "./moves.js";
import { awaitsReview, isReviewed, reviewOrStop, view } from "./review.js";

function summaryOf(puzzle: Puzzle, { moves, method, best, isProved, isComplete, losses }: Review): string {
  if (method) return "Choose a stage to try it again.";
  if (costOf(puzzle, moves) === best) {
    return isProved ? "A perfect game: no better one exists." : "The solver found nothing better.";
  }
  const lead =
    losses.length > 0 ? "Choose one of the costliest places to see it on the board." : "No single place is to blame.";
  return isComplete ? lead : `${lead} Not every position was proved, so there may be more.`;
}

/** A stage's moves beside its best, with a bar that is to the scale of the longest stage. */
function describeSplit({ losses }: Review, { name, played, best }: NonNullable<Loss["stage"]>): (Node | string)[] {
  const longest = Math.max(1, ...losses.map(({ stage }) => stage?.played ?? 0));
  const bar = create("i", "", "split");
  setProperties(bar, { best: Math.min(best, played) / longest, played: played / longest });
  const verdict = played > best ? create("em", `lost ${figure(played - best)}`) : create("em", "perfect", "even");
  const counts = create("span", `played ${figure(played)}, best ${figure(best)}`);
  return [create("strong", capitalised(name)), " ", counts, " ", verdict, bar];
}

function describeLoss(puzzle: Puzzle, { moves }: Review, { from, to, lost, better }: Loss): (Node | string)[] {
  const byRuns = puzzle.metric === "multi";
  const cells = replay(puzzle, moves.slice(0, from));
  const [first, last] = [from + 1, to].map((end) => figure(byRuns ? costOf(puzzle, moves.slice(0, end)) : end));
  const played = describeStep(cells, stepAt(moves, from, byRuns, puzzle));
  const what = first === last ? `Move ${first}: ${played}` : `Moves ${first} to ${last}`;
  const instead =
    better.length > 0 ? `Better: ${describeStep(cells, stepAt(better, 0, byRuns, puzzle))}` : "Better left out";
  return [create("strong", what), " ", create("span", instead), " ", create("em", `lost ${figure(lost)}`)];
}

function rowOf(puzzle: Puzzle, review: Review, loss: Loss): HTMLElement {
  const choice = button("", () => view(loss));
  choice.append(...(loss.stage ? describeSplit(review, loss.stage) : describeLoss(puzzle, review, loss)));
  const row = create("li");
  row.append(choice);
  return row;
}

/** A mark on the bar that stands for the whole game. */
function markOf({ moves }: Review, { from, to }: Loss): HTMLElement {
  const mark = create("i");
  setProperties(mark, { from: from / moves.length, length: (to - from) / moves.length });
  return mark;
}

function drawResult(puzzle: Puzzle, review: Review, viewed: Loss | undefined): void {
  setText("review-played", describeCost(puzzle, costOf(puzzle, review.moves)));
  setText("review-best", describeCost(puzzle, review.best));
  setText("review-best-label", `The best${review.isProved ? "" : " found"}${review.method ? ", by stages" : ""}`);
  setShown("review-bar", !review.method);
  setText("review-summary", summaryOf(puzzle, review));
  setChildren("review-bar", review, () => review.losses.map((loss) => markOf(review, loss)));
  setChildren("losses", review, () => review.losses.map((loss) => rowOf(puzzle, review, loss)));
  html("losses")
    .querySelectorAll("button")
    .forEach((choice, index) => choice.setAttribute("aria-pressed", String(review.losses[index] === viewed)));
}

export function drawReview({ scene: { game }, activity }: State): void {
  const isOffered = game !== undefined && awaitsReview(game);
  setShown("review-offer", isOffered);
  setText("review-title", activity.thinking === "review" ? "Reviewing…" : "How well did you do?");
  setText("review-start", activity.thinking === "review" ? "Stop reviewing" : "Review my game");
  setShown("review", game?.review && !isOffered);
  if (!game?.review) return;
  // A review that the player has moved on from makes way for the game.
  html("review").classList.toggle("foremost", isReviewed(game) || activity.viewed !== undefined);
  drawResult(game.puzzle, game.review, activity.viewed);
}

onClick({ "review-start": reviewOrStop });
