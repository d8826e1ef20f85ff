// A worker's view of the store. The module cannot wait for a promise, but a worker can read a blob without one.

import type { Blobs } from "./messages.js";

/** Only workers have this class. */
declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

/** The module calls these methods, so they must not throw. */
export class Files {
  blobs: Blobs = new Map();
  readonly #onChange: (name: string, blob?: Blob) => void;

  constructor(onChange: (name: string, blob?: Blob) => void) {
    this.#onChange = onChange;
  }

  has(name: string): boolean {
    return this.blobs.has(name);
  }

  /** Copies bytes from this offset on, and says how many. A file that the browser has evicted has none. */
  read(name: string, offset: number, into: Uint8Array): number {
    try {
      const part = this.blobs.get(name)?.slice(offset, offset + into.length) ?? new Blob();
      into.set(new Uint8Array(new FileReaderSync().readAsArrayBuffer(part)));
      return part.size;
    } catch {
      this.blobs.delete(name);
      return 0;
    }
  }

  write(name: string, head: Uint8Array, body: Uint8Array): void {
    try {
      this.add(name, new Blob([head, body] as Uint8Array<ArrayBuffer>[]));
    } catch {
      // There was no room for the copy, so the table is built again when it is next needed.
    }
  }

  add(name: string, blob: Blob): void {
    this.blobs.set(name, blob);
    this.#onChange(name, blob);
  }

  remove(name: string): void {
    if (this.blobs.delete(name)) this.#onChange(name);
  }
}
