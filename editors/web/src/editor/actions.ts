// Code actions and commands, which CodeMirror's client does not have.

import type { Text } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type * as lsp from "vscode-languageserver-protocol";
import { PLACE_CURSOR, SHOW_HINT, type HintStage } from "../../../common/protocol";
import { choice, make, notify, showDialog } from "../dom";
import { preview } from "../preview";
import { answer, request } from "../server";
import { showLink } from "../sharing";
import { applyEdits, identify, offsetAt, rangeOf } from "./text";

/** The text for which the server was last given a command. */
let commanded: { view: EditorView; doc: Text } | undefined;

function editsOf({ changes = {} }: lsp.WorkspaceEdit): lsp.TextEdit[] {
  return Object.values(changes).flat();
}

answer("workspace/applyEdit", ({ edit }: lsp.ApplyWorkspaceEditParams) => {
  const applied = commanded?.view.state.doc === commanded?.doc;
  if (commanded && applied) {
    applyEdits(commanded.view, commanded.doc, editsOf(edit));
  }
  return { applied };
});

answer("window/showDocument", ({ uri }: lsp.ShowDocumentParams) => {
  showLink("SudokuPad link", "The link holds the whole puzzle, with its solution.", uri);
  return { success: true };
});

export async function offered(
  view: EditorView,
  span: { from: number; to: number } = view.state.selection.main,
  only?: string[],
  signal?: AbortSignal,
): Promise<lsp.CodeAction[]> {
  const [range, context] = [rangeOf(view.state.doc, span), { diagnostics: [], only }];
  const params = { textDocument: identify(view), range, context };
  return (await request<lsp.CodeAction[] | null>("textDocument/codeAction", params, signal)) ?? [];
}

export async function execute(view: EditorView, command: lsp.Command): Promise<void> {
  const argument: unknown = command.arguments?.[0];
  if (command.command === SHOW_HINT) {
    preview.showHint(argument as HintStage);
  } else if (command.command === PLACE_CURSOR) {
    view.dispatch({ selection: { anchor: offsetAt(view.state.doc, argument as lsp.Position) } });
  } else {
    notify("");
    commanded = { view, doc: view.state.doc };
    await request("workspace/executeCommand", command);
  }
}

/** `doc` is the text for which it was offered. */
export async function carryOut(view: EditorView, doc: Text, action: lsp.CodeAction): Promise<void> {
  notify("");
  const { edit, command } = action.data
    ? await request<lsp.CodeAction>("codeAction/resolve", action)
    : action;
  if (edit) {
    applyEdits(view, doc, editsOf(edit));
  }
  if (command) {
    await execute(view, command);
  }
}

/** Carries out the first action at the cursor that passes the test. Says whether there was one. */
export async function runOffered(
  view: EditorView,
  isWanted: (action: lsp.CodeAction) => boolean,
): Promise<boolean> {
  const { doc } = view.state;
  const action = (await offered(view, undefined, ["refactor"])).find(isWanted);
  if (action) {
    await carryOut(view, doc, action);
  }
  return action !== undefined;
}

export function isAssist(id: string): (action: lsp.CodeAction) => boolean {
  return ({ data }) => (data as { assist?: string } | undefined)?.assist === id;
}

/** Presses the button above a list of words. */
export async function buildGrid(view: EditorView): Promise<void> {
  const lenses = await request<lsp.CodeLens[]>("textDocument/codeLens", {
    textDocument: identify(view),
  });
  const build = lenses.find(({ command }) => command?.command)?.command;
  if (build) {
    await execute(view, build);
  }
}

export async function showActions(view: EditorView): Promise<void> {
  const { doc } = view.state;
  const choices = (await offered(view)).map((action) =>
    choice(action.title, () => carryOut(view, doc, action)),
  );
  const none = make("p", {}, "There is nothing to do at the cursor.");
  showDialog("Fixes and actions", ...(choices.length > 0 ? choices : [none]));
}
