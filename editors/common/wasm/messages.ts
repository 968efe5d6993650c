// What the worker that runs the server and its owner say to each other.

export interface HandedFile {
  path: string;
  bytes: Uint8Array<ArrayBuffer>;
}

/** The folder of the `FILES`, with a slash at its end, or else their bytes. */
export type Source = string | Partial<Record<string, Uint8Array<ArrayBuffer>>>;

export type ToWorker =
  | { type: "start"; source: Source }
  /** Messages of the protocol. Those that come together are all taken in before any job starts. */
  | { type: "messages"; texts: string[] };

export type FromWorker =
  | { type: "message"; text: string }
  /** How many batches have arrived. Only a worker that cannot be interrupted says so. */
  | { type: "taken"; count: number }
  | { type: "file"; file: HandedFile }
  | { type: "crash"; cause: string };

export const MODULE = "puzzle-ls.wasm";
export const FONTS = ["Inter-Regular.ttf", "Inter-Bold.ttf", "Inter-Italic.ttf"];
export const DICTIONARY = "english.txt";
export const FILES = [MODULE, DICTIONARY, ...FONTS];
export const WORKER_SCRIPT = "browser-worker.js";
