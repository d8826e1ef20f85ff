// Lists what the browser keeps for the page, to go back to it or to delete it.

import { clearStored, stored } from "../../package/background.js";
import { replay } from "../game/moves.js";
import { isSolved } from "../game/plans.js";
import { stopSearch } from "../game/search.js";
import { findImage, imagesOf, tidyImages } from "../pictures/images.js";
import { deleteScene, holdsWork, readScenes, type Saved, writeScene } from "../state/saves.js";
import type { Scene } from "../state/scene.js";
import { onOthersWrite } from "../state/storage.js";
import { changeActivity, state, watch } from "../state/store.js";
import { reopen } from "../state/timeline.js";
import { miniatureOf } from "../ui/board-view.js";
import { button, create, element, html, iconButton, onClick, setAvailable, setText } from "../ui/dom.js";
import { describeBytes, moveCount } from "../ui/words.js";

const MILLISECONDS_BETWEEN_SIZES = 2000;

const panel = element("saved", HTMLDetailsElement);

function describeProgress({ game, draft, framing }: Scene): string {
  if (!game || (draft ?? framing)) return "being entered";
  return isSolved(game) ? `solved in ${moveCount(game.moves.length)}` : moveCount(game.moves.length);
}

async function remove({ id, scene, playedAt }: Saved): Promise<void> {
  // Undo needs the images, which leave the browser's storage with the game.
  await Promise.all(imagesOf(scene).map(findImage));
  deleteScene(id);
  const apply = (): void => {
    writeScene(id, scene, undefined, playedAt);
    changeActivity({ notice: undefined });
    void refresh();
  };
  changeActivity({ notice: { message: "The game is deleted.", action: { label: "Bring it back", apply } } });
  await refresh();
}

function rowOf(saved: Saved): HTMLElement {
  const { game, draft } = saved.scene;
  const size = draft ?? game?.puzzle;
  const title = `${size ? `${size.width}×${size.height}` : "A photo"}, ${describeProgress(saved.scene)}`;
  const time = new Date(saved.playedAt).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });
  const label = create("span");
  label.append(create("strong", title), " ", create("small", time));
  const choice = button("", () => reopen(saved.id));
  if (game) choice.append(miniatureOf(replay(game.puzzle, game.moves), game.puzzle));
  choice.append(label);
  const deleter = iconButton("close", `Delete the game: ${title}`, () => remove(saved));
  const row = create("li");
  row.append(choice, deleter);
  return row;
}

/** Reading every save takes a while, so the list is drawn only while it is open. */
function drawGames(): void {
  if (!panel.open) return;
  const others = readScenes().filter(({ id, scene }) => id !== state.id && holdsWork(scene));
  html("games").replaceChildren(...others.map(rowOf));
  html("no-games").hidden = others.length > 0;
}

async function drawSizes(): Promise<void> {
  if (!panel.open) return;
  const { tables, proofs } = await stored();
  setText("stored-tables", describeBytes(tables));
  setText("stored-proofs", describeBytes(proofs));
  setAvailable("clear-stored", tables + proofs > 0);
  // Browsers tell this only over HTTPS.
  const usage = (await navigator.storage?.estimate().catch(() => undefined))?.usage;
  setText(
    "stored-total",
    usage ? `With pictures, and the page itself for use offline, about ${describeBytes(usage)} in all.` : "",
  );
}

/** A search would only save its tables and its proof again. */
async function deleteTables(): Promise<void> {
  await stopSearch();
  await clearStored();
  await drawSizes();
}

async function refresh(): Promise<void> {
  drawGames();
  await tidyImages();
  await drawSizes();
}

export function listSaves(): void {
  panel.ontoggle = () => void refresh();
  onClick({ "clear-stored": deleteTables });
  onOthersWrite(drawGames);
  watch((now, before) => now.id !== before.id && drawGames());
  // The solver saves as it goes, in this tab or another.
  setInterval(() => void drawSizes(), MILLISECONDS_BETWEEN_SIZES);
}
