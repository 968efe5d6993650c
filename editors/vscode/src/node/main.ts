// The extension on a desktop or a remote machine. It runs a native server if it finds one.

import * as path from "node:path";
import { Worker } from "node:worker_threads";
import * as vscode from "vscode";
import { LanguageClient, TransportKind } from "vscode-languageclient/node";
import type { FromWorker, ToWorker } from "../../../common/wasm/messages";
import type { StartThread } from "../../../common/wasm/server";
import { activateWith } from "../extension";
import { configuredServerPath, SECTION, SERVER_PATH_SETTING } from "../settings";
import { launchWasm } from "../wasm";
import { findProgram, putOnTerminalPath } from "./program";

export { deactivate } from "../extension";

function nodeWorker(folder: string): StartThread {
  return (receive) => {
    // The default of 4 MB is too little for a search on top of another.
    const resourceLimits = { stackSizeMb: 16 };
    // A native server starts in this folder.
    const workerData = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? "";
    const worker = new Worker(path.join(folder, "node-worker.js"), { resourceLimits, workerData });
    worker.on("message", receive).on("error", ({ message }: Error) => {
      receive({ type: "crash", cause: message } satisfies FromWorker);
    });
    worker.postMessage({ type: "start", source: folder + path.sep } satisfies ToWorker);
    return { post: worker.postMessage.bind(worker), end: () => void worker.terminate() };
  };
}

export function activate(context: vscode.ExtensionContext): Promise<void> {
  const folder = context.asAbsolutePath("dist");
  return activateWith(context, (options) => {
    const configured = configuredServerPath();
    const command = findProgram(configured, folder);
    if (command !== undefined) {
      putOnTerminalPath(command, context.environmentVariableCollection);
      const program = { command, transport: TransportKind.stdio };
      return { name: command, client: new LanguageClient(SECTION, SECTION, program, options) };
    }
    if (configured) {
      return (
        `${SERVER_PATH_SETTING} is "${configured}", which is not the absolute path of a program. ` +
        "Correct the setting, or clear it to use the bundled server."
      );
    }
    context.environmentVariableCollection.clear();
    return launchWasm(nodeWorker(folder), options);
  });
}
