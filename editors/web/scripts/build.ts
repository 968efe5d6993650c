// Writes the site to dist. Its files name each other by relative paths.

import { build } from "esbuild";
import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import * as path from "node:path";
import { writeNotices } from "../../common/notices";
import { previewHtml } from "../../common/preview/html";
import { addWasmServer } from "../../common/wasm/files";

const web = path.resolve(__dirname, "..");
const dist = path.join(web, "dist");
const shared = { absWorkingDir: web, outdir: dist, bundle: true, minify: true, target: "es2022" };

function hashOf(names: string[]): string {
  const hash = createHash("sha256");
  names.forEach((name) => hash.update(readFileSync(path.join(dist, name))));
  return hash.digest("hex").slice(0, 16);
}

async function main(): Promise<void> {
  rmSync(dist, { recursive: true, force: true });
  mkdirSync(dist);
  await addWasmServer(dist);
  writeNotices(dist);
  await build({
    ...shared,
    entryPoints: [
      { in: "src/main.ts", out: "page" },
      { in: "static/page.css", out: "page" },
      { in: "../common/preview/view/preview.ts", out: "preview" },
      { in: "static/preview.css", out: "preview" },
    ],
    loader: { ".sudoku": "text", ".wordgrid": "text" },
  });
  for (const name of ["index.html", "icon.svg"]) {
    copyFileSync(path.join(web, "static", name), path.join(dist, name));
  }
  const sources = { stylesheet: "preview.css", script: "preview.js", styleOrigin: "'self'" };
  const preview = previewHtml({ ...sources, nonce: hashOf(["preview.js"]) });
  writeFileSync(path.join(dist, "preview.html"), preview);
  const files = readdirSync(dist);
  const define = { FILES: JSON.stringify(files), BUILD: JSON.stringify(hashOf(files)) };
  await build({ ...shared, entryPoints: ["src/offline-worker.ts"], define });
  console.log(`The site is in ${dist}`);
}

main().catch((error: unknown) => {
  console.error(`Could not build the site: ${String(error)}`);
  process.exitCode = 1;
});
