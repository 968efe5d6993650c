// The machine's files, for the WebAssembly server. It spells a path as a `file:` address does.

import * as fs from "node:fs";
import { homedir } from "node:os";
import { resolve, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { workerData } from "node:worker_threads";
import type { HostFunction } from "../../../common/wasm/module";

/** A path from a setting is spelt as the user's system does, and may be relative to the workspace. */
function native(path: string): string {
  if (!path.startsWith("/")) {
    return resolve(workerData as string, path.replace(/^~(?=[\\/])/, homedir));
  }
  // Without its slash, a drive stands for the current folder on it.
  const parts = path.replace(/^\/\w:$/, "$&/").split(sep === "/" ? "/" : /[\\/]/);
  return fileURLToPath(`file://${parts.map(encodeURIComponent).join("/")}`);
}

function kindOf(entry: fs.Dirent | fs.BigIntStats): string {
  const kinds = { file: entry.isFile(), folder: entry.isDirectory(), link: entry.isSymbolicLink() };
  return Object.entries(kinds).find(([, isSo]) => isSo)?.[0] ?? "other";
}

/** JSON would round the time. */
function describe(stats: fs.BigIntStats): Uint8Array {
  const modified = stats.mtimeNs > 0n ? stats.mtimeNs : 0n;
  const fields = `"bytes": ${String(stats.size)}, "modified": ${String(modified)}`;
  return Buffer.from(`{"kind": "${kindOf(stats)}", ${fields}}`);
}

function read(path: string, most: number): Uint8Array {
  const file = fs.openSync(native(path), "r");
  try {
    const bytes = Buffer.alloc(Math.min(fs.fstatSync(file).size, most));
    return bytes.subarray(0, fs.readSync(file, bytes));
  } finally {
    fs.closeSync(file);
  }
}

/** For each temporary file, the path that it is to take. */
const staged = new Map<string, string>();

function writing(path: string, work: () => void): void {
  try {
    work();
  } catch (cause) {
    staged.forEach((_, temporary) => {
      fs.rmSync(temporary, { force: true });
    });
    staged.clear();
    throw new Error(`cannot write ${path}: ${(cause as Error).message}`, { cause });
  }
}

/** A symbolic link stays a link, and a file keeps its permissions. */
function stage(path: string, bytes: Uint8Array): void {
  const old = fs.statSync(path, { throwIfNoEntry: false });
  if (old && (!old.isFile() || (old.mode & 0o222) === 0)) {
    throw new Error("it is read-only, or not a file");
  }
  const target = old ? fs.realpathSync(path) : path;
  const temporary = `${target}.${crypto.randomUUID()}.tmp`;
  staged.set(temporary, target);
  fs.writeFileSync(temporary, bytes, { mode: old?.mode, flag: "wx", flush: true });
}

export const DISK: Record<string, HostFunction> = {
  status: (path) => describe(fs.statSync(native(path), { bigint: true })),
  linkStatus: (path) => describe(fs.lstatSync(native(path), { bigint: true })),
  real: (path) => decodeURIComponent(pathToFileURL(fs.realpathSync(native(path))).pathname),
  read: (path, most) => read(path, Number(Buffer.from(most).toString())),
  list: (path) =>
    fs.readdirSync(native(path), { withFileTypes: true }).map((it) => [it.name, kindOf(it)]),
  makeFolder: (path) => fs.mkdirSync(native(path), { recursive: true }),
  stage(path, bytes) {
    writing(path, () => {
      stage(native(path), bytes);
    });
  },
  commit() {
    for (const [temporary, path] of staged) {
      writing(path, () => {
        fs.renameSync(temporary, path);
      });
    }
    staged.clear();
  },
};
