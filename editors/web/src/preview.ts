// The frame with the preview, and what it may do to the editor.

import { redo, undo } from "@codemirror/commands";
import { ViewPlugin, type EditorView } from "@codemirror/view";
import type { TextEdit } from "vscode-languageserver-protocol";
import type { Replacement } from "../../common/difference";
import { PreviewController, type PreviewedText } from "../../common/preview/controller";
import type { FromPage } from "../../common/preview/messages";
import { EDIT, PREVIEW } from "../../common/protocol";
import { dropRemark, element, notify } from "./dom";
import { applyEdits, atCursor, offsetAt, positionAt } from "./editor/text";
import { client, request } from "./server";

const frame = element("preview") as HTMLIFrameElement;
let followed: EditorView | undefined;

function previewedText(view: EditorView): PreviewedText {
  const [{ doc }, place] = [view.state, atCursor(view)];
  const { uri } = place.textDocument;
  return {
    uri,
    cursor: place.position,
    offsetAt: (position) => offsetAt(doc, position),
    positionAt: (offset) => positionAt(doc, offset),
    select({ start, end }, takeFocus) {
      // With a cell selected, the next key replaces it and the row keeps its length.
      const selection = { anchor: offsetAt(doc, end), head: offsetAt(doc, start) };
      view.dispatch({ selection, scrollIntoView: true });
      if (takeFocus) {
        view.focus();
      }
    },
    async operate(operation, version = client.workspace.getFile(uri)?.version) {
      const edits = await request<TextEdit[] | null>(EDIT.method, { ...place, version, operation });
      applyEdits(view, doc, edits ?? []);
    },
    run(command) {
      if (command === "save") {
        element("save").click();
      } else {
        ({ undo, redo })[command](view);
      }
    },
  };
}

export const preview = new PreviewController({
  text: () => followed && previewedText(followed),
  request: (params, signal) => request(PREVIEW.method, params, signal),
  post: (message) => frame.contentWindow?.postMessage(message, location.origin),
  complain: notify,
});

addEventListener("message", ({ data, source }: MessageEvent<FromPage>) => {
  if (source === frame.contentWindow) {
    preview.receive(data);
  }
});

export const followEditor = ViewPlugin.define((view) => {
  followed = view;
  preview.onOtherText();
  preview.redrawSoon();
  return {
    update({ docChanged, selectionSet, changes }) {
      if (docChanged) {
        const all: Replacement[] = [];
        changes.iterChanges((from, to, _start, _end, text) => {
          all.unshift({ rangeOffset: from, rangeLength: to - from, text: text.toString() });
        });
        preview.onEdit(all);
        dropRemark();
      } else if (selectionSet) {
        preview.onCursor();
      }
    },
    destroy() {
      followed = undefined;
      preview.redrawSoon();
    },
  };
});
