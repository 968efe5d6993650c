import * as vscode from "vscode";
import type { Range } from "vscode-languageclient";

/** No scheme is named, so that untitled buffers are served too. */
export const PUZZLE_DOCUMENTS = [{ language: "sudoku" }, { language: "wordgrid" }];

export function isPuzzle(document: vscode.TextDocument): boolean {
  return vscode.languages.match(PUZZLE_DOCUMENTS, document) > 0;
}

export function activePuzzleEditor(): vscode.TextEditor | undefined {
  const editor = vscode.window.activeTextEditor;
  return editor && isPuzzle(editor.document) ? editor : undefined;
}

export function toRange({ start, end }: Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

/** The last part of a path of any system. */
export function baseName(path: string): string {
  return path.split(/[\\/]/).at(-1) ?? "";
}
