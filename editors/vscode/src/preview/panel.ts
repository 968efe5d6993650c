import * as vscode from "vscode";
import { PreviewController, type PreviewHost } from "../../../common/preview/controller";
import { previewHtml } from "../../../common/preview/html";
import type { FromPage, Layers } from "../../../common/preview/messages";
import { PREVIEW, type HintStage } from "../../../common/protocol";
import { activePuzzleEditor, baseName, isPuzzle } from "../documents";
import type { Server } from "../server";
import { SECTION } from "../settings";
import { previewedText } from "./text";

export const PREVIEW_VIEW = "puzzle-ls.preview";

/** A panel beside the text that shows the puzzle under the cursor, and edits it. */
export class PreviewPanel {
  /** After a reload of the window, the panel may be back before any editor is. */
  private editor: vscode.TextEditor | undefined;
  private readonly controller: PreviewController;

  constructor(
    private readonly server: Server,
    assets: vscode.Uri,
    private readonly panel: vscode.WebviewPanel,
    layers?: Layers,
  ) {
    this.controller = new PreviewController(this.host(), layers);
    const [listeners, { webview }] = [this.listen(), panel];
    panel.onDidDispose(() => {
      listeners.dispose();
      this.controller.cancelRedraw();
    });
    const asset = (name: string) =>
      webview.asWebviewUri(vscode.Uri.joinPath(assets, name)).toString();
    webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [assets] };
    webview.html = previewHtml({
      stylesheet: asset("preview.css"),
      script: asset("preview.js"),
      styleOrigin: webview.cspSource,
      nonce: crypto.randomUUID(),
    });
    this.followActiveEditor();
  }

  get document(): vscode.TextDocument | undefined {
    return this.editor?.document;
  }

  reveal(): void {
    this.panel.reveal(vscode.ViewColumn.Beside, true);
  }

  showHint(stage?: HintStage): void {
    this.controller.showHint(stage);
  }

  private host(): PreviewHost {
    return {
      text: () =>
        this.editor && !this.editor.document.isClosed && isPuzzle(this.editor.document)
          ? previewedText(this.server, this.editor, this.panel)
          : undefined,
      request: (params, signal) => {
        const cancellation = new vscode.CancellationTokenSource();
        signal.addEventListener("abort", () => {
          cancellation.cancel();
        });
        return this.server.request(PREVIEW, params, cancellation.token);
      },
      post: (message) => void this.panel.webview.postMessage(message),
      complain: (message) => void vscode.window.showErrorMessage(message),
    };
  }

  private listen(): vscode.Disposable {
    const redrawIf = (changed: boolean) => {
      if (changed) {
        this.controller.redrawSoon();
      }
    };
    const isShown = (uri: vscode.Uri) => uri.toString() === this.document?.uri.toString();
    const followActiveEditor = () => {
      this.followActiveEditor();
    };
    return vscode.Disposable.from(
      this.panel.webview.onDidReceiveMessage((message: FromPage) => {
        this.controller.receive(message);
      }),
      // A text that loses the focus forgets that it was about to ask for its lenses.
      this.panel.onDidChangeViewState(() => {
        if (this.panel.active && this.document) {
          this.server.refreshLenses(this.document);
        }
      }),
      vscode.window.onDidChangeActiveTextEditor(followActiveEditor),
      vscode.window.onDidChangeVisibleTextEditors(followActiveEditor),
      vscode.window.onDidChangeTextEditorSelection(followActiveEditor),
      // A change of language closes a document and opens it again.
      vscode.workspace.onDidOpenTextDocument(followActiveEditor),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => {
        redrawIf(isShown(uri));
      }),
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (isShown(document.uri)) {
          this.controller.onEdit(contentChanges);
        }
      }),
      // These tell of a slow search that has ended, or of a restarted server.
      vscode.languages.onDidChangeDiagnostics(({ uris }) => {
        redrawIf(uris.some(isShown));
      }),
      vscode.workspace.onDidChangeConfiguration((change) => {
        redrawIf(change.affectsConfiguration(SECTION));
      }),
    );
  }

  private followActiveEditor(): void {
    const visible = vscode.window.visibleTextEditors.find(({ document }) => isPuzzle(document));
    // Saving a new text closes it, and opens the file in its place.
    const kept = this.editor?.document.isClosed ? undefined : this.editor;
    const editor = activePuzzleEditor() ?? kept ?? visible;
    if (!editor) {
      return;
    }
    if (this.editor && editor.document !== this.document) {
      this.controller.onOtherText();
    }
    this.editor = editor;
    this.panel.title = `Preview ${baseName(editor.document.uri.path)}`;
    this.controller.onCursor();
  }
}
