// What the worker that runs the server and its owner say to each other.

export interface HandedFile {
  path: string;
  bytes: Uint8Array<ArrayBuffer>;
}

export type ToWorker =
  /** With the folder of the module, the dictionary and the fonts. It ends in a slash. */
  | { type: "start"; folder: string }
  /** Messages of the protocol. Those that come together are all taken in before any job starts. */
  | { type: "messages"; texts: string[] };

export type FromWorker =
  | { type: "message"; text: string }
  /** How many batches have arrived. Only a worker that cannot be interrupted says so. */
  | { type: "taken"; count: number }
  | { type: "file"; file: HandedFile }
  | { type: "crash"; cause: string };

export const MODULE = "puzzle-ls.wasm";
