// Waiting and typing, as the scenarios of any editor do.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { Page } from "playwright-core";

export const TIMEOUT_MS = Number(process.env.PUZZLE_LS_PATIENCE_MS ?? 60_000);

const KEY_NAMES: Partial<Record<string, string>> = {
  "<BS>": "Backspace",
  "<CR>": "Enter",
  "<Del>": "Delete",
  "<Down>": "ArrowDown",
  "<End>": "End",
  "<Home>": "Home",
  "<Left>": "ArrowLeft",
  "<Right>": "ArrowRight",
  "<Undo>": "Control+z",
  "<Up>": "ArrowUp",
};

/** Reads until it gets the expected value or the time is up, and gives the last value. */
export async function poll<T>(read: () => Promise<T>, expected: T, timeoutMs: number): Promise<T> {
  const deadline = Date.now() + timeoutMs;
  let actual = await read();
  while (!isDeepStrictEqual(actual, expected) && Date.now() < deadline) {
    await sleep(100);
    actual = await read();
  }
  return actual;
}

/** Waits until `read` gives the expected value. */
export async function eventually<T>(read: () => Promise<T>, expected: T): Promise<void> {
  assert.deepEqual(await poll(read, expected, TIMEOUT_MS), expected);
}

/** Presses keys as fast as the browser takes them. Those with a name are written as in Vim. */
export async function hurry({ keyboard }: Page, keys: string): Promise<void> {
  for (const [key] of keys.matchAll(/<\w+>|./gu)) {
    const name = KEY_NAMES[key];
    await (name ? keyboard.press(name) : keyboard.type(key));
  }
}
