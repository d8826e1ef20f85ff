// Reads a board from a photo or a screenshot, on the calling thread. Its module is loaded by the first call.

import instantiate, { Picture, read } from "../wasm/picture.js";
import { revive, TaquinError } from "./error.js";
import { load, once } from "./load.js";
import type { PictureOptions, PictureSource, Reading } from "./picture-types.js";
import { toJson } from "./request.js";
import type { WasmSource } from "./types.js";

export { LoadError, TaquinError } from "./error.js";
export type * from "./picture-types.js";

const loadReader = once(({ wasm }: { wasm?: WasmSource } = {}) =>
  load("the picture reader", instantiate, wasm ?? new URL("../wasm/picture_bg.wasm", import.meta.url)),
);

/** Loads the reader now, perhaps from another address. Without it, the first call loads the reader. */
export async function init(options?: { wasm?: WasmSource }): Promise<void> {
  await loadReader(options);
}

/** Finds the board in a picture and reads it. A board that cannot be solved is a reading too. */
export async function readPicture(picture: PictureSource, options: PictureOptions = {}): Promise<Reading> {
  const { finished, corners, ...rest } = options;
  await loadReader();
  let shown: Picture | undefined;
  try {
    shown = await open(picture);
    const whole = finished ? await open(finished) : undefined;
    const points = corners ? Array.from<unknown>(corners).flat().join() : undefined;
    return JSON.parse(read(shown, whole, points, toJson(rest))) as Reading;
  } catch (error) {
    throw revive(error);
  } finally {
    shown?.free();
  }
}

async function open(source: PictureSource): Promise<Picture> {
  if (source instanceof Blob) source = await source.arrayBuffer();
  if (source instanceof ArrayBuffer) source = new Uint8Array(source);
  if (source instanceof Uint8Array) return Picture.decode(source);
  if (!ArrayBuffer.isView(source?.data)) {
    const message = "a picture is a Blob, the bytes of a file, or pixels as in ImageData";
    throw new TaquinError({ status: "error", input: "board", message });
  }
  const { buffer, byteOffset, byteLength } = source.data;
  return Picture.fromRgba(source.width, source.height, new Uint8Array(buffer, byteOffset, byteLength));
}
