// Ties the page together: one game, and at most one search for it.

import * as taquin from "../package/background.js";
import { readAddress, writeAddress } from "./address.js";
import { drawBoard, layOut, showPicture } from "./board-view.js";
import { copyOnClick, html, setAvailable, setIcon } from "./dom.js";
import { Game } from "./game.js";
import { listenToPlayer } from "./input.js";
import { offerPictures } from "./picture.js";
import { Playback } from "./playback.js";
import { Setup } from "./setup.js";
import { describeProof, drawProgress, drawSolution } from "./solution-view.js";
import { describeError, describeStep, figure, moveCount } from "./words.js";

/** Progress would only flicker for a search that ends sooner. */
const SECONDS_UNSEEN = 0.15;

let game: Game | undefined;
let search: AbortController | undefined;
let hinted: taquin.Step | undefined;
/** Counts the changes to the board, so that a late reply about an earlier board can be ignored. */
let changes = 0;
let isHinting = false;
/** A shared address stays as it is: rewriting it keeps the browser busy just when the search begins. */
let isOpeningLink = false;

const setup = new Setup({
  onRequest: () => search?.abort(),
  onPuzzle(puzzle) {
    game = new Game(puzzle);
    layOut(game);
    if (!isOpeningLink) writeAddress(puzzle);
    boardChanged("Tap, swipe or use the arrow keys.");
    announce(`New board, ${puzzle.width} by ${puzzle.height}.`);
  },
});

const playback = new Playback({
  place: () => ({
    played: game?.solution ? game.position - game.solution.from : 0,
    length: game?.solution?.answer.length ?? 0,
  }),
  seek(played) {
    if (!game?.solution) return;
    const before = game.position;
    game.seek(game.solution.from + played);
    if (game.position === before) return;
    boardChanged();
    if (playback.isPlaying) return;
    announce(game.position === before + 1 ? describeStep(game.stepAt(before)!) : `After ${moveCount(played)}.`);
  },
});

function say(message: string): void {
  if (html("message").textContent !== message) html("message").textContent = message;
}

/** Tells screen readers what everyone else can see. */
function announce(message: string): void {
  html("announcer").textContent = message;
}

function draw(): void {
  if (game) drawBoard(game, hinted);
  if (!search) drawSolution(game);
  html("move-count").textContent = moveCount(game?.position ?? 0);
  html("solve-label").textContent = search ? "Stop" : "Solve";
  setIcon("solve-icon", search ? "stop" : "solve");
  setAvailable("undo", (game?.position ?? 0) > 0);
  setAvailable("hint", game?.isSolved === false && !search && !isHinting);
  setAvailable("solve", game !== undefined);
}

function boardChanged(message = ""): void {
  changes++;
  search?.abort();
  search = hinted = undefined;
  if (!game?.solution) playback.pause();
  say(
    game?.isSolved ? (game.position > 0 ? `Solved in ${moveCount(game.position)}!` : "This board is solved.") : message,
  );
  draw();
}

function play(choose: (game: Game) => taquin.Step[]): void {
  const steps = game ? choose(game) : [];
  if (steps.length === 0) return;
  playback.pause();
  for (const step of steps) game?.play(step);
  boardChanged();
  announce(steps.map(describeStep).join(", "));
}

function undo(): void {
  const step = game?.stepAt(game.position - 1);
  if (!game || !step) return;
  playback.pause();
  game.seek(game.position - 1);
  boardChanged();
  announce(`Took back ${describeStep(step)}.`);
}

function chooseNextBlank(): void {
  if (!game) return;
  game.chooseNextBlank();
  draw();
  announce(`Blank in row ${game.blank.row + 1}, column ${game.blank.column + 1}.`);
}

/** The first step of the best solution known, which is the one on show if the player is following it. */
async function findHint(game: Game): Promise<{ step?: taquin.Step; length: number; status: string }> {
  if (game.solution) {
    const { answer, from } = game.solution;
    return { step: game.stepAt(game.position), length: from + answer.length - game.position, status: answer.status };
  }
  const { rows, puzzle } = game;
  const found = await taquin.hint(rows, {
    goal: puzzle.goal,
    quick: true,
    timeLimit: puzzle.tiles.length > 16 ? 1 : 3,
  });
  const [step] = await taquin.steps(rows, found.best[0] ?? "", { goal: puzzle.goal });
  return { ...found, step };
}

async function hint(): Promise<void> {
  if (!game || game.isSolved || search || isHinting) return;
  const asked = changes;
  playback.pause();
  isHinting = true;
  say("Thinking…");
  draw();
  try {
    const { step, length, status } = await findHint(game);
    if (asked !== changes || !step) return;
    hinted = step;
    say(`Slide ${describeStep(step)}. ${status === "optimal" ? "Exactly" : "At most"} ${figure(length)} to go.`);
  } catch (error) {
    say(describeError(error));
  } finally {
    isHinting = false;
    draw();
  }
}

async function solveOrStop(): Promise<void> {
  if (search) return search.abort();
  if (!game) return;
  playback.pause();
  const own = (search = new AbortController());
  const { rows, position, solution } = game;
  const { goal } = game.puzzle;
  say("");
  announce("Solving.");
  draw();
  try {
    const answer = await taquin.solve(rows, {
      ...setup.limits,
      goal,
      knownSolution: solution && movesAfter(solution.answer, position - solution.from),
      signal: own.signal,
      onProgress: (progress) => search === own && progress.seconds > SECONDS_UNSEEN && drawProgress(progress),
    });
    const steps = await taquin.steps(rows, answer.moves, { goal });
    if (search !== own) return;
    game.adopt(answer, steps, position);
    hinted = undefined;
    announce(`A solution of ${moveCount(answer.length)}. ${describeProof(answer)}`);
    // For the benchmark, and for the browser's own profiler.
    performance.mark("answer", { detail: answer });
  } catch (error) {
    if (search === own) say(describeError(error));
  } finally {
    if (search === own) search = undefined;
    draw();
  }
}

/** With one blank a move is a letter, and with several it is a word. */
function movesAfter({ moves, length }: taquin.Answer, played: number): string {
  return moves.length === length ? moves.slice(played) : moves.split(" ").slice(played).join(" ");
}

html("scramble").onclick = () => void setup.scramble();
html("undo").onclick = undo;
html("hint").onclick = hint;
html("solve").onclick = solveOrStop;
listenToPlayer(play, { u: undo, b: chooseNextBlank, h: () => void hint(), s: () => void solveOrStop() });
copyOnClick("share", () => location.href);
copyOnClick("copy-moves", () => game?.solution?.answer.moves ?? "");
offerPictures(showPicture);
draw();

const shared = readAddress();
isOpeningLink = shared.board !== null;
const isOpen = await setup.open(shared.board, shared.goal);
isOpeningLink = false;
if (!isOpen) say("No board yet. Correct it in the form, or scramble.");
else if (shared.solve) await solveOrStop();
