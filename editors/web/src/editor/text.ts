// The editor's text in the protocol's terms.

import { isolateHistory } from "@codemirror/commands";
import { LSPPlugin } from "@codemirror/lsp-client";
import type { Text } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type { Position, Range, TextEdit } from "vscode-languageserver-protocol";

export function positionAt(doc: Text, offset: number): Position {
  const line = doc.lineAt(Math.min(offset, doc.length));
  return { line: line.number - 1, character: Math.min(offset, line.to) - line.from };
}

export function offsetAt(doc: Text, { line, character }: Position): number {
  const { from, to } = doc.line(Math.min(line + 1, doc.lines));
  return line < doc.lines ? Math.min(from + character, to) : to;
}

export function rangeOf(doc: Text, { from, to }: { from: number; to: number }): Range {
  return { start: positionAt(doc, from), end: positionAt(doc, to) };
}

export function identify(view: EditorView): { uri: string } {
  return { uri: LSPPlugin.get(view)?.uri ?? "" };
}

/** The parameters that name the puzzle under the cursor. */
export function atCursor(view: EditorView): { textDocument: { uri: string }; position: Position } {
  const { doc, selection } = view.state;
  return { textDocument: identify(view), position: positionAt(doc, selection.main.head) };
}

/** Makes one edit, which one undo takes back. `doc` is the text that the edits were meant for. */
export function applyEdits(view: EditorView, doc: Text, edits: TextEdit[]): void {
  if (view.state.doc !== doc) {
    throw new Error("Nothing was changed, because the text has just been edited");
  }
  const changes = edits.map(({ range, newText }) => ({
    from: offsetAt(doc, range.start),
    to: offsetAt(doc, range.end),
    insert: newText,
  }));
  view.dispatch({ changes, annotations: isolateHistory.of("full") });
}
