import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";

export const PROGRAM_NAME = process.platform === "win32" ? "puzzle-ls.exe" : "puzzle-ls";

/**
 * The server to run: the configured one, else the bundled one, else the one on PATH.
 * A configured path has no fallback, which would hide a typing mistake in it.
 */
export function findProgram(configured: string, bundleFolder: string): string | undefined {
  const folders = [bundleFolder, ...(process.env.PATH ?? "").split(path.delimiter)];
  const candidates = configured
    ? [configured.replace(/^~(?=[\\/])/, () => homedir())]
    : folders.map((folder) => path.join(folder, PROGRAM_NAME));
  // The server starts in the workspace, where a relative path would run the workspace's own file.
  return candidates.find((file) => path.isAbsolute(file) && isExecutable(file));
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
