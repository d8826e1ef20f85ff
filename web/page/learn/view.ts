// Draws the lesson: what to do next, and the stage's tiles and homes on the board.

import { replay } from "../game/moves.js";
import { shownMoves } from "../game/play.js";
import { type Game, isMethod } from "../state/scene.js";
import { type State, state } from "../state/store.js";
import type { Face, Mark } from "../ui/board-view.js";
import { element, html, menu, onClick, setChildren, setProperties, setShown, setText, setValue } from "../ui/dom.js";
import { capitalised } from "../ui/words.js";
import { learn, practise } from "./actions.js";
import { countDone, courseOf, type Stage } from "./stages.js";

const method = menu("method", [], (choice) => isMethod(choice) && learn(choice));
const practice = menu("practice", [], (choice) => practise(choice ? Number(choice) : undefined));
const inStages = element("in-stages", HTMLInputElement);

interface Standing {
  stages: Stage[];
  done: number;
  /** The stage to work on. There is none once the board, or the stage that is practised, is done. */
  present?: Stage;
}

export function standingOf(game: Game, now: State): Standing {
  const stages = courseOf(now)?.stages ?? [];
  const cells = replay(game.puzzle, shownMoves(game, now.activity));
  const done = Math.max(0, countDone(stages, game.puzzle, cells));
  return { stages, done, present: done > (game.lesson?.practice?.stage ?? Infinity) ? undefined : stages[done] };
}

/** The present stage's tiles and their homes stand out, and the tiles that are placed are dimmed. */
export function withLesson(face: Face, game: Game, now: State): Face {
  const { stages, done, present } = standingOf(game, now);
  if (stages.length === 0 || face.isSolved) return face;
  const placed = new Set(stages.slice(0, done).flatMap(({ homes }) => homes.map(({ cell }) => cell)));
  const wanted = new Set(present?.homes.map(({ tile }) => tile));
  const pieces = face.pieces.map((piece, cell) => {
    const mark: Mark = placed.has(cell) ? "placed" : wanted.has(piece.content) ? "wanted" : "waiting";
    return { ...piece, marks: [...piece.marks, mark] };
  });
  return { ...face, pieces, homes: present?.homes };
}

function wordsFor({ lesson }: Game, { stages, done, present }: Standing): [title: string, advice: string] {
  const practised = lesson?.practice && stages[lesson.practice.stage];
  if (present) {
    const lead = present === practised ? "Practise" : `Stage ${done + 1} of ${stages.length}:`;
    return [`${lead} ${present.name}`, present.advice];
  }
  if (practised) return [`${capitalised(practised.name)}: done`, ""];
  return stages.length > 0 ? ["Every stage is done", ""] : ["Learn", ""];
}

export function drawLesson(now: State): void {
  const { game } = now.scene;
  const lesson = game?.lesson;
  html("mode-play").setAttribute("aria-pressed", String(!lesson));
  html("mode-learn").setAttribute("aria-pressed", String(lesson !== undefined));
  inStages.checked = lesson !== undefined;
  document.body.classList.toggle("learning", lesson !== undefined);
  for (const id of ["lesson", "course"]) setShown(id, lesson);
  if (!game || !lesson) return;

  const standing = standingOf(game, now);
  const { stages, done, present } = standing;
  const [title, advice] = wordsFor(game, standing);
  setText("lesson-title", title);
  setText("lesson-advice", courseOf(now)?.refusal ?? advice);
  setProperties(html("lesson-bar"), { done, stages: Math.max(1, stages.length) });
  setShown("practise-again", lesson.practice && stages.length > 0 && !present);
  setChildren("practice", courseOf(now), () => [
    new Option("Every stage", ""),
    ...stages.map(({ name }, index) => new Option(capitalised(name), String(index))),
  ]);
  setValue(method, lesson.method);
  setValue(practice, lesson.practice?.stage ?? "");
}

onClick({
  "mode-play": () => learn(undefined),
  "mode-learn": () => learn(state.scene.game?.lesson?.method ?? state.settings.method),
  "practise-again": () => practise(state.scene.game?.lesson?.practice?.stage),
});
inStages.onchange = () => void learn(inStages.checked ? state.settings.method : undefined);
