// Tables and unfinished proofs between visits, as blobs in IndexedDB. The page's thread writes them, because a worker
// may be ended before it could. Whatever the browser refuses or evicts is only worked out again.

import type { Blobs } from "./messages.js";
import type { Stored } from "./types.js";

const DATABASE = "taquin-solver";
const FILES = "files";

/** How the module begins the name of a proof. */
const PROOF = "proof ";

/** Some browsers never answer a request to open a database. */
const MILLISECONDS_TO_OPEN = 3000;

export class Store {
  /** What is in the database or on its way there. A blob is only a handle, and its bytes stay on disk. */
  readonly blobs: Blobs = new Map();
  readonly #onChange: () => void;
  /** The operations so far, which run in order. */
  #queue: Promise<void> = Promise.resolve();
  readonly #unwritten = new Set<Blob>();

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  /** Stores a blob, or with none deletes the name. */
  async save(name: string, blob?: Blob): Promise<void> {
    if (!blob) return this.#change((files) => files.delete(name));
    this.blobs.set(name, blob);
    this.#unwritten.add(blob);
    await this.#change((files) => files.put(blob, name), blob);
  }

  clear(): Promise<void> {
    return this.#change((files) => files.clear());
  }

  /** Looks at the database again, since another tab or the browser may have changed it. */
  refresh(): Promise<void> {
    return this.#change();
  }

  async size(): Promise<Stored> {
    await this.refresh();
    const size = { tables: 0, proofs: 0 };
    for (const [name, blob] of this.blobs) size[name.startsWith(PROOF) ? "proofs" : "tables"] += blob.size;
    return size;
  }

  #change(write?: (files: IDBObjectStore) => void, blob?: Blob): Promise<void> {
    this.#queue = this.#queue.then(async () => {
      if (write) await transact("readwrite", write).catch(() => {});
      const listed = await list().catch(() => []);
      if (blob) this.#unwritten.delete(blob);
      const waiting = [...this.blobs].filter(([, each]) => this.#unwritten.has(each));
      this.blobs.clear();
      for (const [name, each] of [...listed, ...waiting]) this.blobs.set(name, each);
      this.#onChange();
    });
    return this.#queue;
  }
}

async function list(): Promise<[string, Blob][]> {
  const [names, blobs] = await transact("readonly", (files) => [files.getAllKeys(), files.getAll()] as const);
  const entries = names.result.map((name, index): [unknown, unknown] => [name, blobs.result[index]]);
  return entries.filter((entry): entry is [string, Blob] => typeof entry[0] === "string" && entry[1] instanceof Blob);
}

/** Each transaction has a connection of its own, so that none goes stale or keeps the user from clearing the site. */
async function transact<T>(mode: IDBTransactionMode, work: (files: IDBObjectStore) => T): Promise<T> {
  const database = await open();
  try {
    const transaction = database.transaction(FILES, mode);
    const requests = work(transaction.objectStore(FILES));
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = reject;
    });
    return requests;
  } finally {
    database.close();
  }
}

function open(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(FILES);
    request.onsuccess = () => resolve(request.result);
    request.onerror = reject;
    setTimeout(reject, MILLISECONDS_TO_OPEN);
  });
}
