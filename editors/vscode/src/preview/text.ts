// What the preview does to the text, which is its only state.

import * as vscode from "vscode";
import type { Range } from "vscode-languageclient/node";
import { toRange } from "../documents";
import { EDIT, type Operation } from "../protocol";
import type { Server } from "../server";
import type { TextCommand } from "./messages";

/** The parameters that name the puzzle under the cursor. */
export function puzzleAtCursor({ document, selection }: vscode.TextEditor) {
  const { line, character } = selection.active;
  return { textDocument: { uri: document.uri.toString() }, position: { line, character } };
}

/** Makes one edit, which one undo takes back. Throws the reason if there is none. */
export async function operate(
  server: Server,
  editor: vscode.TextEditor,
  operation: Operation,
  version = editor.document.version,
): Promise<void> {
  const { document } = editor;
  const edits = await server.request(EDIT, { ...puzzleAtCursor(editor), version, operation });
  if (!edits?.length) {
    return;
  }
  const edit = new vscode.WorkspaceEdit();
  for (const { range, newText } of edits) {
    edit.replace(document.uri, toRange(range), newText);
  }
  if (document.version !== version || !(await vscode.workspace.applyEdit(edit))) {
    throw new Error("Nothing was changed, because the text is read-only or has just been edited");
  }
}

function show(editor: vscode.TextEditor, takeFocus: boolean): Thenable<vscode.TextEditor> {
  return vscode.window.showTextDocument(editor.document, {
    viewColumn: editor.viewColumn ?? vscode.ViewColumn.One,
    preserveFocus: !takeFocus,
  });
}

/** With a cell selected, the next key replaces it and the row keeps its length. */
export async function select(
  editor: vscode.TextEditor,
  range: Range,
  takeFocus: boolean,
): Promise<void> {
  const isVisible = vscode.window.visibleTextEditors.includes(editor);
  // Showing a hidden text would hide the preview, if the two share a group.
  if (isVisible || takeFocus) {
    const shown = takeFocus ? await show(editor, true) : editor;
    const { start, end } = toRange(range);
    shown.selection = new vscode.Selection(end, start);
    shown.revealRange(shown.selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  }
}

/**
 * These commands act on the editor that has the focus, so the text borrows it from the panel. A new
 * text that is saved without the focus is closed.
 */
export async function runCommand(
  editor: vscode.TextEditor,
  command: TextCommand,
  panel: vscode.WebviewPanel,
): Promise<void> {
  await show(editor, true);
  await vscode.commands.executeCommand(
    command === "save" ? "workbench.action.files.save" : command,
  );
  panel.reveal();
}
