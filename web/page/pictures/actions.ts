// The framer, and the picture that it puts on the tiles.

import type { Framing } from "../state/scene.js";
import { changeActivity, changeScene, state } from "../state/store.js";
import { leaveAside, stepAside } from "../state/timeline.js";
import { warn } from "../ui/notice.js";
import { clamp, extentOf, middleFrame, WHOLE } from "./geometry.js";
import { addImage, forgetImages } from "./images.js";
import { prepareSkin } from "./skins.js";

/** A longer picture makes tiles too thin to touch, so its first frame is cut to this. */
const MAX_ASPECT = 3;
/** Zooming in makes the frame fill this share of the view, which leaves room to move its corners outwards. */
const SHARE_OF_ZOOMED_FRAME = 0.75;
const [MIN_ZOOM, MAX_ZOOM] = [1.15, 8];

/** Keeps the file, ready to be shown, or says that it is no image. */
export async function take(file: File): Promise<{ image: string; aspect: number } | undefined> {
  const image = await addImage(file).catch(() => undefined);
  const skin = image === undefined ? undefined : await prepareSkin({ image, corners: WHOLE });
  if (image !== undefined && skin) return { image, aspect: skin.aspect };
  warn(`${file.name} is not a picture that this browser can read.`);
}

export function changeFraming(change: Partial<Framing>): void {
  const { framing } = state.scene;
  if (framing) changeScene({ framing: { ...framing, ...change } });
}

export function toggleZoom(): void {
  const { framing } = state.scene;
  if (!framing || state.activity.zoom) return changeActivity({ zoom: undefined });
  const { x, y, side } = extentOf(framing.corners);
  changeActivity({ zoom: { x, y, scale: clamp(SHARE_OF_ZOOMED_FRAME / side, MIN_ZOOM, MAX_ZOOM) } });
}

/** Goes back to the editor if that is open underneath, and else to the game. */
export function cancelFraming(): void {
  if (state.scene.draft) changeScene({ framing: undefined }, { reading: undefined });
  else leaveAside();
}

export async function usePicture(file: File): Promise<void> {
  const taken = await take(file);
  if (!taken) return;
  const corners = middleFrame(taken.aspect, clamp(taken.aspect, 1 / MAX_ASPECT, MAX_ASPECT));
  stepAside({ framing: { image: taken.image, corners, purpose: "picture", isPlaced: true } }, { notice: undefined });
}

export function reframePicture(): void {
  const { picture } = state.scene;
  if (picture) stepAside({ framing: { ...picture, purpose: "picture", isPlaced: true } });
}

export async function finishPicture(): Promise<void> {
  const { framing } = state.scene;
  if (!framing) return;
  const picture = { image: framing.image, corners: framing.corners };
  await prepareSkin(picture);
  if (state.scene.framing !== framing) return;
  changeScene({ picture });
  leaveAside();
}

export function removePicture(): void {
  const { game, picture } = state.scene;
  forgetImages([game?.photo?.image, picture?.image].flatMap((id) => id ?? []));
}
