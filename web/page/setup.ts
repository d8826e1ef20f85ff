// The form that chooses the puzzle.

import { type Limits, type Puzzle, read, scramble, TaquinError } from "../package/background.js";
import { element, html } from "./dom.js";
import { describeError, grid } from "./words.js";

/** Beyond this, tiles are too small to read. */
const LONGEST_SIDE = 32;

const form = element("setup", HTMLFormElement);
const width = element("width", HTMLSelectElement);
const height = element("height", HTMLSelectElement);
const goal = element("goal", HTMLSelectElement);
const limit = element("limit", HTMLSelectElement);
const texts = { board: element("board-text", HTMLTextAreaElement), goal: element("goal-text", HTMLTextAreaElement) };
const squares = [...html("squares").querySelectorAll("button")];

export interface SetupListener {
  /** A new puzzle is being made, so the solver is needed. */
  onRequest(): void;
  onPuzzle(puzzle: Puzzle): void;
}

export class Setup {
  private puzzle?: Puzzle;
  /** Whether the board is a scramble, which a new goal may replace, and not the player's own. */
  private isScramble = false;

  constructor(private readonly listener: SetupListener) {
    for (const side of [width, height]) {
      for (let length = 1; length <= LONGEST_SIDE; length++) side.add(new Option(String(length)));
      side.value = "4";
      side.onchange = () => void this.resize();
    }
    for (const square of squares) {
      square.onclick = () => {
        width.value = height.value = square.value;
        void this.resize();
      };
    }
    goal.onchange = () => {
      showGoal(goal.value);
      if (goal.value !== "custom") void (this.isScramble ? this.scramble() : this.read());
    };
    texts.board.oninput = () => (this.isScramble = false);
    form.onkeydown = (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
    };
    form.onsubmit = (event) => {
      event.preventDefault();
      void this.read().then((isRead) => isRead && html("board").focus());
    };
  }

  get limits(): Limits {
    if (limit.value === "auto") return {};
    return limit.value === "none" ? { optimal: true } : { timeLimit: Number(limit.value) };
  }

  /** Starts from a shared board or, with none, from a scramble. Says whether that worked. */
  open(board: string | null, wantedGoal: string): Promise<boolean> {
    const isNamed = wantedGoal !== "custom" && [...goal.options].some((option) => option.value === wantedGoal);
    showGoal(isNamed ? wantedGoal : "custom");
    texts.goal.value = isNamed ? "" : wantedGoal;
    texts.board.value = board ?? "";
    return board === null ? this.scramble() : this.read();
  }

  scramble(): Promise<boolean> {
    // A goal of the player's own has its own size.
    const size = goal.value === "custom" && /\d/.test(texts.goal.value) ? undefined : `${width.value}x${height.value}`;
    return this.use(true, async () => {
      let puzzle = await scramble({ size, goal: goalText() });
      // On tiny boards an even draw is often the goal itself, and on some it always is.
      for (let tries = 0; tries < 20 && puzzle.board === puzzle.goal; tries++) {
        puzzle = await scramble({ size, goal: goalText() });
      }
      return puzzle;
    });
  }

  private read(): Promise<boolean> {
    const board = texts.board.value;
    return this.use(false, () =>
      read(board, { goal: goalText() }).catch((error: unknown) =>
        // A flat list that is no square may have the chosen size.
        read(board, { goal: goalText(), size: `${width.value}x${height.value}` }).catch((sized: unknown) => {
          throw sized instanceof TaquinError && sized.status === "unsolvable" ? sized : error;
        }),
      ),
    );
  }

  private resize(): Promise<boolean> {
    if (goal.value === "custom") showGoal(this.puzzle?.goal_name ?? "standard");
    return this.scramble();
  }

  private async use(isScramble: boolean, make: () => Promise<Puzzle>): Promise<boolean> {
    this.listener.onRequest();
    try {
      const puzzle = await make();
      if (Math.max(puzzle.width, puzzle.height) > LONGEST_SIDE) {
        throw new Error(`this page shows up to ${LONGEST_SIDE} tiles a side; the taquin command takes 256`);
      }
      [this.puzzle, this.isScramble] = [puzzle, isScramble];
      show(puzzle);
      this.listener.onPuzzle(puzzle);
      return true;
    } catch (error) {
      const field =
        error instanceof TaquinError && error.input === "goal" && goal.value === "custom" ? "goal" : "board";
      complain(field, describeError(error, texts[field].value));
      html(`${field}-error`).scrollIntoView({ block: "nearest" });
      return false;
    }
  }
}

function goalText(): string {
  return goal.value === "custom" ? texts.goal.value : goal.value;
}

function showGoal(choice: string): void {
  goal.value = choice;
  html("own-goal").hidden = choice !== "custom";
}

function show(puzzle: Puzzle): void {
  [width.value, height.value] = [String(puzzle.width), String(puzzle.height)];
  for (const square of squares) {
    square.setAttribute("aria-pressed", String(square.value === width.value && square.value === height.value));
  }
  showGoal(puzzle.goal_name ?? "custom");
  texts.board.value = grid(puzzle.board);
  texts.goal.value = grid(puzzle.goal);
  texts.board.rows = texts.goal.rows = Math.max(3, Math.min(puzzle.height, 8));
  complain("board", "");
  if (puzzle.warning) html("board-error").textContent = describeError(puzzle.warning);
}

/** Shows a message beside one field, and clears the other's. */
function complain(field: keyof typeof texts, message: string): void {
  for (const [name, text] of Object.entries(texts)) {
    html(`${name}-error`).textContent = name === field ? message : "";
    text.setAttribute("aria-invalid", String(name === field && message !== ""));
  }
}
