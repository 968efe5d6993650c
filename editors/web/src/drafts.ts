// The drafts, each under a key of its own in the browser's storage. So two tabs can only ever write over
// each other's work in the same draft, and there each follows the other's edits.

import type { ReadResult } from "../../common/protocol";
import { notify } from "./dom";

const PREFIX = "puzzle-ls/draft/";

export interface Content extends ReadResult {
  name: string;
}

export interface Draft extends Content {
  id: string;
  /** When it was last changed, in milliseconds. */
  time: number;
}

/** Those that the storage has refused. They last as long as the page. */
const unstored = new Map<string, Draft>();

export function isContent(value: unknown): value is Content {
  const { name, text, language } = (value ?? {}) as Record<string, unknown>;
  const hasLanguage = language === "sudoku" || language === "wordgrid";
  return hasLanguage && typeof name === "string" && typeof text === "string";
}

export function find(id: string): Draft | undefined {
  try {
    const stored: unknown = unstored.get(id) ?? JSON.parse(localStorage.getItem(PREFIX + id) ?? "");
    return isContent(stored) ? { time: 0, ...stored, id } : undefined;
  } catch {
    return undefined;
  }
}

function storedIds(): string[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/** The latest comes first. */
export function all(): Draft[] {
  const ids = new Set([...storedIds(), ...unstored.keys()]);
  return [...ids].flatMap((id) => find(id) ?? []).sort((one, other) => other.time - one.time);
}

export function store({ id, name, language, text }: Omit<Draft, "time">): void {
  const draft = { id, name, language, text, time: Date.now() };
  try {
    localStorage.setItem(PREFIX + id, JSON.stringify(draft));
    unstored.delete(id);
  } catch {
    unstored.set(id, draft);
    notify("This browser has no room to keep the draft. Choose Save to keep it as a file.");
  }
}

/** Gives the id of a draft with this content. It never replaces another. */
export function add(content: Content): string {
  const keys = ["name", "language", "text"] as const;
  const same = all().find((draft) => keys.every((key) => draft[key] === content[key]));
  const id = same?.id ?? crypto.getRandomValues(new BigUint64Array(1)).join("");
  store({ ...content, id });
  return id;
}

export function remove(id: string): void {
  unstored.delete(id);
  if (storedIds().includes(id)) {
    localStorage.removeItem(PREFIX + id);
  }
}

export function onChangeElsewhere(listener: (id: string) => void): void {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(PREFIX)) {
      listener(key.slice(PREFIX.length));
    }
  });
}

addEventListener("beforeunload", (event) => {
  if (unstored.size > 0) {
    event.preventDefault();
  }
});
