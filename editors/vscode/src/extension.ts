import * as vscode from "vscode";
import { Server } from "./server";
import { SECTION, SERVER_PATH_SETTING } from "./settings";

let server: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const output = vscode.window.createOutputChannel("puzzle-ls", { log: true });
  server = new Server(context.asAbsolutePath("dist"), output);

  context.subscriptions.push(
    output,
    vscode.commands.registerCommand("puzzle-ls.restartServer", () => server?.restart()),
    vscode.commands.registerCommand("puzzle-ls.showOutput", () => {
      output.show(true);
    }),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration(SERVER_PATH_SETTING)) {
        await server?.restart();
      } else if (change.affectsConfiguration(SECTION)) {
        await server?.sendSettings();
      }
    }),
  );
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
