// Reads a board from a photo or a screenshot, on the calling thread. Its module is loaded by the first call.

import instantiate, { Picture, read } from "../wasm/picture.js";
import { revive, TaquinError } from "./error.js";
import { load, once } from "./load.js";
import type { PictureOptions, PictureSource, Pixels, Reading } from "./picture-types.js";
import { toJson } from "./request.js";
import type { WasmSource } from "./types.js";

export { LoadError, TaquinError } from "./error.js";
export type * from "./picture-types.js";

/** The longest side at which the browser draws a file for the reader. Phones refuse a canvas of a photo's full size. */
const MAX_DRAWN_SIDE = 2048;

/** A picture, and how many of its source's pixels each of its own stands for, each way. */
interface Opened {
  picture: Picture;
  scale: number;
}

const loadReader = once(({ wasm }: { wasm?: WasmSource } = {}) =>
  load("the picture reader", instantiate, wasm ?? new URL("../wasm/picture_bg.wasm", import.meta.url)),
);

/** Loads the reader now, perhaps from another address. Without it, the first call loads the reader. */
export async function init(options?: { wasm?: WasmSource }): Promise<void> {
  await loadReader(options);
}

/** Finds the board in a picture and reads it. A board that cannot be solved is a reading too. */
export async function readPicture(picture: PictureSource, options: PictureOptions = {}): Promise<Reading> {
  const { finished, corners, signal, ...rest } = options;
  await loadReader();
  let shown: Opened | undefined;
  try {
    signal?.throwIfAborted();
    shown = await open(picture);
    const { scale } = shown;
    const whole = finished ? await open(finished) : undefined;
    const places = corners ? Array.from<unknown>(corners).flat() : undefined;
    const points = places?.map((place) => Number(place) / scale).join();
    const reading = JSON.parse(read(shown.picture, whole?.picture, points, toJson(rest))) as Reading;
    for (const point of [reading, ...reading.others].flatMap((board) => board.corners)) {
      point[0] *= scale;
      point[1] *= scale;
    }
    return reading;
  } catch (error) {
    throw revive(error);
  } finally {
    shown?.picture.free();
  }
}

async function open(source: PictureSource): Promise<Opened> {
  if (source instanceof Blob) source = await source.arrayBuffer();
  if (source instanceof ArrayBuffer) source = new Uint8Array(source);
  if (source instanceof Uint8Array) {
    // Where the browser cannot decode it either, the reader's own refusal says what to do.
    const isForeign = Picture.isForeign(source.subarray(0, 12));
    const drawn = isForeign ? await drawnByBrowser(source).catch(() => undefined) : undefined;
    return drawn ?? { picture: Picture.decode(source), scale: 1 };
  }
  if (!ArrayBuffer.isView(source?.data)) {
    const message = "a picture is a Blob, the bytes of a file, or pixels as in ImageData";
    throw new TaquinError({ status: "error", input: "board", message });
  }
  return { picture: ofPixels(source), scale: 1 };
}

function ofPixels({ width, height, data }: Pixels): Picture {
  return Picture.fromRgba(width, height, new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
}

async function drawnByBrowser(file: Uint8Array): Promise<Opened> {
  const bitmap = await createImageBitmap(new Blob([file.slice()]));
  const scale = Math.ceil(Math.max(bitmap.width, bitmap.height) / MAX_DRAWN_SIDE);
  const canvas = new OffscreenCanvas(Math.ceil(bitmap.width / scale), Math.ceil(bitmap.height / scale));
  const context = canvas.getContext("2d")!;
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, bitmap.width / scale, bitmap.height / scale);
  bitmap.close();
  return { picture: ofPixels(context.getImageData(0, 0, canvas.width, canvas.height)), scale };
}
