// The diagnostics in words, with their fixes. A finger cannot hover over a squiggle.

import { forEachDiagnostic, setDiagnosticsEffect, type Diagnostic } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import type { EditorView, ViewUpdate } from "@codemirror/view";
import type { CodeAction } from "vscode-languageserver-protocol";
import { button, element, make } from "../dom";
import { carryOut, offered } from "./actions";
import { follower } from "./follower";

const MAX_LISTED = 50;
/** Fixes can take a search, so only so many problems get theirs, and so many each. */
const MAX_FIXED = 3;
const ORDER = ["error", "warning", "info", "hint"];

export function hasNewDiagnostics({ transactions }: ViewUpdate): boolean {
  return transactions.some(({ effects }) => effects.some((it) => it.is(setDiagnosticsEffect)));
}

function row(view: EditorView, { from, message, severity }: Diagnostic): HTMLElement {
  const goThere = () => {
    view.dispatch({ selection: { anchor: from }, scrollIntoView: true });
    view.focus();
  };
  const words = button(`Line ${view.state.doc.lineAt(from).number}: ${message}`, goThere, "plain");
  return make("li", { className: `row ${severity}` }, words);
}

/** The button is about to go, and the keyboard's focus must not go with it. */
async function mend(view: EditorView, doc: Text, fix: CodeAction): Promise<void> {
  if (document.activeElement?.matches(":focus-visible")) {
    view.focus();
  }
  await carryOut(view, doc, fix);
}

export const problems = follower(hasNewDiagnostics, async (view, signal) => {
  const [{ state }, all] = [view, [] as Diagnostic[]];
  forEachDiagnostic(state, (it, from, to) => all.push({ ...it, from, to }));
  all.sort((one, other) => ORDER.indexOf(one.severity) - ORDER.indexOf(other.severity));
  const rows = all.slice(0, MAX_LISTED).map((it) => row(view, it));
  element("problems").replaceChildren(...rows);
  for (const [index, problem] of all.slice(0, MAX_FIXED).entries()) {
    const fixes = await offered(view, problem, ["quickfix"], signal);
    const own = fixes.filter(({ diagnostics }) => diagnostics?.[0]?.message === problem.message);
    for (const fix of own.slice(0, MAX_FIXED)) {
      rows[index]?.append(button(fix.title, () => mend(view, state.doc, fix)));
    }
  }
});
