// Turns clicks, swipes and keys into moves and commands.

import type { Direction, Step } from "../package/background.js";
import { html } from "./dom.js";
import { type Cell, DIRECTIONS, type Game } from "./game.js";

const PIXELS_OF_A_SWIPE = 18;
const ARROW_KEYS: Partial<Record<string, Direction>> = {
  ArrowUp: "U",
  ArrowDown: "D",
  ArrowLeft: "L",
  ArrowRight: "R",
};

/** `choose` picks the steps to play in the current game. */
type Play = (choose: (game: Game) => Step[]) => void;

export function listenToPlayer(play: Play, commands: Partial<Record<string, () => void>>): void {
  const board = html("board");
  let press: PointerEvent | undefined;

  function cellUnder({ clientX, clientY }: PointerEvent, { puzzle }: Game): Cell {
    const { left, top, width, height } = board.getBoundingClientRect();
    return {
      row: Math.floor(((clientY - top) / height) * puzzle.height),
      column: Math.floor(((clientX - left) / width) * puzzle.width),
    };
  }

  board.onpointerdown = (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    press = event;
    board.setPointerCapture(event.pointerId);
  };
  board.onpointercancel = () => (press = undefined);
  board.onpointermove = (event) => {
    const start = press;
    if (start?.pointerId !== event.pointerId) return;
    const [right, down] = [event.clientX - start.clientX, event.clientY - start.clientY];
    if (Math.hypot(right, down) < PIXELS_OF_A_SWIPE) return;
    press = undefined;
    const direction = Math.abs(right) > Math.abs(down) ? (right > 0 ? "R" : "L") : down > 0 ? "D" : "U";
    play((game) => {
      const pushed = game.push(cellUnder(start, game), direction);
      return pushed.length > 0 ? pushed : game.fill(direction);
    });
  };
  board.onpointerup = (event) => {
    const start = press;
    if (start?.pointerId !== event.pointerId) return;
    press = undefined;
    play((game) => {
      const pushes = DIRECTIONS.map((direction) => game.push(cellUnder(start, game), direction));
      return pushes.filter((steps) => steps.length > 0).sort((a, b) => a.length - b.length)[0] ?? [];
    });
  };

  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (target instanceof Element && target.matches("input, select, textarea")) return;
    const direction = ARROW_KEYS[key];
    // Letters count only on the board, so that they cannot clash with speech input or a screen reader.
    const command = target === board && !event.repeat ? commands[key.toLowerCase()] : undefined;
    if (direction) {
      board.focus({ preventScroll: true });
      play((game) => game.fill(direction));
    }
    command?.();
    if (direction ?? command) event.preventDefault();
  });
}
