export interface Refusal {
  status: "unsolvable" | "error";
  input: "board" | "goal" | "moves" | "options";
  message: string;
  line?: number;
}

/** Bad input, or a board that cannot reach its goal. */
export class TaquinError extends Error {
  override readonly name = "TaquinError";
  readonly status: Refusal["status"];
  /** The argument that is at fault. */
  readonly input: Refusal["input"];
  /** The place in its text, from 1. */
  readonly line?: number;

  constructor({ message, status, input, line }: Refusal) {
    super(message);
    this.status = status;
    this.input = input;
    this.line = line;
  }
}
