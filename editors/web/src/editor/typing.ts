// Turns a key in a grid into its final edit, from the places of the cells.

import {
  cursorCharLeft,
  cursorCharRight,
  cursorLineDown,
  cursorLineUp,
  deleteCharBackward,
  deleteCharForward,
  insertNewline,
  isolateHistory,
} from "@codemirror/commands";
import { EditorSelection, Prec, type Extension, type Transaction } from "@codemirror/state";
import {
  EditorView,
  keymap,
  runScopeHandlers,
  ViewPlugin,
  type Command,
  type ViewUpdate,
} from "@codemirror/view";
import type { Position } from "vscode-languageserver-protocol";
import { difference } from "../../../common/difference";
import { Grid, type Caret, type Key, type Move } from "../../../common/grid";
import { FORMS, type FormsResult } from "../../../common/protocol";
import { element } from "../dom";
import { request } from "../server";
import { atCursor, offsetAt, positionAt } from "./text";

/** For each key that types no character, its name in a grid and what it does elsewhere. */
const KEYS: Record<string, [Key, Command]> = {
  Backspace: ["Backspace", deleteCharBackward],
  Delete: ["Delete", deleteCharForward],
  Enter: ["Enter", insertNewline],
  ArrowLeft: ["Left", cursorCharLeft],
  ArrowRight: ["Right", cursorCharRight],
  ArrowUp: ["Up", cursorLineUp],
  ArrowDown: ["Down", cursorLineDown],
};

/** The grids in one part of the text. They write to `lines`. */
interface Page {
  lines: string[];
  grids: Grid[];
  firstLine: number;
  lastLine: number;
}

function isTyping(transaction: Transaction): boolean {
  const isOther = ["input.paste", "input.drop", "delete.cut"].some((it) =>
    transaction.isUserEvent(it),
  );
  return !isOther && (transaction.isUserEvent("input") || transaction.isUserEvent("delete"));
}

class Typist {
  private page: Page | undefined;
  /** Where the last key left the cursors, if that was in a grid. */
  private carets: Caret[] | undefined;
  /** Ordinary typing stays ordinary until the cursor is moved. */
  private isWriting = false;
  private isOwnEdit = false;
  /** The keys that wait for the server to say where the cells are. */
  private readonly waiting: (() => void)[] = [];
  private isAsking = false;

  constructor(private readonly view: EditorView) {
    queueMicrotask(() => void this.look());
  }

  update({ docChanged, selectionSet, transactions, state }: ViewUpdate): void {
    if (this.isOwnEdit || !(docChanged || selectionSet)) {
      return;
    }
    const { line } = positionAt(state.doc, state.selection.main.head);
    if (docChanged || (this.page && (line < this.page.firstLine || this.page.lastLine < line))) {
      this.page = undefined;
    }
    this.carets = undefined;
    this.isWriting = docChanged && transactions.some(isTyping);
    queueMicrotask(() => void this.look());
  }

  press(key: Key, ordinary: () => void): void {
    if (this.waiting.length > 0 || (!this.page && !this.isWriting)) {
      this.waiting.push(() => {
        this.carryOut(key, ordinary);
      });
      void this.look();
    } else {
      this.carryOut(key, ordinary);
    }
  }

  /** A command such as undo must not overtake the keys that are waiting. Says whether it has to wait. */
  postpone(event: KeyboardEvent): boolean {
    const { key, ctrlKey, metaKey } = event;
    const isCommand = ctrlKey || metaKey ? /^[zy]$/i.test(key) : key === "Home" || key === "End";
    const waits = isCommand && this.waiting.length > 0;
    if (waits) {
      this.waiting.push(() => runScopeHandlers(this.view, event, "editor"));
    }
    return waits;
  }

  private async look(): Promise<void> {
    if (this.isAsking) {
      return;
    }
    this.isAsking = true;
    while ((!this.page && !this.isWriting) || this.waiting.length > 0) {
      if (this.page || this.isWriting) {
        this.waiting.shift()?.();
      } else {
        await this.ask();
      }
    }
    this.isAsking = false;
    this.showCell("");
  }

  private async ask(): Promise<void> {
    const { doc, selection } = this.view.state;
    const params = atCursor(this.view);
    // Without a server, keys do what they do in any text.
    const answer = await request<FormsResult | null>(FORMS.method, params).catch(() => null);
    if (doc === this.view.state.doc && selection === this.view.state.selection) {
      const lines = doc.toJSON();
      const { start, end } = answer?.range ?? { start: params.position, end: params.position };
      const grids = answer?.forms.map((form) => new Grid(form, lines)) ?? [];
      this.page = { lines, grids, firstLine: start.line, lastLine: end.line };
    }
  }

  /** Gives nothing unless every cursor is in a grid. */
  private currentCarets(): Caret[] | undefined {
    const { doc, selection } = this.view.state;
    const carets = selection.ranges.map(({ from, to }) => {
      const [start, end] = [positionAt(doc, from), positionAt(doc, to)];
      return this.page?.grids.map((grid) => grid.caretAt(start, end)).find(Boolean);
    });
    return this.carets ?? (carets.every((it) => it !== undefined) ? carets : undefined);
  }

  private carryOut(key: Key, ordinary: () => void): void {
    const moves = this.currentCarets()?.map((caret) => caret.grid.move(caret, key));
    if (this.page && moves?.every((move) => move !== undefined)) {
      this.isOwnEdit = true;
      this.write(this.page, moves, key);
      this.isOwnEdit = false;
      this.carets = moves.map(({ caret }) => caret);
      this.showCell(moves[0]?.note ?? "");
    } else {
      ordinary();
    }
  }

  private write({ lines }: Page, moves: Move[], key: Key): void {
    const { view } = this;
    const { doc } = view.state;
    const cursors = (places: Position[], text = doc) =>
      EditorSelection.create(places.map((it) => EditorSelection.cursor(offsetAt(text, it))));
    const edges = (isBehind: boolean) =>
      moves.flatMap(({ caret: { grid }, writes: [write] }) =>
        write ? [grid.position({ index: write[0], isBehind })] : [],
      );
    const [[first], [last]] = [edges(false), edges(true)];
    if (first && last) {
      // An undo puts the cursors back to where they were at the edit, which must be on its cell.
      view.dispatch({ selection: cursors(edges(key === "Backspace")) });
    }
    for (const { caret, writes } of moves) {
      writes.forEach(([index, text]) => {
        caret.grid.write(index, text);
      });
    }
    // A dot that is typed over a dot changes nothing, but one undo must still take back just that key.
    const [from, to] = [first, last].map((it) => (it ? offsetAt(doc, it) : 0)) as [number, number];
    const same = { rangeOffset: from, rangeLength: to - from, text: doc.sliceString(from, to) };
    const { rangeOffset, rangeLength, text } = difference(doc.toString(), lines.join("\n")) ?? same;
    const span = { from: rangeOffset, to: rangeOffset + rangeLength };
    const changes = view.state.changes({ ...span, insert: text });
    const places = moves.map(({ caret }) => caret.grid.position(caret));
    view.dispatch({
      changes,
      selection: cursors(places, changes.apply(doc)),
      annotations: isolateHistory.of("full"),
      scrollIntoView: true,
    });
  }

  private showCell(note: string): void {
    const [caret] = this.currentCarets() ?? [];
    element("cell").textContent = caret ? `${caret.grid.name(caret.index)} ${note}`.trim() : "";
  }
}

const typist = ViewPlugin.define((view) => new Typist(view));

export const gridTyping: Extension = [
  typist,
  EditorView.inputHandler.of((view, from, to, text) => {
    const { main } = view.state.selection;
    // An input method and a correction change other text than that at the cursor.
    const isKey = !view.composing && from === main.from && to === main.to && !text.includes("\n");
    for (const key of isKey ? text : "") {
      view.plugin(typist)?.press(key, () => {
        const usual = { userEvent: "input.type", scrollIntoView: true };
        view.dispatch(view.state.replaceSelection(key), usual);
      });
    }
    return isKey && text !== "";
  }),
  Prec.highest(
    EditorView.domEventHandlers({ keydown: (event, view) => view.plugin(typist)?.postpone(event) }),
  ),
  Prec.high(
    keymap.of(
      Object.entries(KEYS).map(([key, [name, command]]) => ({
        key,
        run(view) {
          view.plugin(typist)?.press(name, () => command(view));
          return true;
        },
      })),
    ),
  ),
];
