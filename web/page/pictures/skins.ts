// Straightens the framed part of an image into a skin: a picture that CSS can cut into tiles.

import type { Corners, Frame, Point } from "../state/scene.js";
import { changeActivity } from "../state/store.js";
import { clamp, perspective, WHOLE } from "./geometry.js";
import { findImage, pixelsOf } from "./images.js";

export interface Skin {
  url: string;
  /** Width over height. */
  aspect: number;
}

/** Every tile paints the skin, so a larger one would make sliding slow. */
const MAX_PIXELS_A_SIDE = 1200;
const MAX_SKINS = 8;

const skins = new Map<string, { skin?: Skin; ready: Promise<void> }>();

function straightened(source: ImageData, corners: Corners): ImageData {
  const { width, height, data } = source;
  const inPixels = corners.map(([x, y]) => [x * width, y * height]) as Corners;
  const distance = (a: Point, b: Point): number => Math.hypot(a[0] - b[0], a[1] - b[1]);
  const [a, b, c, d] = inPixels;
  const sides = [(distance(a, b) + distance(d, c)) / 2, (distance(a, d) + distance(b, c)) / 2];
  const scale = Math.min(1, MAX_PIXELS_A_SIDE / Math.max(...sides));
  const [across = 1, down = 1] = sides.map((side) => Math.max(1, Math.round(side * scale)));
  const [result, project] = [new ImageData(across, down), perspective(inPixels)];

  for (let pixel = 0; pixel < across * down; pixel++) {
    const point = project(((pixel % across) + 0.5) / across, (Math.floor(pixel / across) + 0.5) / down);
    const [x, y] = [clamp(point[0] - 0.5, 0, width - 1), clamp(point[1] - 0.5, 0, height - 1)];
    // The four pixels around the point are mixed by their nearness.
    const [column, row] = [Math.floor(x), Math.floor(y)];
    const [first, right, below] = [4 * (row * width + column), x > column ? 4 : 0, y > row ? 4 * width : 0];
    for (let channel = 0; channel < 4; channel++) {
      const at = first + channel;
      const upper = data[at]! + (data[at + right]! - data[at]!) * (x - column);
      const lower = data[at + below]! + (data[at + below + right]! - data[at + below]!) * (x - column);
      result.data[4 * pixel + channel] = upper + (lower - upper) * (y - row);
    }
  }
  return result;
}

async function make({ image, corners }: Frame): Promise<Skin | undefined> {
  const source = await pixelsOf(image);
  if (!source) return;
  if (corners.join() === WHOLE.join()) {
    return { url: URL.createObjectURL((await findImage(image))!), aspect: source.width / source.height };
  }
  const pixels = straightened(source, corners);
  const canvas = new OffscreenCanvas(pixels.width, pixels.height);
  canvas.getContext("2d")!.putImageData(pixels, 0, 0);
  return { url: URL.createObjectURL(await canvas.convertToBlob()), aspect: pixels.width / pixels.height };
}

function request(frame: Frame): { skin?: Skin; ready: Promise<void> } {
  const key = `${frame.image} ${frame.corners.join()}`;
  const entry = skins.get(key) ?? {
    ready: make(frame)
      .catch(() => undefined)
      .then((skin) => {
        entry.skin = skin;
        changeActivity(skin ? {} : { notice: { message: "The picture is no longer in this browser's storage." } });
      }),
  };
  // A map keeps its order, so the first key is the one that has gone unused for longest.
  skins.delete(key);
  skins.set(key, entry);
  for (const [old, { skin }] of [...skins].slice(0, -MAX_SKINS)) {
    if (skin) URL.revokeObjectURL(skin.url);
    skins.delete(old);
  }
  return entry;
}

/** The frame's skin, if it is ready. If not, the page is drawn again when it is. */
export function skinOf(frame: Frame | undefined): Skin | undefined {
  return frame && request(frame).skin;
}

export async function prepareSkin(frame: Frame): Promise<Skin | undefined> {
  const entry = request(frame);
  await entry.ready;
  return entry.skin;
}
