// The extension in VS Code for the Web.

import * as vscode from "vscode";
// This tells the client's library how to keep time here.
import "vscode-languageclient/browser";
import { webWorker } from "../../common/wasm/server";
import { activateWith } from "./extension";
import { launchWasm } from "./wasm";

export { deactivate } from "./extension";

export function activate(context: vscode.ExtensionContext): Promise<void> {
  const folder = `${vscode.Uri.joinPath(context.extensionUri, "dist").toString(true)}/`;
  return activateWith(context, (options) => launchWasm(webWorker(folder), options));
}
