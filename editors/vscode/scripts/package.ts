// Builds puzzle-ls.vsix, with the server for this platform inside.

import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, rmSync } from "node:fs";
import * as path from "node:path";
import { PROGRAM_NAME } from "../src/program";

const extension = path.resolve(__dirname, "..");
const checkout = path.resolve(extension, "..", "..");
const dist = path.join(extension, "dist");

function serverBinary(): string {
  const ready = process.env.PUZZLE_LS_BINARY;
  // npm changes folder before it runs a script; INIT_CWD is where the command was typed.
  return ready ? path.resolve(process.env.INIT_CWD ?? ".", ready) : buildServer();
}

/** Cargo says where the binary is, so CARGO_TARGET_DIR and its other settings are honoured. */
function buildServer(): string {
  const messages = execFileSync(
    "cargo",
    ["build", "--release", "--locked", "--message-format=json-render-diagnostics"],
    { cwd: checkout, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"], maxBuffer: Infinity },
  );
  for (const line of messages.trim().split("\n")) {
    const { executable } = JSON.parse(line) as { executable?: string | null };
    if (executable && path.basename(executable) === PROGRAM_NAME) {
      return executable;
    }
  }
  throw new Error(`cargo built no ${PROGRAM_NAME}`);
}

/** VS Code's name for the platform that the server inside was built for. */
function platform(): string {
  const system = existsSync("/etc/alpine-release") ? "alpine" : process.platform;
  return `${system}-${process.arch === "arm" ? "armhf" : process.arch}`;
}

async function main(): Promise<void> {
  rmSync(dist, { recursive: true, force: true });
  mkdirSync(dist);
  copyFileSync(serverBinary(), path.join(dist, PROGRAM_NAME));
  copyFileSync(path.join(checkout, "LICENSE"), path.join(extension, "LICENSE"));
  await build({
    entryPoints: [path.join(extension, "src", "extension.ts")],
    outdir: dist,
    bundle: true,
    minify: true,
    platform: "node",
    target: "node20",
    external: ["vscode"],
  });
  await build({
    entryPoints: ["preview.ts", "preview.css"].map((name) => path.join(extension, "webview", name)),
    outdir: path.join(dist, "webview"),
    bundle: true,
    minify: true,
    // The Chromium in the oldest VS Code that package.json allows.
    target: "chrome122",
  });
  await createVSIX({
    cwd: extension,
    packagePath: path.join(extension, "puzzle-ls.vsix"),
    target: platform(),
    // esbuild has bundled them.
    dependencies: false,
    allowMissingRepository: true,
  });
}

main().catch((error: unknown) => {
  console.error(`Could not package the extension: ${String(error)}`);
  process.exitCode = 1;
});
