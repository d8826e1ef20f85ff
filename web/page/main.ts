// Ties the page together: it is drawn from the state whenever that changes.

import { goalOf } from "./editor/draft.js";
import { drawEditor, editorControls, faceOfDraft } from "./editor/view.js";
import { drawReview } from "./game/review-view.js";
import { proveAcrossReloads } from "./game/search.js";
import { drawSolution } from "./game/solution-view.js";
import { drawGame, faceOfGame, gameControls } from "./game/view.js";
import { drawLesson, withLesson } from "./learn/view.js";
import { offerInstalling, workOffline } from "./offline/register.js";
import { drawFramer, drawPictureButtons } from "./pictures/view.js";
import { listSaves } from "./saved/view.js";
import { openAddress } from "./setup/arrival.js";
import { describeGoal } from "./setup/goals.js";
import { whenSettled } from "./setup/puzzles.js";
import { drawSetup } from "./setup/view.js";
import { linkTo } from "./state/address.js";
import { readSettings, writeSettings } from "./state/saves.js";
import { modeOf, type Scene } from "./state/scene.js";
import { changeSettings, type State, state, watch } from "./state/store.js";
import * as timeline from "./state/timeline.js";
import { upgradeVersion1 } from "./state/version-1.js";
import { directAttention } from "./ui/attention.js";
import { clearBoard, drawBoard } from "./ui/board-view.js";
import { copyOnClick, setText } from "./ui/dom.js";
import { ignoreStrayDoubleClicks, listenToPlayer } from "./ui/input.js";
import { drawNotice } from "./ui/notice.js";

function goalInUse({ game, draft }: Scene): string {
  if (draft) return describeGoal(goalOf(draft), draft, draft.photo);
  return game ? describeGoal(game.puzzle.goalName ?? game.puzzle.goal, game.puzzle, game.photo) : "";
}

function draw(now: State): void {
  const { game, draft, framing } = now.scene;
  document.body.dataset.mode = modeOf(now.scene);
  if (draft) drawBoard(faceOfDraft(draft, now));
  else if (game) drawBoard(withLesson(faceOfGame(game, now), game, now));
  else clearBoard();
  if (draft) drawEditor(draft, now);
  if (framing) drawFramer(framing, now);
  for (const view of [drawGame, drawLesson, drawSolution, drawReview, drawSetup, drawPictureButtons, drawNotice])
    view(now);
  setText("goal-name", goalInUse(now.scene));
  setText("announcer", now.activity.announcement);
}

upgradeVersion1();
changeSettings(readSettings() ?? {});
watch((now, before) => {
  const focused = document.activeElement;
  draw(now);
  directAttention(now, before, focused);
  if (now.settings !== before.settings) writeSettings(now.settings);
});
draw(state);

listenToPlayer({ play: gameControls, edit: editorControls });
ignoreStrayDoubleClicks();
copyOnClick("share", () => {
  const { game } = state.scene;
  return game ? linkTo(game) : location.href;
});
offerInstalling();

timeline.start(openAddress);
proveAcrossReloads();
listSaves();
// Filling the cache would otherwise compete with the solver's own download.
void whenSettled().then(workOffline);
