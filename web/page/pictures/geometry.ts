// Frames, and the perspective that takes a square onto one.

import type { Corners, Point } from "../state/scene.js";

/** A frame keeps at least this share of the image each way, so that its handles stay apart. */
const MIN_SHARE = 0.05;

export const WHOLE = rectangle(0, 0, 1, 1);

export function rectangle(left: number, top: number, right: number, bottom: number): Corners {
  return [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
}

/** The largest frame of one shape in the middle of an image of another, or a share of it. A shape is width over height. */
export function middleFrame(imageShape: number, frameShape: number, share = 1): Corners {
  const across = (share * Math.min(1, frameShape / imageShape)) / 2;
  const down = (share * Math.min(1, imageShape / frameShape)) / 2;
  return rectangle(0.5 - across, 0.5 - down, 0.5 + across, 0.5 + down);
}

/** The middle of the rectangle round a frame, and its longer side. */
export function extentOf(corners: Corners): { x: number; y: number; side: number } {
  const [xs, ys] = [corners.map(([x]) => x), corners.map(([, y]) => y)];
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  return { x: (left + right) / 2, y: (top + bottom) / 2, side: Math.max(right - left, bottom - top) };
}

export function clamp(value: number, low = 0, high = 1): number {
  return Math.max(low, Math.min(value, high));
}

/** Whether the corners go clockwise round a convex shape that is not too thin. */
function isProper(corners: Corners): boolean {
  return corners.every(([x, y], index) => {
    const [[nextX, nextY], [lastX, lastY]] = [corners[(index + 1) % 4]!, corners[(index + 3) % 4]!];
    return (nextX - x) * (lastY - y) - (nextY - y) * (lastX - x) >= MIN_SHARE ** 2;
  });
}

/** Moves one corner, and with `staysRectangle` its neighbours. A move that would fold the frame is not made. */
export function withCorner(corners: Corners, index: number, [x, y]: Point, staysRectangle: boolean): Corners {
  if (!staysRectangle) {
    const moved = corners.with(index, [clamp(x), clamp(y)]) as Corners;
    return isProper(moved) ? moved : corners;
  }
  let [[left, top], , [right, bottom]] = corners;
  if (index === 0 || index === 3) left = clamp(x, 0, right - MIN_SHARE);
  else right = clamp(x, left + MIN_SHARE, 1);
  if (index < 2) top = clamp(y, 0, bottom - MIN_SHARE);
  else bottom = clamp(y, top + MIN_SHARE, 1);
  return rectangle(left, top, right, bottom);
}

/** Moves the whole frame, as far as the image allows. */
export function shifted(corners: Corners, by: Point): Corners {
  const [right = 0, down = 0] = by.map((shift, axis) => {
    const places = corners.map((corner) => corner[axis]!);
    return clamp(shift, -Math.min(...places), 1 - Math.max(...places));
  });
  return corners.map(([x, y]) => [x + right, y + down]) as Corners;
}

/** The projective map that takes the corners of the unit square to these. */
export function perspective([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]: Corners): (u: number, v: number) => Point {
  const [skewX, skewY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const determinant = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const g = (skewX * (y3 - y2) - skewY * (x3 - x2)) / determinant;
  const h = (skewY * (x1 - x2) - skewX * (y1 - y2)) / determinant;
  return (u, v) => {
    const depth = g * u + h * v + 1;
    return [
      ((x1 - x0 + g * x1) * u + (x3 - x0 + h * x3) * v + x0) / depth,
      ((y1 - y0 + g * y1) * u + (y3 - y0 + h * y3) * v + y0) / depth,
    ];
  };
}
