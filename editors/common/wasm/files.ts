// For the build scripts: the module, with all that it fetches and that runs it.

import { build } from "esbuild";
import { execFileSync } from "node:child_process";
import { copyFileSync } from "node:fs";
import * as path from "node:path";
import { DICTIONARY, FONTS, MODULE } from "./messages";

export const CHECKOUT = path.resolve(__dirname, "..", "..", "..");

/** The path in a variable, if it is set. npm has changed folder since the command was typed. */
export function givenPath(variable: string): string | undefined {
  const given = process.env[variable];
  return given ? path.resolve(process.env.INIT_CWD ?? ".", given) : undefined;
}

function buildModule(): string {
  const script = path.join(CHECKOUT, "editors", "build-wasm");
  const stdio = ["ignore", "pipe", "inherit"] as const;
  return execFileSync("bash", [script], { encoding: "utf8", stdio: [...stdio] }).trim();
}

export async function addWasmServer(folder: string): Promise<void> {
  copyFileSync(givenPath("PUZZLE_LS_WASM") ?? buildModule(), path.join(folder, MODULE));
  for (const asset of [DICTIONARY, ...FONTS.map((it) => `fonts/${it}`)]) {
    copyFileSync(path.join(CHECKOUT, "data", asset), path.join(folder, path.basename(asset)));
  }
  const entryPoints = [path.join(__dirname, "browser-worker.ts")];
  await build({ entryPoints, outdir: folder, bundle: true, minify: true, target: "es2022" });
}
