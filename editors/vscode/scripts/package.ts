// Builds puzzle-ls.vsix, which works everywhere with its WebAssembly server. Unless --portable is given,
// it also has a native server for this machine.

import { createVSIX } from "@vscode/vsce";
import { build, type BuildOptions } from "esbuild";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, rmSync } from "node:fs";
import * as path from "node:path";
import { writeNotices } from "../../common/notices";
import { addWasmServer, CHECKOUT, givenPath } from "../../common/wasm/files";
import { platformName, PROGRAM_NAME } from "../src/node/program";

const extension = path.resolve(__dirname, "..");
const dist = path.join(extension, "dist");

/** Cargo says where the binary is, so CARGO_TARGET_DIR and its other settings are honoured. */
function buildServer(): string {
  const messages = execFileSync(
    "cargo",
    ["build", "--release", "--locked", "--message-format=json-render-diagnostics"],
    { cwd: CHECKOUT, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"], maxBuffer: Infinity },
  );
  for (const line of messages.trim().split("\n")) {
    const { executable } = JSON.parse(line) as { executable?: string | null };
    if (executable && path.basename(executable) === PROGRAM_NAME) {
      return executable;
    }
  }
  throw new Error(`cargo built no ${PROGRAM_NAME}`);
}

function bundle(sources: Record<string, string>, options: BuildOptions): Promise<unknown> {
  const entryPoints = Object.entries(sources).map(([source, out]) => ({ in: source, out }));
  const shared = { absWorkingDir: extension, outdir: dist, bundle: true, minify: true };
  return build({ ...shared, entryPoints, external: ["vscode"], ...options });
}

async function main(): Promise<void> {
  rmSync(dist, { recursive: true, force: true });
  mkdirSync(dist);
  if (!process.argv.includes("--portable")) {
    const program = givenPath("PUZZLE_LS_BINARY") ?? buildServer();
    mkdirSync(path.join(dist, platformName()));
    copyFileSync(program, path.join(dist, platformName(), PROGRAM_NAME));
  }
  await addWasmServer(dist);
  copyFileSync(path.join(CHECKOUT, "LICENSE"), path.join(extension, "LICENSE"));
  writeNotices(dist);
  // The versions in the oldest VS Code that package.json allows.
  const [node, chromium] = ["node20", "chrome122"];
  await bundle(
    { "src/node/main.ts": "extension", "src/node/worker.ts": "node-worker" },
    { platform: "node", target: node },
  );
  await bundle({ "src/browser.ts": "browser" }, { format: "cjs", target: chromium });
  const view = "../common/preview/view";
  await bundle(
    { [`${view}/preview.ts`]: "webview/preview", [`${view}/preview.css`]: "webview/preview" },
    { target: chromium },
  );
  await createVSIX({
    cwd: extension,
    packagePath: path.join(extension, "puzzle-ls.vsix"),
    // esbuild has bundled them.
    dependencies: false,
    allowMissingRepository: true,
  });
}

main().catch((error: unknown) => {
  console.error(`Could not package the extension: ${String(error)}`);
  process.exitCode = 1;
});
