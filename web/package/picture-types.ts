import type { Board, Place, Size } from "./types.js";

/** Pixels in reading order, with four bytes each: red, green, blue and alpha. `ImageData` is one. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8ClampedArray | Uint8Array;
}

/** A PNG, JPEG or WebP file, any other that the browser can decode, such as HEIC, or pixels. */
export type PictureSource = Blob | ArrayBuffer | Uint8Array | Pixels;

/** In pixels of the upright picture. */
export type Point = [x: number, y: number];

export interface PictureOptions {
  /** The board's size. Tiles that bear numbers need none. */
  size?: Size;
  /** For a picture puzzle: the whole picture. */
  finished?: PictureSource;
  /** Roughly where the tiles are, clockwise from the top left: four points, or their eight numbers. */
  corners?: readonly Readonly<Point>[] | readonly number[];
  /** The goal. In a picture puzzle its blank is the missing piece, which is otherwise looked for. */
  goal?: Board;
  /** Whether the picture's second board is the goal. */
  pairs?: boolean;
  signal?: AbortSignal;
}

/** A board in a picture. */
export interface SeenBoard {
  board: string;
  /** Where the tiles are, clockwise from the top left. */
  corners: [Point, Point, Point, Point];
}

/** The object that `taquin read --json` prints: the first board in reading order. */
export interface Reading extends SeenBoard {
  /** The goal to solve it to. If another tile than the last is missing, the blank has that tile's place. */
  goal: string;
  /** The cells that a person should check. */
  unsure: Place[];
  solvable: boolean;
  method: "numbers" | "finished" | "edges";
  /** The other numbered boards, in reading order. */
  others: SeenBoard[];
  warnings: string[];
}
