// Steps and animates through a solution.

import { setPace } from "./board-view.js";
import { element, html, setIcon } from "./dom.js";

export interface Track {
  /** How many moves of the solution are played, and how many it has. */
  place(): { played: number; length: number };
  seek(played: number): void;
}

const speed = element("speed", HTMLSelectElement);
const slider = element("position", HTMLInputElement);

export class Playback {
  private frame?: number;

  constructor(private readonly track: Track) {
    const jump = (to: (played: number) => number) => (): void => {
      this.pause();
      this.seek(to(track.place().played));
    };
    html("first").onclick = jump(() => 0);
    html("back").onclick = jump((played) => played - 1);
    html("next").onclick = jump((played) => played + 1);
    html("last").onclick = jump(() => Infinity);
    slider.oninput = jump(() => slider.valueAsNumber);
    html("play").onclick = () => (this.isPlaying ? this.pause() : this.play());
    speed.onchange = () => this.showState();
  }

  get isPlaying(): boolean {
    return this.frame !== undefined;
  }

  pause(): void {
    if (this.frame === undefined) return;
    cancelAnimationFrame(this.frame);
    this.frame = undefined;
    this.showState();
  }

  private get isAtEnd(): boolean {
    const { played, length } = this.track.place();
    return played === length;
  }

  private seek(played: number): void {
    this.track.seek(Math.max(0, Math.min(played, this.track.place().length)));
  }

  private play(): void {
    if (this.isAtEnd) this.seek(0);
    let [last, movesDue] = [performance.now(), 0.5];
    const tick = (): void => {
      // A hidden tab gets no frames, and should not skip ahead when it is shown again.
      movesDue += (Math.min(performance.now() - last, 250) / 1000) * Number(speed.value);
      last = performance.now();
      if (movesDue >= 1) this.seek(this.track.place().played + Math.floor(movesDue));
      movesDue %= 1;
      if (this.isAtEnd) this.pause();
      else this.frame = requestAnimationFrame(tick);
    };
    this.frame = requestAnimationFrame(tick);
    this.showState();
  }

  private showState(): void {
    html("play").setAttribute("aria-label", this.isPlaying ? "Pause" : "Play");
    setIcon("play-icon", this.isPlaying ? "pause" : "play");
    setPace(this.isPlaying ? Number(speed.value) : 1);
  }
}
