// Turns the keys that are typed in one editor's grids into their final edits, in order.
//
// A key is applied to a copy of the text, the page, and the text is then made the same. That works
// alike for a key that was taken ahead of the editor, and for one that has landed in the text, as
// keys do under Vim emulation.

import * as vscode from "vscode";
import type { Server } from "../server";
import { difference, type Replacement } from "../../../common/difference";
import { landedKey, type LandedKey } from "./changes";
import type { Caret, Key, Move } from "../../../common/grid";
import { Page } from "./page";

const NOTE_MS = 5000;
/** Another extension may move the cursors back, and must not be fought for ever. */
const MAX_MOVES = 3;

type Cursors = readonly vscode.Selection[];

export class Typist {
  private page: Page | undefined;
  /**
   * Where the keys so far leave the cursors. While keys are waiting, the editor's own lag behind.
   * There are none after a change that was not ours.
   */
  private cursors: Cursors;
  /** The same, if the last key left them in a grid. */
  private carets: Caret[] | undefined;
  /** Where ordinary typing has got to. It stays ordinary until the cursor is moved. */
  private writingAt: number | undefined;
  private lastLanded: LandedKey | undefined;
  /** The keys that have landed in the text, and have not been taken out again. */
  private strays: LandedKey[] = [];
  /** The editor reports these as it reports what the user does. */
  private own: {
    edit?: { change: Replacement; isDone: Thenable<boolean> };
    moves: Cursors[];
    isOrdinary?: boolean;
  } = { moves: [] };
  private waiting = 0;
  private lastTurn = Promise.resolve();

  /** `onCursor` is told where the next key is likely to go, if that is into a grid. */
  constructor(
    private readonly server: Server,
    readonly editor: vscode.TextEditor,
    private readonly onCursor: (caret: Caret | undefined) => void,
  ) {
    this.cursors = editor.selections;
    this.look();
  }

  /** Whether the text holds a key that is not in its cell yet. */
  get isUnsettled(): boolean {
    return this.strays.length > 0 && this.carets !== undefined;
  }

  /** Takes a key ahead of the editor. `ordinary` does what it does outside a grid. */
  press(key: Key | undefined, ordinary: () => Thenable<unknown>): Promise<void> {
    return this.takeTurn(async () => {
      const page = key && this.writingAt === undefined ? await this.current() : undefined;
      const moves = page && key && this.apply(page, key);
      if (page && moves) {
        await this.write(page, rewriting(this.editor.document, moves));
        return;
      }
      this.select(this.cursors);
      this.own.isOrdinary = true;
      await Promise.resolve(ordinary()).finally(() => (this.own.isOrdinary = false));
      this.moveTo(this.editor.selections);
    });
  }

  onChange(event: vscode.TextDocumentChangeEvent): void {
    const [{ page, own }, [change]] = [this, event.contentChanges];
    const { selections } = this.editor;
    // While keys are waiting, the editor's cursors say nothing about the direction of a deletion.
    const key = isInCommandMode(this.editor)
      ? undefined
      : landedKey(event, this.waiting ? [] : selections);
    if (change && own.edit && isSame(change, own.edit.change)) {
      const { isDone } = own.edit;
      this.strays = [];
      this.own = { moves: own.moves };
      if (key && page) {
        // A key may have made the very same change first. It must keep its place among the others.
        void this.takeTurn(async () => ((await isDone) ? undefined : this.replay(page, key)));
      }
      return;
    }
    // A fix or the formatter may change one character too, but not at the cursors.
    const landed = key && (this.waiting > 0 || areSame(key.cursors, selections)) ? key : undefined;
    this.lastLanded = landed;
    if (landed && page && !own.isOrdinary && landed.from !== this.writingAt) {
      this.mend(page, landed);
    } else {
      this.startAfresh();
    }
  }

  onSelection({ selections, kind }: vscode.TextEditorSelectionChangeEvent): void {
    const offsets = selections.map(({ active }) => this.editor.document.offsetAt(active));
    // An edit moves the cursors too, and then the editor names no cause.
    const isExpected =
      (kind === undefined && selections.length <= Math.max(this.cursors.length, 1)) ||
      offsets.some((offset) => offset === this.lastLanded?.to) ||
      this.own.moves.some((move) => areSame(move, selections));
    if (this.waiting === 0) {
      this.followCursors();
    } else if (isExpected) {
      // Vim emulation puts the cursor back to where it has last seen it.
      this.own.moves.push(selections);
    } else if (!this.own.isOrdinary) {
      // The user's move takes its turn among the keys, and counts in the text without the strays.
      const { page } = this;
      const ofPage = (offset: number) => page?.positionAt(this.strays.reduceRight(before, offset));
      const places = this.strays.length > 0 ? offsets.flatMap((one) => ofPage(one) ?? []) : [];
      void this.takeTurn(() => {
        this.moveTo(places.length > 0 ? places.map(cursorAt) : selections);
      });
    }
  }

  private mend(page: Page, landed: LandedKey): void {
    if (this.waiting === 0 && !areSame(landed.cursors, this.cursors)) {
      this.moveTo(landed.cursors);
    }
    this.strays.push(landed);
    void this.takeTurn(() => this.replay(page, landed));
  }

  private async replay(page: Page, landed: LandedKey): Promise<void> {
    await page.ready;
    const [cursor] = this.cursors;
    if (page !== this.page || !cursor) {
      return;
    }
    if (!this.apply(page, landed.key)) {
      if (this.strays[0] === landed && !page.isOrdinary && areSame(landed.cursors, this.cursors)) {
        this.startAfresh();
        return;
      }
      // It has landed in the wrong place, or an earlier key has taken it out again.
      this.moveTo([cursorAt(page.typeOrdinary(cursor.active, landed.key))]);
    }
    await this.write(page);
  }

  /** Gives nothing unless the key meant something in a grid. */
  private apply(page: Page, key: Key): Move[] | undefined {
    const carets = this.carets ?? page.carets(this.cursors);
    const moves = carets?.map((caret) => caret.grid.move(caret, key));
    if (!moves?.every((move): move is Move => move !== undefined)) {
      return undefined;
    }
    // An undo puts the cursors back to where they were at the edit, which must be on its cell.
    const written = moves.flatMap(({ caret: { grid }, writes: [write] }) =>
      write ? [cursorAt(grid.position({ index: write[0], isBehind: key === "Backspace" }))] : [],
    );
    if (written.length === moves.length && this.strays.length === 0) {
      this.select(written);
    }
    for (const { caret, writes, note } of moves) {
      for (const [index, text] of writes) {
        caret.grid.write(index, text);
      }
      vscode.window.setStatusBarMessage(note ?? "", NOTE_MS);
    }
    this.carets = moves.map(({ caret }) => caret);
    this.cursors = this.carets.map((caret) => cursorAt(caret.grid.position(caret)));
    return moves;
  }

  /** Makes the text that of the page. The editor refuses an edit that another key has overtaken. */
  private async write(page: Page, otherwise?: Replacement): Promise<void> {
    const { document } = this.editor;
    while (page === this.page) {
      const { version } = document;
      const change = difference(document.getText(), page.text) ?? otherwise;
      if (!change) {
        this.strays = [];
        return;
      }
      const { rangeOffset, rangeLength, text } = change;
      const [start, end] = [rangeOffset, rangeOffset + rangeLength];
      const range = new vscode.Range(document.positionAt(start), document.positionAt(end));
      const stops = { undoStopBefore: this.strays.length === 0, undoStopAfter: true };
      const isDone = this.editor.edit((edit) => {
        edit.replace(range, text);
      }, stops);
      this.own.edit = { change, isDone };
      const wasAccepted = await isDone;
      this.own = { moves: this.own.moves };
      if (wasAccepted) {
        return;
      } else if (document.version === version) {
        // The text is read-only.
        this.startAfresh();
      }
    }
  }

  private moveTo(cursors: Cursors): void {
    const { document } = this.editor;
    if (cursors.every(({ active }) => document.offsetAt(active) !== this.writingAt)) {
      this.writingAt = undefined;
    }
    this.cursors = cursors;
    this.carets = undefined;
  }

  private select(cursors: Cursors): void {
    if (cursors.length > 0) {
      this.own.moves.push(cursors);
      this.editor.selections = cursors;
    }
  }

  /** The text has changed in a way of which only the server can tell the meaning. */
  private startAfresh(): void {
    this.page = this.carets = undefined;
    this.strays = [];
    this.cursors = [];
    this.writingAt = this.lastLanded?.to;
    if (this.writingAt === undefined) {
      this.look();
    } else if (this.waiting === 0) {
      this.onCursor(undefined);
    }
  }

  /** While no key waits, the editor's cursors are the right ones. */
  private followCursors(): void {
    const { selection, selections } = this.editor;
    if (!areSame(selections, this.cursors)) {
      this.moveTo(selections);
    }
    if (this.writingAt !== undefined) {
      this.onCursor(undefined);
    } else if (!this.page || this.page.range?.contains(selection.active) === false) {
      this.look();
    } else if (this.page.range) {
      this.onCursor(this.page.carets(selections)?.[0]);
    }
  }

  private look(): Page {
    const page = new Page(this.server, this.editor);
    this.page = page;
    void page.ready.then(() => {
      if (page === this.page && this.waiting === 0) {
        this.onCursor(page.carets(this.editor.selections)?.[0]);
      }
    });
    return page;
  }

  private async current(): Promise<Page> {
    const page = this.page ?? this.look();
    await page.ready;
    if (this.cursors.length === 0) {
      this.cursors = this.editor.selections;
    }
    return page === this.page ? page : this.current();
  }

  private takeTurn(step: () => Promise<void> | void): Promise<void> {
    this.waiting++;
    const turn = this.lastTurn.then(step).then(() => this.settle());
    // An edit fails if its editor has been closed, and that must not stop the keys after it.
    const end = () => {
      if (--this.waiting === 0) {
        this.own.moves = [];
        this.followCursors();
      }
    };
    this.lastTurn = turn.then(end, end);
    return this.lastTurn;
  }

  /** After the last key that was waiting, the editor's cursors catch up. */
  private async settle(): Promise<void> {
    for (let tries = 0; tries < MAX_MOVES && this.waiting === 1; tries++) {
      this.select(this.cursors);
      this.editor.revealRange(this.editor.selection);
      // The editor's report of this move must not arrive after the next one has been made.
      await vscode.commands.executeCommand("noop");
      if (this.cursors.length === 0 || areSame(this.editor.selections, this.cursors)) {
        break;
      }
    }
    if (this.page?.isOrdinary && this.waiting === 1) {
      this.page = undefined;
      this.writingAt = this.editor.document.offsetAt(this.editor.selection.active);
    }
  }
}

/** Vim emulation shows its normal mode by the shape of the cursor. */
export function isInCommandMode({ options }: vscode.TextEditor): boolean {
  const chosen = vscode.workspace.getConfiguration("editor").get("cursorStyle");
  return chosen !== "block" && options.cursorStyle === vscode.TextEditorCursorStyle.Block;
}

/** A dot that is typed over a dot changes nothing, but one undo must still take back just that key. */
function rewriting(document: vscode.TextDocument, [move]: Move[]): Replacement | undefined {
  const [index] = move?.writes[0] ?? [];
  if (!move || index === undefined) {
    return undefined;
  }
  const edge = (isBehind: boolean) =>
    cursorAt(move.caret.grid.position({ index, isBehind })).active;
  const text = document.getText(new vscode.Range(edge(false), edge(true)));
  return { rangeOffset: document.offsetAt(edge(false)), rangeLength: text.length, text };
}

function cursorAt({ line, character }: { line: number; character: number }): vscode.Selection {
  return new vscode.Selection(line, character, line, character);
}

function areSame(some: Cursors, others: Cursors): boolean {
  return some.length === others.length && some.every((one) => others.some((it) => it.isEqual(one)));
}

function isSame(one: Replacement, other: Replacement): boolean {
  const keys = ["rangeOffset", "rangeLength", "text"] as const;
  return keys.every((key) => one[key] === other[key]);
}

/** Where an offset was before the key landed. */
function before(offset: number, { change }: LandedKey): number {
  const { rangeOffset, rangeLength, text } = change;
  return offset > rangeOffset ? Math.max(rangeOffset, offset - text.length + rangeLength) : offset;
}
