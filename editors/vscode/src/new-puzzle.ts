// The commands that start a puzzle in a new, untitled file.

import * as vscode from "vscode";
import sudokuSnippets from "../languages/sudoku.snippets.json";

const WORD_SEARCH = [
  "title: Untitled",
  "rules: straight",
  "",
  "# List one word on each line. Then click the light bulb to build the grid.",
  "words:",
  "$0",
];

async function startWith(language: string, lines: string[]): Promise<void> {
  const document = await vscode.workspace.openTextDocument({ language });
  const editor = await vscode.window.showTextDocument(document);
  await editor.insertSnippet(new vscode.SnippetString(lines.join("\n")));
}

export async function newSudoku(): Promise<void> {
  const sizes = Object.entries(sudokuSnippets).map(([label, { body }]) => ({ label, body }));
  const chosen = await vscode.window.showQuickPick(sizes, { placeHolder: "Choose a size" });
  if (chosen) {
    await startWith("sudoku", withoutPlaceholders(chosen.body));
  }
}

export async function newWordSearch(): Promise<void> {
  await startWith("wordgrid", WORD_SEARCH);
}

/** This leaves the cursor in the grid, where a new user will start typing. */
function withoutPlaceholders(lines: string[]): string[] {
  return lines.map((line) => line.replace(/\$\{\d+:(.*?)\}/g, "$1"));
}
