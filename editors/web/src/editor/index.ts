// The editor, with all that the server adds to it.

import { acceptCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { lintKeymap } from "@codemirror/lint";
import {
  formatKeymap,
  hoverTooltips,
  jumpToDefinitionKeymap,
  renameKeymap,
  serverCompletion,
  signatureHelp,
} from "@codemirror/lsp-client";
import { searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import { drawSelection, EditorView, keymap, lineNumbers } from "@codemirror/view";
import type { Draft } from "../drafts";
import { attempt, element } from "../dom";
import { followEditor, preview } from "../preview";
import { client } from "../server";
import { showActions } from "./actions";
import { colours, lenses } from "./decorations";
import { hasNewDiagnostics, problems } from "./problems";
import { gridTyping } from "./typing";

export function createEditor(draft: Draft, onEdit: (text: string) => void): EditorView {
  const openActions = (view: EditorView) => {
    void attempt(() => showActions(view));
    return true;
  };
  return new EditorView({
    parent: element("editor"),
    doc: draft.text,
    extensions: [
      client.plugin(`untitled:${draft.id}.${draft.language}`, draft.language),
      [serverCompletion(), hoverTooltips(), signatureHelp()],
      [gridTyping, colours, lenses, problems, followEditor],
      [lineNumbers(), history(), drawSelection(), EditorState.allowMultipleSelections.of(true)],
      EditorView.contentAttributes.of({ "aria-label": "Text of the puzzle" }),
      keymap.of([
        { key: "Tab", run: acceptCompletion },
        { key: "Mod-.", run: openActions },
        ...[formatKeymap, renameKeymap, jumpToDefinitionKeymap].flat(),
        ...[defaultKeymap, historyKeymap, searchKeymap, lintKeymap].flat(),
      ]),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) {
          // Left to itself, the client would wait for half a second.
          client.sync();
          onEdit(update.state.doc.toString());
        } else if (hasNewDiagnostics(update)) {
          preview.redrawSoon();
        }
      }),
    ],
  });
}
