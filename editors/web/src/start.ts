// The first screen: three ways to begin, the drafts, and some examples.

import type { EditorView } from "@codemirror/view";
import classic from "../../../examples/classic.sudoku";
import heart from "../../../examples/heart.wordgrid";
import killer from "../../../examples/killer.sudoku";
import lanterns from "../../../examples/lanterns.sudoku";
import mistake from "../../../examples/mistake.sudoku";
import { attempt, button, choice, element, field, make, onClick, showDialog } from "./dom";
import * as drafts from "./drafts";
import { buildGrid, isAssist, runOffered } from "./editor/actions";
import { read } from "./files";

const EXAMPLES: drafts.Content[] = [
  { name: "A classic sudoku", language: "sudoku", text: classic },
  { name: "A killer sudoku", language: "sudoku", text: killer },
  { name: "A rule of your own", language: "sudoku", text: lanterns },
  { name: "A sudoku with a mistake", language: "sudoku", text: mistake },
  { name: "A word search in a heart", language: "wordgrid", text: heart },
];

const PASTED = "Pasted puzzle";

/** Opens the content as a draft. */
type Begin = (content: drafts.Content) => EditorView;

function draftRow({ id, name, time }: drafts.Draft): HTMLElement {
  const remove = choice("Delete it", () => {
    drafts.remove(id);
    listDrafts();
  });
  const ask = button("Delete…", () => {
    showDialog(`Delete “${name}”?`, make("p", {}, "This cannot be undone."), remove);
  });
  const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const link = make("a", { href: `#draft=${id}` }, name || "Untitled");
  return make("li", { className: "row" }, link, make("span", { className: "aside" }, when), ask);
}

export function listDrafts(): void {
  const rows = drafts.all().map(draftRow);
  element("drafts").replaceChildren(...rows);
  element("kept").hidden = rows.length === 0;
}

async function startSudoku(begin: Begin, assist: string): Promise<void> {
  const view = begin({ name: "Sudoku", language: "sudoku", text: "title: Sudoku\n\n" });
  view.dispatch({ selection: { anchor: view.state.doc.length } });
  await runOffered(view, isAssist(assist));
}

/** The server knows lists with commas, numbers and bullets. Here, a single line is a list too. */
function entries(typed: string): string[] {
  const lines = typed.trim().split(/\s*\n\s*/);
  const isRunOn = lines.length === 1 && !/[,;:]/.test(typed);
  return isRunOn ? typed.split(/\s+/).filter((word) => /\p{L}/u.test(word)) : lines;
}

async function startWordSearch(begin: Begin): Promise<void> {
  const words = entries(field("words").value);
  const heading = words[0]?.endsWith(":") ? words.shift()?.slice(0, -1) : undefined;
  const name = [field("word-title").value.trim(), heading].find(Boolean) ?? "Word search";
  const list = words.some((it) => it.includes(":")) ? "clues" : "words";
  const text = `title: ${name}\nrules: straight\n\n${list}:\n${words.join("\n")}\n`;
  const view = begin({ name, language: "wordgrid", text });
  await buildGrid(view);
  // This is where another word would go.
  view.dispatch({ selection: { anchor: view.state.doc.length } });
}

async function check(begin: Begin, file: File): Promise<void> {
  const view = begin(await read(file));
  await runOffered(view, isAssist("import-link"));
  const title = /^title: *(.+)/m.exec(view.state.doc.toString())?.[1];
  if (title && field("name").value === PASTED) {
    field("name").value = title;
    field("name").dispatchEvent(new Event("input"));
  }
}

function pasted(text: string): File {
  return new File([text.trimEnd(), "\n"], PASTED);
}

function onSubmit(id: string, action: () => Promise<void>): void {
  element(id).addEventListener("submit", (event) => {
    event.preventDefault();
    void attempt(action);
  });
}

/** A file is opened wherever it is dropped or pasted, and always as a draft of its own. */
function takeFiles(begin: Begin): void {
  const take = (files: FileList | null | undefined, event: Event) => {
    const all = [...(files ?? [])];
    if (all.length > 0) {
      event.preventDefault();
      event.stopPropagation();
      void attempt(async () => {
        for (const file of all) {
          await check(begin, file);
        }
      });
    }
  };
  const frame = element("preview") as HTMLIFrameElement;
  const acceptDrops = (target: Window | null) => {
    target?.addEventListener("dragover", (event) => {
      if (event.dataTransfer?.types.includes("Files")) {
        event.preventDefault();
      }
    });
    const onDrop = (event: DragEvent) => {
      take(event.dataTransfer?.files, event);
    };
    target?.addEventListener("drop", onDrop, true);
  };
  acceptDrops(window);
  addEventListener("load", () => {
    acceptDrops(frame.contentWindow);
  });
  const onPaste = (event: ClipboardEvent) => {
    // A spreadsheet copies a picture of its cells along with their text.
    const text = event.clipboardData?.getData("text/plain");
    if (!text) {
      take(event.clipboardData?.files, event);
    } else if (event.target === document.body && !element("start").hidden) {
      void attempt(() => check(begin, pasted(text)));
    }
  };
  addEventListener("paste", onPaste, true);
  element("file").addEventListener("change", (event) => {
    take(field("file").files, event);
    field("file").value = "";
  });
  for (const open of document.querySelectorAll<HTMLElement>("[data-open]")) {
    onClick(open, () => {
      field("file").click();
    });
  }
}

export function setUpStart(begin: Begin): void {
  for (const start of document.querySelectorAll<HTMLElement>("[data-start]")) {
    onClick(start, () => startSudoku(begin, start.dataset.start ?? ""));
  }
  onSubmit("word-search", () => startWordSearch(begin));
  onSubmit("check", () => check(begin, pasted(field("pasted").value)));
  element("examples").append(...EXAMPLES.map((it) => button(it.name, () => begin(it))));
  takeFiles(begin);
  drafts.onChangeElsewhere(listDrafts);
}
