// The extension in VS Code for the Web.

import * as vscode from "vscode";
// This tells the client's library how to keep time here.
import "vscode-languageclient/browser";
import { FILES, WORKER_SCRIPT } from "../../common/wasm/messages";
import { webWorker } from "../../common/wasm/server";
import { activateWith } from "./extension";
import { launchWasm } from "./wasm";

export { deactivate } from "./extension";

/** An extension's files need not have an address that a worker could fetch. */
export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const read = async (name: string) => {
    const file = vscode.Uri.joinPath(context.extensionUri, "dist", name);
    return new Uint8Array(await vscode.workspace.fs.readFile(file));
  };
  const files = await Promise.all(FILES.map(async (name) => [name, await read(name)] as const));
  const script = new Blob([await read(WORKER_SCRIPT)], { type: "text/javascript" });
  const startThread = webWorker(URL.createObjectURL(script), Object.fromEntries(files));
  await activateWith(context, (options) => launchWasm(startThread, options));
}
