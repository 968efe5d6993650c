import * as vscode from "vscode";
import { activePuzzleEditor } from "./documents";
import { PreviewPanel } from "./preview/panel";
import { exportForPrinting } from "./print";
import { Server } from "./server";
import { SECTION, SERVER_PATH_SETTING } from "./settings";

const NO_PUZZLE = "Open a sudoku or a word grid first.";

let activeServer: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const output = vscode.window.createOutputChannel("puzzle-ls", { log: true });
  const server = new Server(context.asAbsolutePath("dist"), output);
  activeServer = server;
  const assets = vscode.Uri.joinPath(context.extensionUri, "dist", "webview");
  let preview: PreviewPanel | undefined;

  context.subscriptions.push(
    output,
    vscode.commands.registerCommand("puzzle-ls.showPreview", () => {
      const editor = activePuzzleEditor();
      if (!editor) {
        void vscode.window.showInformationMessage(NO_PUZZLE);
      } else if (preview) {
        preview.reveal();
      } else {
        preview = new PreviewPanel(server, assets, editor, () => (preview = undefined));
      }
    }),
    vscode.commands.registerCommand("puzzle-ls.exportForPrinting", async () => {
      const document = activePuzzleEditor()?.document ?? preview?.document;
      if (document && !document.isClosed) {
        await exportForPrinting(server, document);
      } else {
        void vscode.window.showInformationMessage(NO_PUZZLE);
      }
    }),
    vscode.commands.registerCommand("puzzle-ls.restartServer", () => server.restart()),
    vscode.commands.registerCommand("puzzle-ls.showOutput", () => {
      output.show(true);
    }),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration(SERVER_PATH_SETTING)) {
        await server.restart();
      } else if (change.affectsConfiguration(SECTION)) {
        await server.sendSettings();
      }
    }),
  );
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await activeServer?.stop();
}
