// Turns taps, drags and keys on the board into the actions of the game or of the editor.

import type { Direction } from "../../package/background.js";
import { modeOf, type Size } from "../state/scene.js";
import { state } from "../state/store.js";
import { html } from "./dom.js";

const PIXELS_OF_A_DRAG = 18;

export const ARROW_KEYS: Partial<Record<string, Direction>> = {
  ArrowUp: "U",
  ArrowDown: "D",
  ArrowLeft: "L",
  ArrowRight: "R",
};

export interface Controls {
  size(): Size | undefined;
  tap(cell: number): void;
  /** Called once, as soon as a drag has a direction. */
  swipe?(cell: number, direction: Direction): void;
  drag?(cell: number, offset: [number, number]): void;
  /** `to` is missing if the drag ended off the board. */
  drop?(from: number, to?: number): void;
  arrow(direction: Direction, withShift: boolean): void;
  /** Takes a key that enters a piece, and says whether it was one. */
  type?(key: string): boolean;
  commands: Partial<Record<string, () => unknown>>;
}

const board = html("board");

function cellUnder({ clientX, clientY }: PointerEvent, size: Size | undefined): number | undefined {
  const { left, top, width, height } = board.getBoundingClientRect();
  const [across, down] = [(clientX - left) / width, (clientY - top) / height];
  if (!size || across < 0 || across >= 1 || down < 0 || down >= 1) return;
  return Math.floor(down * size.height) * size.width + Math.floor(across * size.width);
}

export function listenToPlayer(modes: Partial<Record<ReturnType<typeof modeOf>, Controls>>): void {
  let press: { start: PointerEvent; cell: number; controls: Controls; isDrag: boolean } | undefined;

  board.onpointerdown = (start) => {
    const controls = modes[modeOf(state.scene)];
    const cell = cellUnder(start, controls?.size());
    if (!controls || cell === undefined || !start.isPrimary || start.button !== 0) return;
    press = { start, cell, controls, isDrag: false };
    board.setPointerCapture(start.pointerId);
  };
  board.onpointermove = (event) => {
    if (press?.start.pointerId !== event.pointerId) return;
    const [right, down] = [event.clientX - press.start.clientX, event.clientY - press.start.clientY];
    if (!press.isDrag && Math.hypot(right, down) >= PIXELS_OF_A_DRAG) {
      press.isDrag = true;
      const direction = Math.abs(right) > Math.abs(down) ? (right > 0 ? "R" : "L") : down > 0 ? "D" : "U";
      press.controls.swipe?.(press.cell, direction);
    }
    if (press.isDrag) press.controls.drag?.(press.cell, [right, down]);
  };
  board.onpointerup = board.onpointercancel = (event) => {
    if (press?.start.pointerId !== event.pointerId) return;
    const [{ cell, controls, isDrag }, isUp] = [press, event.type === "pointerup"];
    press = undefined;
    if (isDrag) controls.drop?.(cell, isUp ? cellUnder(event, controls.size()) : undefined);
    else if (isUp) controls.tap(cell);
  };

  // A swipe would otherwise end as a fling, and the browser would spend the next tap on stopping that.
  board.addEventListener("touchmove", (event) => event.touches.length === 1 && event.preventDefault(), {
    passive: false,
  });

  document.addEventListener("keydown", (event) => {
    const [{ target, key }, controls] = [event, modes[modeOf(state.scene)]];
    if (!controls || event.altKey || event.ctrlKey || event.metaKey) return;
    if (target instanceof Element && target.matches("input, select, textarea")) return;
    // On a button, Enter and the space bar press it.
    if ((target === board || /^\d$/.test(key)) && controls.type?.(key)) {
      board.focus({ preventScroll: true });
      return event.preventDefault();
    }
    const direction = ARROW_KEYS[key];
    // Letters count only on the board, so that they cannot clash with speech input or a screen reader.
    const command = target === board && !event.repeat ? controls.commands[key.toLowerCase()] : undefined;
    if (direction) {
      board.focus({ preventScroll: true });
      controls.arrow(direction, event.shiftKey);
    }
    command?.();
    if (direction ?? command) event.preventDefault();
  });
}

/**
 * The first click of a double click can put something else under the pointer: Stop in place of Solve, or Next. The
 * second click was not meant for that.
 */
export function ignoreStrayDoubleClicks(): void {
  let first: Element | null = null;
  const listener = (event: MouseEvent): void => {
    const pressed = event.target instanceof Element ? event.target.closest("button") : null;
    if (event.detail <= 1) first = pressed;
    else if (event.detail === 2 && first?.matches("[data-once]")) event.stopPropagation();
  };
  document.addEventListener("click", listener, { capture: true });
}
