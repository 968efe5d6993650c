// Takes the keys ahead of the editor while the cursor is in a grid, and leaves them alone elsewhere.

import * as vscode from "vscode";
import { activePuzzleEditor } from "../documents";
import type { Server } from "../server";
import type { Caret, Key } from "../../../common/grid";
import { isInCommandMode, Typist } from "./typist";

/** The manifest binds the keys that type no character to this command, under this context. */
const PRESS = "puzzle-ls.press";
const CONTEXT = "puzzle-ls.inGrid";

/** A key that is on its way when the keys are given back is lost, so that waits for a long pause. */
const RELEASE_DELAY_MS = 3000;

/** Only one extension can have `type`, and Vim emulation cannot do without it. */
function mayTakeKeys(): boolean {
  const isKeymap = ({ packageJSON }: vscode.Extension<unknown>) =>
    (packageJSON as { categories?: string[] }).categories?.includes("Keymaps");
  return !vscode.extensions.all.some(isKeymap);
}

export class Keyboard implements vscode.Disposable {
  private typist: Typist | undefined;
  private taken: vscode.Disposable[] = [];
  /** What an input method has proposed so far. */
  private composition: string | undefined;
  private pendingRelease: NodeJS.Timeout | undefined;
  private readonly status = vscode.window.createStatusBarItem(
    "cell",
    vscode.StatusBarAlignment.Right,
    101,
  );
  private readonly listeners: vscode.Disposable;

  constructor(private readonly server: Server) {
    const follow = () => {
      this.followActiveEditor();
    };
    this.status.name = "Puzzle Cell";
    this.status.tooltip = "In a grid, each key replaces one cell.";
    this.listeners = vscode.Disposable.from(
      this.status,
      vscode.window.onDidChangeActiveTextEditor(follow),
      // A change of language closes a document and opens it again.
      vscode.workspace.onDidOpenTextDocument((document) => {
        if (document === vscode.window.activeTextEditor?.document) {
          follow();
        }
      }),
      vscode.workspace.onDidChangeConfiguration((change) => {
        if (change.affectsConfiguration("editor.formatOnType")) {
          follow();
        }
      }),
      server.onDidStart(follow),
      // In a remote window, Vim emulation runs where `mayTakeKeys` cannot see it.
      vscode.window.onDidChangeTextEditorOptions(({ textEditor }) => {
        if (isInCommandMode(textEditor)) {
          this.release();
        }
      }),
      vscode.workspace.onDidChangeTextDocument((event) => {
        if (event.document === this.typist?.editor.document && event.contentChanges.length > 0) {
          this.typist.onChange(event);
        }
      }),
      vscode.window.onDidChangeTextEditorSelection((event) => {
        if (event.textEditor === this.typist?.editor) {
          this.typist.onSelection(event);
          if (this.pendingRelease && event.kind === vscode.TextEditorSelectionChangeKind.Mouse) {
            this.release();
          }
        }
      }),
      vscode.commands.registerCommand(PRESS, (press: { key?: Key; otherwise: string }) =>
        this.press(press.key, press.otherwise),
      ),
    );
    this.followActiveEditor();
  }

  /** Whether the text holds a key that is on its way to its cell. */
  isUnsettled(uri: vscode.Uri): boolean {
    return (
      this.typist?.editor.document.uri.toString() === uri.toString() && this.typist.isUnsettled
    );
  }

  dispose(): void {
    this.listeners.dispose();
    this.release();
  }

  private followActiveEditor(): void {
    this.release();
    this.typist = undefined;
    this.status.hide();
    const editor = activePuzzleEditor();
    if (
      editor &&
      vscode.workspace.getConfiguration("editor", editor.document).get("formatOnType")
    ) {
      const typist: Typist = new Typist(this.server, editor, (caret) => {
        if (typist === this.typist) {
          this.followCursor(isInCommandMode(editor) ? undefined : caret);
        }
      });
      this.typist = typist;
    }
  }

  private followCursor(caret: Caret | undefined): void {
    this.cancelRelease();
    if (caret) {
      this.take();
      this.status.text = `$(table) ${caret.grid.name(caret.index)}`;
      this.status.show();
      return;
    }
    this.status.hide();
    if (this.taken.length > 0 && this.composition === undefined) {
      this.pendingRelease = setTimeout(this.release.bind(this), RELEASE_DELAY_MS);
    }
  }

  private cancelRelease(): void {
    clearTimeout(this.pendingRelease);
    this.pendingRelease = undefined;
  }

  private take(): void {
    if (this.taken.length > 0 || !mayTakeKeys()) {
      return;
    }
    const handlers = {
      type: ({ text }: { text: string }) => this.type(text, 0),
      replacePreviousChar: (typed: { text: string; replaceCharCnt: number }) =>
        this.type(typed.text, typed.replaceCharCnt),
      compositionType: (typed: { text: string; replacePrevCharCnt: number }) =>
        this.type(typed.text, typed.replacePrevCharCnt),
      compositionStart: () => {
        this.cancelRelease();
        this.composition = "";
      },
      compositionEnd: () => {
        const text = this.composition ?? "";
        this.composition = undefined;
        return this.type(text, 0);
      },
    };
    try {
      for (const [command, handler] of Object.entries(handlers)) {
        this.taken.push(vscode.commands.registerCommand(command, handler));
      }
      void vscode.commands.executeCommand("setContext", CONTEXT, true);
    } catch {
      // Another extension has the keys, so each is moved into its cell after it has landed.
      this.release();
    }
  }

  private release(): void {
    this.cancelRelease();
    this.composition = undefined;
    if (this.taken.length > 0) {
      vscode.Disposable.from(...this.taken.splice(0)).dispose();
      void vscode.commands.executeCommand("setContext", CONTEXT, false);
    }
  }

  /** An input method proposes its whole text each time, and only the last proposal counts. */
  private async type(text: string, replaced: number): Promise<void> {
    if (this.composition !== undefined) {
      this.composition = text;
      return;
    }
    // The accent menu of macOS replaces the letter that it was opened on.
    const deletions = Array.from({ length: replaced }, () => this.press("Backspace", "deleteLeft"));
    const keys = Array.from(text, (one) =>
      this.press(one === "\n" ? "Enter" : one, "default:type", { text: one }),
    );
    await Promise.all([...deletions, ...keys]);
  }

  private async press(key: Key | undefined, otherwise: string, ...args: unknown[]): Promise<void> {
    this.cancelRelease();
    const ordinary = () => vscode.commands.executeCommand(otherwise, ...args);
    await (this.typist ? this.typist.press(key, ordinary) : ordinary());
  }
}
