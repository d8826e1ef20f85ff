// Draws the form that chooses the puzzle.

import { readCosts } from "../game/written.js";
import type { Metric, Puzzle, Settings } from "../state/scene.js";
import { changeSettings, type State, state } from "../state/store.js";
import { miniatureOf } from "../ui/board-view.js";
import { button, element, html, menu, onClick, setChildren, setShown, setText, setValue } from "../ui/dom.js";
import { GOALS, SIDES } from "../ui/words.js";
import {
  chooseGoal,
  chooseRules,
  discardTyping,
  type Form,
  formOf,
  hasText,
  resize,
  sizeOf,
  submitForm,
  type,
} from "./puzzles.js";
import { areByNumber, costsByNumber } from "./verdict.js";

const form = element("setup", HTMLFormElement);
const texts = { board: element("board-text", HTMLTextAreaElement), goal: element("goal-text", HTMLTextAreaElement) };
const squares = [...html("squares").querySelectorAll("button")];
const width = menu("width", SIDES, (side) => resize({ width: Number(side) }));
const height = menu("height", SIDES, (side) => resize({ height: Number(side) }));
const goal = menu("goal", GOALS, (choice) => chooseGoal(choice as Form["goal"]));
const metric = menu("metric", [], (choice) => chooseRules({ metric: choice as Metric }));
const costs = menu("costs", [], chooseCosts);
const costsText = element("costs-text", HTMLInputElement);
const limit = menu("limit", [], (choice) => changeSettings({ limit: choice as Settings["limit"] }));

let shownPuzzle: Puzzle | undefined;

/** The player's own costs begin as all ones. */
function chooseCosts(choice: string): void {
  const puzzle = state.scene.game?.puzzle;
  if (!puzzle) return;
  const byNumber = costsByNumber(puzzle.tiles);
  const chosen = { number: byNumber, own: byNumber.map(() => 1) }[choice];
  chooseRules({ metric: "single", costs: chosen });
}

function drawRules(puzzle: Puzzle | undefined, complaint: State["activity"]["complaint"]): void {
  setValue(metric, puzzle?.metric ?? "single");
  setValue(costs, !puzzle?.costs ? "" : areByNumber(puzzle.costs) ? "number" : "own");
  setShown("own-costs", puzzle?.costs);
  // The field is the player's to type in until the puzzle changes.
  if (puzzle !== shownPuzzle) costsText.value = puzzle?.costs?.join(", ") ?? "";
  shownPuzzle = puzzle;
  setText("rules-error", complaint?.field === "rules" ? complaint.message : "");
}

export function drawSetup({ scene, settings, activity: { complaint } }: State): void {
  const [shown, size] = [formOf(scene), sizeOf(scene)];
  setValue(width, size.width);
  setValue(height, size.height);
  for (const square of squares) {
    square.setAttribute("aria-pressed", String(square.value === width.value && square.value === height.value));
  }
  setValue(goal, shown.goal);
  setValue(limit, settings.limit);
  setShown("own-goal", shown.goal === "custom");
  setShown("discard", scene.game && scene.typing);
  setShown("pending", hasText(scene.typing) && !complaint);
  const puzzle = scene.game?.puzzle;
  setChildren("goal-preview", puzzle, () => (puzzle ? [miniatureOf(puzzle.goal, puzzle)] : []));
  drawRules(puzzle, complaint);

  setValue(texts.board, shown.board);
  setValue(texts.goal, shown.goalText);
  for (const [field, text] of Object.entries(texts)) {
    const own = complaint?.field === field ? complaint : undefined;
    text.rows = Math.max(3, Math.min(size.height, 8));
    text.setAttribute("aria-invalid", String(own !== undefined && !own.isWarning));
    html(`${field}-error`).classList.toggle("warning", Boolean(own?.isWarning));
    setText(`${field}-error`, own?.message);
  }
  setChildren("remedies", complaint, () => complaint?.remedies?.map(({ label, apply }) => button(label, apply)) ?? []);
}

for (const square of squares) {
  square.onclick = () => void resize({ width: Number(square.value), height: Number(square.value) });
}
texts.board.oninput = () => type({ board: texts.board.value });
texts.goal.oninput = () => type({ goal: "custom", goalText: texts.goal.value });
costsText.onchange = () => chooseRules({ metric: "single", costs: readCosts(costsText.value) });
form.onkeydown = (event) => {
  // Enter would submit the board, which starts its game again.
  if (event.key === "Enter" && event.target === costsText) {
    event.preventDefault();
    return costsText.blur();
  }
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
};
form.onsubmit = (event) => {
  event.preventDefault();
  void submitForm().then((isUsed) => isUsed && html("board").focus());
};
onClick({ discard: discardTyping });
