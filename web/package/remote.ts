// The calling side of a worker. serve.ts is the other side.

import { badOption, LoadError, TaquinError } from "./error.js";
import type { Briefing, Job, Order, Reply } from "./messages.js";
import type { Progress } from "./types.js";

/** A worker hears nothing while it builds a table, or in a call that takes no turns. After this long it is replaced. */
const MILLISECONDS_TO_STOP = 500;

export interface CallOptions {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** For a call that has something to give when it is stopped: what a new worker is to do in a deaf one's place. */
  lastJob?: () => Job;
}

interface Call extends CallOptions {
  job: Job;
  resolve(result: unknown): void;
  reject(error: unknown): void;
  needsWhole?: boolean;
}

/** What a solver's worker needs besides its jobs. */
export interface Host {
  /** `isCore` says whether the worker may begin with the core. */
  briefing(): Briefing;
  onFile?(name: string, blob?: Blob): void;
}

/** A worker that is started by the first call, and again after it has failed. */
export class Remote {
  readonly #name: string;
  readonly #spawn: () => Worker;
  readonly #host?: Host;
  readonly #calls = new Map<number, Call>();
  #lastId = 0;
  #worker?: Worker;
  /** Whether some call has needed more than the core. */
  #isWhole = false;

  /** `name` stands in errors. */
  constructor(name: string, spawn: () => Worker, host?: Host) {
    this.#name = name;
    this.#spawn = spawn;
    this.#host = host;
  }

  get isRunning(): boolean {
    return this.#worker !== undefined;
  }

  /** The worker's function of this name. Its options may have a `signal`. */
  function<F extends (...args: never[]) => Promise<unknown>>(method: string): F {
    return ((...args: unknown[]) => {
      const { signal } = (args.findLast(isOptions) ?? {}) as CallOptions;
      const sendable = args.map((item) =>
        isOptions(item) && "signal" in item ? { ...item, signal: undefined } : item,
      );
      return this.call({ method, args: sendable }, { signal });
    }) as unknown as F;
  }

  async call<T>(job: Job, options: CallOptions = {}): Promise<T> {
    const { signal, lastJob } = options;
    refuseFunctions(job);
    if (!lastJob) signal?.throwIfAborted();
    const id = ++this.#lastId;
    this.#send({ id, ...job });
    const result = new Promise<T>((resolve, reject) => this.#calls.set(id, { ...options, job, resolve, reject }));
    const stop = (): void => this.#stop(id);
    if (signal?.aborted) stop();
    signal?.addEventListener("abort", stop);
    return result.finally(() => signal?.removeEventListener("abort", stop));
  }

  /** Tells the worker the host's latest, if it is running. */
  brief(): void {
    const briefing = this.#host?.briefing();
    if (!briefing) return;
    this.#worker?.postMessage({ briefing: { ...briefing, isCore: briefing.isCore && !this.#isWhole } } satisfies Order);
  }

  /** Ends the worker, with all that it keeps. Open calls start again in a new one. */
  restart(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const [id, call] of this.#calls) {
      if (call.signal?.aborted && call.lastJob) call.job = call.lastJob();
      if (call.signal?.aborted && !call.lastJob) this.#calls.delete(id);
      else this.#send({ id, ...call.job });
    }
  }

  #stop(id: number): void {
    const [call, worker] = [this.#calls.get(id), this.#worker];
    if (!call?.lastJob) call?.reject(call.signal?.reason);
    else worker?.postMessage({ id, stop: true } satisfies Order);
    setTimeout(() => this.#calls.has(id) && this.#worker === worker && this.restart(), MILLISECONDS_TO_STOP);
  }

  #send(order: Order): void {
    if (!this.#worker) {
      const worker = (this.#worker = this.#spawn());
      worker.onmessage = ({ data }: MessageEvent<Reply>) => worker === this.#worker && this.#receive(data);
      worker.onerror = (event) => {
        // Left alone, the error of a worker's worker would count as its parent's too.
        event.preventDefault();
        if (worker === this.#worker) this.#failToLoad(`${this.#name} could not be loaded`);
      };
      this.brief();
    }
    this.#worker.postMessage(order);
  }

  #receive(reply: Reply): void {
    if ("file" in reply) return this.#host?.onFile?.(reply.file, reply.blob);
    const call = this.#calls.get(reply.id);
    if (!call) return;
    if ("progress" in reply) return call.onProgress?.(reply.progress);
    if ("unloaded" in reply) return this.#failToLoad(reply.unloaded);
    if ("notInCore" in reply) {
      call.needsWhole = this.#isWhole = true;
      return this.restart();
    }
    this.#calls.delete(reply.id);
    if ("result" in reply) return call.resolve(reply.result);
    if ("refusal" in reply) return call.reject(new TaquinError(reply.refusal));
    call.reject(new Error(`${this.#name} failed: ${reply.crash}`));
    this.restart();
  }

  /** If it was the whole module that failed, the calls that may do without it go back to the core. */
  #failToLoad(message: string): void {
    for (const [id, call] of this.#calls) {
      if (this.#isWhole && !call.needsWhole) continue;
      call.reject(new LoadError(message));
      this.#calls.delete(id);
    }
    this.#isWhole = false;
    this.restart();
  }
}

function refuseFunctions({ args }: Job): void {
  const options = args.filter(isOptions).flatMap((item) => Object.entries(item));
  const [name] = options.find(([, value]) => typeof value === "function") ?? [];
  if (name) throw badOption(`${name}: a function cannot be sent to a worker; import this call from "taquin"`);
}

function isOptions(argument: unknown): argument is object {
  return argument instanceof Object && Object.getPrototypeOf(argument) === Object.prototype;
}
