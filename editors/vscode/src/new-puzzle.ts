// The commands that start a puzzle in a new, untitled file.

import * as vscode from "vscode";
import sudokuSnippets from "../languages/sudoku.snippets.json";

const WORD_SEARCH = ["title: Untitled", "rules: straight", "", "words: # one on each line", "$0"];

/** The text is whole before it is shown, so that no key can get ahead of it. */
async function startWith(language: string, lines: string[]): Promise<void> {
  // VS Code would name the file after a first line with words in it, colon and all.
  const [ahead = "", behind = ""] = ["", ...lines].join("\n").split("$0");
  const document = await vscode.workspace.openTextDocument({ language, content: ahead + behind });
  const cursor = new vscode.Position(ahead.split("\n").length - 1, 0);
  await vscode.window.showTextDocument(document, { selection: new vscode.Range(cursor, cursor) });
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
