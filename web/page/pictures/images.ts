// The player's images, by id. IndexedDB holds exactly those that a saved scene names, so whatever drops an image from
// the saves deletes it. A tab keeps those that it has used in memory, for Undo and in case the browser refuses them.

import { createStore, delMany, get, keys, set } from "idb-keyval";
import { readScenes, writeScene } from "../state/saves.js";
import type { Scene, Sheet } from "../state/scene.js";
import { newId, storedTexts } from "../state/storage.js";
import { changeScene, state, watch } from "../state/store.js";
import { warn } from "../ui/notice.js";

/** Enough to read a puzzle of 20 tiles a side. A camera's full size would only take room and time. */
const MAX_PIXELS_A_SIDE = 2048;

const images = new Map<string, Promise<Blob | undefined>>();
let store: ReturnType<typeof createStore> | undefined;
let tidying = Promise.resolve();

function database(): ReturnType<typeof createStore> {
  return (store ??= createStore("taquin", "images"));
}

export function imagesOf({ game, picture, draft, framing }: Scene): string[] {
  const photos = [game?.photo, draft?.photo, ...(draft?.past ?? []).map(({ photo }) => photo), framing];
  const ids = [picture?.image, ...photos.flatMap((photo) => [photo?.image, photo?.finished])];
  return [...new Set(ids.flatMap((id) => id ?? []))];
}

async function tidy(): Promise<void> {
  const held = await keys<string>(database());
  // Ids are looked for in the text, so that a save in any format keeps its images.
  const saves = storedTexts();
  const isNamed = (id: string): boolean => saves.some((text) => text.includes(id));
  const unnamed = held.filter((id) => !isNamed(id));
  await delMany(unnamed, database());
  for (const [id, loading] of images) {
    const image = isNamed(id) && !held.includes(id) && (await loading);
    if (image) await set(id, image, database()).catch(() => warn("This browser could not save the picture."));
  }
}

/** Where IndexedDB is blocked, so is all storage, and the page says that already. */
export function tidyImages(): Promise<void> {
  return (tidying = tidying.then(tidy).catch(() => undefined));
}

// A new game may have pushed an old one out.
watch((now, before) => {
  if (now.scene === before.scene) return;
  if (now.id !== before.id || imagesOf(now.scene).join() !== imagesOf(before.scene).join()) void tidyImages();
});

function withoutImages({ game, picture, draft, framing, ...rest }: Scene, ids: string[]): Scene {
  const kept = <F extends { image: string }>(frame?: F): F | undefined =>
    ids.includes(frame?.image ?? "") ? undefined : frame;
  const bare = <S extends Sheet>(sheet: S): S => ({ ...sheet, photo: kept(sheet.photo) });
  return {
    ...rest,
    game: game && { ...game, photo: kept(game.photo) },
    picture: kept(picture),
    draft: draft && { ...bare(draft), past: draft.past.map(bare) },
    framing: kept(framing),
  };
}

/** Takes images out of every game, and so out of the browser. */
export function forgetImages(ids: string[]): void {
  for (const { id, scene } of readScenes()) {
    if (id !== state.id) writeScene(id, withoutImages(scene, ids), scene);
  }
  changeScene(withoutImages(state.scene, ids), { discarded: undefined });
}

/** The browser decodes the file, and turns it upright. */
async function drawn(file: Blob): Promise<OffscreenCanvasRenderingContext2D> {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = Math.min(1, MAX_PIXELS_A_SIDE / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(Math.ceil(image.width * scale), Math.ceil(image.height * scale));
  const context = canvas.getContext("2d", { willReadFrequently: true })!;
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return context;
}

/** Gives the new image's id. It rejects only if the file is no image. */
export async function addImage(file: File): Promise<string> {
  const { canvas } = await drawn(file);
  const image = await canvas.convertToBlob({ type: file.type === "image/jpeg" ? file.type : "image/png" });
  const id = newId();
  images.set(id, Promise.resolve(image));
  return id;
}

export function findImage(id: string): Promise<Blob | undefined> {
  if (!images.has(id)) {
    const read = async (): Promise<Blob | undefined> => get<Blob>(id, database());
    images.set(
      id,
      read().catch(() => undefined),
    );
  }
  return images.get(id)!;
}

/** Gives nothing if the image is lost or damaged. */
export async function pixelsOf(id: string): Promise<ImageData | undefined> {
  const image = await findImage(id);
  const context = image && (await drawn(image).catch(() => undefined));
  return context?.getImageData(0, 0, context.canvas.width, context.canvas.height);
}
