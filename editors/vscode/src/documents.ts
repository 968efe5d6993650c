import * as vscode from "vscode";

/** No scheme is named, so that untitled buffers are served too. */
export const PUZZLE_DOCUMENTS = [{ language: "sudoku" }, { language: "wordgrid" }];

export function isPuzzle(document: vscode.TextDocument): boolean {
  return vscode.languages.match(PUZZLE_DOCUMENTS, document) > 0;
}

export function activePuzzleEditor(): vscode.TextEditor | undefined {
  const editor = vscode.window.activeTextEditor;
  return editor && isPuzzle(editor.document) ? editor : undefined;
}
