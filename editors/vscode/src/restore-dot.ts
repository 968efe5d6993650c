// Puts the dot back when a cell is deleted. On-type formatting hears only of keys that insert text.

import * as vscode from "vscode";
import { activePuzzleEditor } from "./documents";

/** The server takes this key for a deletion. */
const BACKSPACE = "\b";

export function restoreDotsOnDeletion(): vscode.Disposable {
  // A change does not say what it deleted, so the cursor's line is kept from before it.
  let cursorLine: vscode.TextLine | undefined;
  return vscode.Disposable.from(
    vscode.window.onDidChangeTextEditorSelection(() => {
      const editor = activePuzzleEditor();
      cursorLine = editor?.document.lineAt(editor.selection.active.line);
    }),
    vscode.workspace.onDidChangeTextDocument(async ({ document, contentChanges, reason }) => {
      const [editor, [change, another]] = [activePuzzleEditor(), contentChanges];
      if (editor?.document !== document || reason !== undefined || !change || another) {
        return;
      }
      const { start, end } = change.range;
      const wasOnLine = change.range.isSingleLine && start.line === cursorLine?.lineNumber;
      const deleted = wasOnLine ? cursorLine?.text.slice(start.character, end.character) : "";
      cursorLine = document.lineAt(Math.min(start.line, document.lineCount - 1));
      if (change.text === "" && /^[\p{L}1-9]$/u.test(deleted ?? "")) {
        await restoreDot(editor, start);
      }
    }),
  );
}

async function restoreDot(editor: vscode.TextEditor, position: vscode.Position): Promise<void> {
  const { document } = editor;
  const { version } = document;
  if (!vscode.workspace.getConfiguration("editor", document).get("formatOnType")) {
    return;
  }
  const edits = await vscode.commands.executeCommand<vscode.TextEdit[] | undefined>(
    "vscode.executeFormatOnTypeProvider",
    document.uri,
    position,
    BACKSPACE,
    editor.options,
  );
  const edit = edits?.[0];
  if (edit && document.version === version) {
    // As a snippet it can leave the cursor before the dot, so that the next key replaces it.
    const dot = new vscode.SnippetString().appendTabstop(0).appendText(edit.newText);
    await editor.insertSnippet(dot, edit.range, { undoStopBefore: false, undoStopAfter: false });
  }
}
