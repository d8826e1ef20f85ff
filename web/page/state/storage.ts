// Texts by key, in `localStorage`. It may be blocked, full or damaged, so nothing here throws.

import * as v from "valibot";

const ROOT = "taquin/";
/** The format's version is in each key, so that a page never misreads what a page with another format has saved. */
const PREFIX = `${ROOT}2/`;

/** What the browser refused to keep lasts as long as the tab, so that Back and the earlier games still work. */
const refused = new Map<string, string>();

/** Even naming `localStorage` throws where it is blocked. */
export function attempt<T>(job: () => T): T | undefined {
  try {
    return job();
  } catch {
    return undefined;
  }
}

/** Gives nothing unless the text is JSON of this shape. */
export function parse<S extends v.GenericSchema>(schema: S, text: string | undefined): v.InferOutput<S> | undefined {
  return attempt(() => v.parse(schema, JSON.parse(text ?? "")));
}

export function read(key: string): string | undefined {
  return refused.get(key) ?? attempt(() => localStorage.getItem(PREFIX + key)) ?? undefined;
}

/** Says whether the browser took it. */
export function write(key: string, text: string): boolean {
  try {
    localStorage.setItem(PREFIX + key, text);
    refused.delete(key);
    return true;
  } catch {
    refused.set(key, text);
    return false;
  }
}

export function remove(key: string): void {
  refused.delete(key);
  attempt(() => localStorage.removeItem(PREFIX + key));
}

export function isRefused(key: string): boolean {
  return refused.has(key);
}

/** How many characters the browser holds under a key. */
export function sizeOf(key: string): number {
  const text = attempt(() => localStorage.getItem(PREFIX + key));
  return text ? PREFIX.length + key.length + text.length : 0;
}

function storedKeys(prefix: string): string[] {
  return attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(prefix))) ?? [];
}

export function keys(): string[] {
  return [...new Set([...storedKeys(PREFIX).map((key) => key.slice(PREFIX.length)), ...refused.keys()])];
}

/** Everything that the browser holds for the page, in any version of the format. */
export function storedTexts(): string[] {
  return storedKeys(ROOT).map((key) => localStorage.getItem(key) ?? "");
}

/** Calls back whenever another tab may have written. A tab that was asleep has missed the events. */
export function onOthersWrite(listener: () => void): void {
  addEventListener("storage", ({ key }) => (key ?? PREFIX).startsWith(PREFIX) && listener());
  addEventListener("pageshow", ({ persisted }) => persisted && listener());
  document.addEventListener("visibilitychange", () => document.hidden || listener());
}

/** An id begins with its time, so ids sort by age. */
export function newId(): string {
  return `${Date.now()}-${Math.random().toString(36).slice(2)}`;
}
