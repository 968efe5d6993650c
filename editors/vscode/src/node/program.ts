import { accessSync, constants, existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import type { EnvironmentVariableCollection } from "vscode";

export const PROGRAM_NAME = process.platform === "win32" ? "puzzle-ls.exe" : "puzzle-ls";

/** The folder of the bundled program that runs on this machine, by VS Code's name for its platform. */
export function platformName(): string {
  const system = existsSync("/etc/alpine-release") ? "alpine" : process.platform;
  return `${system}-${process.arch === "arm" ? "armhf" : process.arch}`;
}

/**
 * The program to run: the configured one, else the bundled one, else the one on PATH.
 * A configured path has no fallback, which would hide a typing mistake in it.
 */
export function findProgram(configured: string, bundleFolder: string): string | undefined {
  const folders = [
    path.join(bundleFolder, platformName()),
    ...(process.env.PATH ?? "").split(path.delimiter),
  ];
  const candidates = configured
    ? [configured.replace(/^~(?=[\\/])/, () => homedir())]
    : folders.map((folder) => path.join(folder, PROGRAM_NAME));
  // The server starts in the workspace, where a relative path would run the workspace's own file.
  return candidates.find((file) => path.isAbsolute(file) && isExecutable(file));
}

/** It goes at the end, so that nothing else in its folder takes the place of a user's programs. */
export function putOnTerminalPath(
  program: string,
  environment: EnvironmentVariableCollection,
): void {
  const folder = path.dirname(program);
  environment.description = "Adds the puzzle-ls command";
  if ((process.env.PATH ?? "").split(path.delimiter).includes(folder)) {
    environment.delete("PATH");
  } else {
    // A login shell may set PATH afresh.
    const options = { applyAtProcessCreation: true, applyAtShellIntegration: true };
    environment.append("PATH", path.delimiter + folder, options);
  }
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
