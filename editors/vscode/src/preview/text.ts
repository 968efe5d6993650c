// What the preview does to the text.

import * as vscode from "vscode";
import type { Range } from "vscode-languageclient";
import type { PreviewedText } from "../../../common/preview/controller";
import { toRange } from "../documents";
import { EDIT, type Operation } from "../../../common/protocol";
import type { Server } from "../server";
import type { TextCommand } from "../../../common/preview/messages";

export function previewedText(
  server: Server,
  editor: vscode.TextEditor,
  panel: vscode.WebviewPanel,
): PreviewedText {
  const { document } = editor;
  const { textDocument, position } = puzzleAtCursor(editor);
  return {
    uri: textDocument.uri,
    cursor: position,
    offsetAt: ({ line, character }) => document.offsetAt(new vscode.Position(line, character)),
    positionAt: (offset) => document.positionAt(offset),
    select: (range, takeFocus) => select(editor, range, takeFocus),
    operate: (operation, version) => operate(server, editor, operation, version),
    run: (command) => runCommand(editor, command, panel),
  };
}

/** The parameters that name the puzzle under the cursor. */
function puzzleAtCursor({ document, selection }: vscode.TextEditor) {
  const { line, character } = selection.active;
  return { textDocument: { uri: document.uri.toString() }, position: { line, character } };
}

async function operate(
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
async function select(editor: vscode.TextEditor, range: Range, takeFocus: boolean): Promise<void> {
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
async function runCommand(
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
