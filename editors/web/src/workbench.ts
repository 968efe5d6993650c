// One open draft: its editor, and the buttons around it.

import { redo, undo } from "@codemirror/commands";
import { Transaction } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { difference } from "../../common/difference";
import { PRINTED } from "../../common/exports";
import { choice, element, field, notify, onClick, showDialog } from "./dom";
import * as drafts from "./drafts";
import { createEditor } from "./editor";
import { runOffered, showActions } from "./editor/actions";
import { identify } from "./editor/text";
import { exportAs, save, showFormats } from "./files";
import { client } from "./server";
import { addressOf, showLink } from "./sharing";

interface Open {
  draft: drafts.Draft;
  view: EditorView;
}

let open: Open | undefined;

export function close(): void {
  open?.view.destroy();
  open = undefined;
  element("problems").replaceChildren();
}

export function show(draft: drafts.Draft): EditorView {
  close();
  const view = createEditor(draft, (text) => {
    // An edit that has come from another tab is stored already.
    if (text !== draft.text) {
      drafts.store(Object.assign(draft, { text }));
    }
  });
  open = { draft, view };
  field("name").value = draft.name;
  field("language").value = draft.language;
  return view;
}

function on(id: string, action: (open: Open) => unknown): void {
  onClick(element(id), () => open && action(open));
}

function share({ draft, view }: Open): void {
  const asDraft = choice("As a draft, for someone to edit in this page", async () => {
    const explanation =
      "The address holds your text, with its comments. It is stored nowhere else.";
    showLink("Address of this draft", explanation, await addressOf(draft));
  });
  const toPlay = choice("As a puzzle, for someone to solve in SudokuPad", async () => {
    if (!(await runOffered(view, (it) => it.command?.command === "puzzle-ls.openInSudokuPad"))) {
      notify("Put the cursor in a sudoku that has no mistake in its text, and try again");
    }
  });
  showDialog("Share", asDraft, ...(draft.language === "sudoku" ? [toPlay] : []));
}

on("download-pdf", ({ draft, view }) => exportAs(view, draft.name, PRINTED));
on("export", ({ draft, view }) => {
  showFormats(view, draft.name);
});
on("share", share);
on("save", ({ draft, view }) => {
  client.notification("textDocument/didSave", { textDocument: identify(view) });
  save(draft);
});
on("actions", ({ view }) => showActions(view));
on("undo", ({ view }) => undo(view));
on("redo", ({ view }) => redo(view));

element("name").addEventListener("input", () => {
  if (open) {
    drafts.store(Object.assign(open.draft, { name: field("name").value }));
  }
});

element("language").addEventListener("change", () => {
  if (open) {
    const language = field("language").value === "sudoku" ? "sudoku" : "wordgrid";
    drafts.store(Object.assign(open.draft, { language }));
    show(open.draft);
  }
});

addEventListener("keydown", (event) => {
  // The browser would save or print this page, and not the puzzle.
  const id = { s: "save", p: "download-pdf" }[event.key];
  if (open && id && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    element(id).click();
  }
});

drafts.onChangeElsewhere((id) => {
  const stored = drafts.find(id);
  if (!stored || open?.draft.id !== id) {
    return;
  }
  if (stored.language !== open.draft.language) {
    show(stored);
    return;
  }
  const change = difference(open.view.state.doc.toString(), stored.text);
  field("name").value = Object.assign(open.draft, stored).name;
  if (change) {
    const { rangeOffset: from, rangeLength, text: insert } = change;
    const changes = { from, to: from + rangeLength, insert };
    open.view.dispatch({ changes, annotations: Transaction.addToHistory.of(false) });
  }
});
