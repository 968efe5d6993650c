import * as path from "node:path";
import * as vscode from "vscode";
import { activePuzzleEditor, isPuzzle, toRange } from "../documents";
import { messageOf } from "../errors";
import { PREVIEW, type HintStage, type PreviewResult } from "../protocol";
import type { Server } from "../server";
import { SECTION } from "../settings";
import { nextStage, type FromPage, type Layers, type ToPage } from "./messages";
import { pageHtml } from "./page";
import { operate, puzzleAtCursor, runCommand, select } from "./text";

export const PREVIEW_VIEW = "puzzle-ls.preview";

/** One keystroke fires several events. The wait joins them, and lets the edit go out first. */
const REDRAW_DELAY_MS = 20;

/** A quick drawing comes first. If its summary is only a guess, a patient one follows. */
type Pace = "quick" | "patient";

const NO_LAYERS: Layers = {
  candidates: false,
  trueCandidates: false,
  solution: false,
  step: null,
  hint: null,
};

/** A panel beside the text that shows the puzzle under the cursor, and edits it. */
export class PreviewPanel {
  /** After a reload of the window, the panel may be back before any editor is. */
  private editor: vscode.TextEditor | undefined;
  private shown: PreviewResult | null = null;
  /** Where the first cell of the last puzzle shown is now. It tells that puzzle from others. */
  private firstCell: number | undefined;
  private timer: NodeJS.Timeout | undefined;
  private request: vscode.CancellationTokenSource | undefined;
  /** Messages take turns, so that each gesture works on the text that the last one left. */
  private lastTurn = Promise.resolve();

  constructor(
    private readonly server: Server,
    assets: vscode.Uri,
    private readonly panel: vscode.WebviewPanel,
    private layers: Layers = { ...NO_LAYERS },
  ) {
    const listeners = this.listen();
    panel.onDidDispose(() => {
      listeners.dispose();
      this.cancelRedraw();
    });
    panel.webview.options = {
      enableScripts: true,
      enableForms: false,
      localResourceRoots: [assets],
    };
    panel.webview.html = pageHtml(panel.webview, assets);
    this.followActiveEditor();
  }

  get document(): vscode.TextDocument | undefined {
    return this.editor?.document;
  }

  reveal(): void {
    this.panel.reveal(vscode.ViewColumn.Beside, true);
  }

  /** Without a stage, it tells a little more each time. */
  showHint(stage?: HintStage): void {
    const { hint, step } = this.layers;
    this.layers = { ...this.layers, hint: stage ?? nextStage(hint) ?? hint, step: hint && step };
    // The hint is for the puzzle under the cursor, whichever was drawn last.
    this.firstCell = undefined;
    this.redrawSoon();
  }

  private leaveSteps(): void {
    this.layers = { ...this.layers, step: null, hint: null };
  }

  private listen(): vscode.Disposable {
    const redrawIf = (changed: boolean) => {
      if (changed) {
        this.redrawSoon();
      }
    };
    const isShown = (uri: vscode.Uri) => uri.toString() === this.document?.uri.toString();
    const followActiveEditor = () => {
      this.followActiveEditor();
    };
    return vscode.Disposable.from(
      this.panel.webview.onDidReceiveMessage((message: FromPage) => {
        this.lastTurn = this.lastTurn
          .then(() => this.receive(message))
          .catch((error: unknown) => void vscode.window.showErrorMessage(messageOf(error)));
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
          this.trackFirstCell(contentChanges);
          if (contentChanges.length > 0 && this.layers.hint) {
            // The solver has moved on.
            this.leaveSteps();
          }
          this.redrawSoon();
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

  private async receive(message: FromPage): Promise<void> {
    switch (message.type) {
      // VS Code loads the page again each time that it comes into view.
      case "ready":
        this.redrawSoon();
        break;
      case "layers":
        this.layers = message.layers;
        this.redrawSoon();
        break;
      case "reveal": {
        const { what, index, takeFocus } = message;
        const range =
          what === "cell" ? this.shown?.cells[index] : this.shown?.constraints[index]?.range;
        if (range && this.editor) {
          await select(this.editor, range, takeFocus);
        }
        break;
      }
      case "operation":
        if (this.editor) {
          const { operation, version } = message;
          const edited = operate(this.server, this.editor, operation, version);
          this.post({
            type: "outcome",
            operation,
            refusal: await edited.then(() => null, messageOf),
          });
        }
        break;
      case "command":
        if (this.editor) {
          await runCommand(this.editor, message.command, this.panel);
        }
        break;
    }
  }

  private trackFirstCell(changes: readonly vscode.TextDocumentContentChangeEvent[]): void {
    for (const { rangeOffset, rangeLength, text } of changes) {
      if (this.firstCell !== undefined && rangeOffset + rangeLength <= this.firstCell) {
        this.firstCell += text.length - rangeLength;
      }
    }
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
      this.shown = null;
      this.firstCell = undefined;
      this.leaveSteps();
    }
    this.editor = editor;
    this.panel.title = `Preview ${path.posix.basename(editor.document.uri.path)}`;
    const cursor = editor.selection.active;
    const range = this.shown && toRange(this.shown.range);
    // The end of one puzzle may be the start of the next. A redraw under way is for the old cursor.
    if (!this.request && range?.contains(cursor) && !range.end.isEqual(cursor)) {
      this.markCursor();
    } else {
      this.redrawSoon();
    }
  }

  private redrawSoon(pace: Pace = "quick"): void {
    this.cancelRedraw();
    const request = new vscode.CancellationTokenSource();
    this.request = request;
    this.timer = setTimeout(() => void this.redraw(pace, request.token), REDRAW_DELAY_MS);
  }

  private cancelRedraw(): void {
    clearTimeout(this.timer);
    this.request?.cancel();
    this.request = undefined;
  }

  private async redraw(pace: Pace, token: vscode.CancellationToken): Promise<void> {
    const answer = await this.askServer(pace, token).catch(messageOf);
    if (token.isCancellationRequested) {
      return;
    }
    this.request = undefined;
    if (typeof answer === "string") {
      this.shown = null;
      this.post({ type: "notice", text: answer });
      return;
    }
    const { start } = toRange(answer.cells[0] ?? answer.range);
    const previous =
      this.firstCell === undefined ? start : this.document?.positionAt(this.firstCell);
    const samePuzzle = previous?.line === start.line;
    this.firstCell = this.document?.offsetAt(start);
    this.shown = answer;
    if ((this.layers.step !== null || this.layers.hint) && !samePuzzle) {
      // The step belonged to the puzzle that the cursor has left.
      this.leaveSteps();
      this.redrawSoon();
      return;
    }
    this.post({ type: "drawing", drawing: answer, layers: this.layers });
    this.markCursor();
    if (answer.pending) {
      this.redrawSoon();
    } else if (answer.hasty) {
      this.redrawSoon("patient");
    }
  }

  /** Gives the puzzle under the cursor, or the reason why there is none. */
  private async askServer(
    pace: Pace,
    token: vscode.CancellationToken,
  ): Promise<PreviewResult | string> {
    if (!this.editor || this.editor.document.isClosed || !isPuzzle(this.editor.document)) {
      return "Open a sudoku or a word grid to see it here.";
    }
    const params = { ...puzzleAtCursor(this.editor), ...this.layers, patient: pace === "patient" };
    const answer = await this.server.request(PREVIEW, params, token);
    return answer ?? "There is no puzzle at the cursor.";
  }

  private markCursor(): void {
    const cursor = this.editor?.selection.active;
    const cells = this.shown?.cells.map(toRange) ?? [];
    // In a packed row the cursor touches two cells; the one after it wins.
    const cell = cells.findLastIndex((range) => cursor && range.contains(cursor));
    this.post({ type: "cursor", cell: cell < 0 ? null : cell });
  }

  private post(message: ToPage): void {
    void this.panel.webview.postMessage(message);
  }
}
