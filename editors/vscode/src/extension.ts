import * as vscode from "vscode";
import type { Position } from "vscode-languageclient";
import { activePuzzleEditor } from "./documents";
import { PRINTED } from "../../common/exports";
import { exportPuzzles, type Subject } from "./export";
import { middleware } from "./middleware";
import { newSudoku, newWordSearch } from "./new-puzzle";
import type { Layers } from "../../common/preview/messages";
import { PREVIEW_VIEW, PreviewPanel } from "./preview/panel";
import { PLACE_CURSOR, SHOW_HINT, type HintStage } from "../../common/protocol";
import { Server, type Launcher } from "./server";
import { SECTION, SERVER_PATH_SETTING } from "./settings";
import { Keyboard } from "./typing/keyboard";

const NO_PUZZLE = "Open a sudoku or a word grid first.";

let activeServer: Server | undefined;

export async function activateWith(
  context: vscode.ExtensionContext,
  launch: Launcher,
): Promise<void> {
  const output = vscode.window.createOutputChannel("puzzle-ls", { log: true });
  const isUnsettled = (uri: vscode.Uri): boolean => keyboard.isUnsettled(uri);
  const server = new Server(launch, output, middleware(isUnsettled));
  const started = server.restart();
  const keyboard = new Keyboard(server);
  activeServer = server;
  const assets = vscode.Uri.joinPath(context.extensionUri, "dist", "webview");
  let preview: PreviewPanel | undefined;
  const showPreviewIn = (panel: vscode.WebviewPanel, layers?: Layers) => {
    preview = new PreviewPanel(server, assets, panel, layers);
    panel.onDidDispose(() => (preview = undefined));
  };
  const showPreview = () => {
    if (!activePuzzleEditor()) {
      void vscode.window.showInformationMessage(NO_PUZZLE);
    } else if (preview) {
      preview.reveal();
    } else {
      const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
      showPreviewIn(vscode.window.createWebviewPanel(PREVIEW_VIEW, "Preview", place));
    }
  };
  /** A menu passes what was clicked, which for the preview's own menu is no file. */
  const subjectOf = (clicked: unknown, wholeProject: boolean): Subject | undefined => {
    const isFile = clicked instanceof vscode.Uri && !clicked.scheme.startsWith("webview");
    const document = activePuzzleEditor()?.document ?? preview?.document;
    const active = vscode.window.activeTextEditor?.document;
    const nearby =
      active?.uri.scheme === "file" ? active.uri : vscode.workspace.workspaceFolders?.[0]?.uri;
    const shown =
      document && !document.isClosed && !(wholeProject && document.isUntitled)
        ? document.uri
        : undefined;
    const uri = isFile ? clicked : (shown ?? (wholeProject ? nearby : undefined));
    return uri && { uri, wholeProject };
  };
  const exportWith = async (subject: Subject | undefined, form?: typeof PRINTED) => {
    if (subject) {
      await exportPuzzles(server, subject, form);
    } else {
      void vscode.window.showInformationMessage(NO_PUZZLE);
    }
  };

  context.subscriptions.push(
    output,
    keyboard,
    vscode.commands.registerCommand("puzzle-ls.newSudoku", newSudoku),
    vscode.commands.registerCommand("puzzle-ls.newWordSearch", newWordSearch),
    vscode.window.registerWebviewPanelSerializer(PREVIEW_VIEW, {
      deserializeWebviewPanel: (panel, layers: Layers | undefined) => {
        showPreviewIn(panel, layers);
        return Promise.resolve();
      },
    }),
    vscode.commands.registerCommand("puzzle-ls.showPreview", showPreview),
    vscode.commands.registerCommand(SHOW_HINT, (stage?: HintStage) => {
      showPreview();
      preview?.showHint(stage);
    }),
    vscode.commands.registerCommand(PLACE_CURSOR, ({ line, character }: Position) => {
      const editor = activePuzzleEditor();
      if (editor) {
        editor.selection = new vscode.Selection(line, character, line, character);
      }
    }),
    vscode.commands.registerCommand("puzzle-ls.export", (clicked: unknown) =>
      exportWith(subjectOf(clicked, false)),
    ),
    vscode.commands.registerCommand("puzzle-ls.exportProject", (clicked: unknown) =>
      exportWith(subjectOf(clicked, true)),
    ),
    vscode.commands.registerCommand("puzzle-ls.exportForPrinting", (clicked: unknown) =>
      exportWith(subjectOf(clicked, false), PRINTED),
    ),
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
  // Folders get our menu only in a workspace that has puzzles.
  await vscode.commands.executeCommand("setContext", "puzzle-ls.isActive", true);
  await started;
}

export async function deactivate(): Promise<void> {
  await activeServer?.stop();
}
