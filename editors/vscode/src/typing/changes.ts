// From changes of a text to keys, and back.

import * as vscode from "vscode";
import type { Replacement } from "../../../common/difference";
import type { Key } from "../../../common/grid";

/** A key that the editor has already acted on. */
export interface LandedKey {
  key: Key;
  /** Where the cursors were. */
  cursors: vscode.Selection[];
  /** What it did at the first of them. */
  change: Replacement;
  /** The offset of the first cursor, before and after. */
  from: number;
  to: number;
}

/** Gives nothing unless the change is one that a key could have made. */
export function landedKey(
  { contentChanges, reason }: vscode.TextDocumentChangeEvent,
  selections: readonly vscode.Selection[],
): LandedKey | undefined {
  const change = [...contentChanges].sort((a, b) => a.rangeOffset - b.rangeOffset)[0];
  const key = change && keyOf(change, selections);
  if (
    !change ||
    !key ||
    reason !== undefined ||
    contentChanges.some(({ text }) => text !== change.text)
  ) {
    return undefined;
  }
  const cursor = ({ range: { start, end } }: { range: vscode.Range }) =>
    new vscode.Selection(key === "Backspace" ? end : start, key === "Delete" ? start : end);
  return {
    key,
    cursors: contentChanges.map(cursor),
    change,
    from: change.rangeOffset + (key === "Backspace" ? change.rangeLength : 0),
    to: change.rangeOffset + change.text.length,
  };
}

function keyOf(
  { range, rangeLength, text }: vscode.TextDocumentContentChangeEvent,
  selections: readonly vscode.Selection[],
): Key | undefined {
  if (text === "") {
    const isOneCharacter = rangeLength === 1 || (rangeLength === 2 && !range.isSingleLine);
    const isForwards = selections.some(
      ({ isEmpty, active }) => isEmpty && active.isEqual(range.start),
    );
    return isOneCharacter ? (isForwards ? "Delete" : "Backspace") : undefined;
  }
  if (!range.isEmpty && !selections.some((selection) => selection.isEqual(range))) {
    return undefined;
  }
  return /^\r?\n\s*$/.test(text) ? "Enter" : /^.$/u.exec(text)?.[0];
}
