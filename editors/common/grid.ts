// What a key does in a grid. The Neovim plugin has the same rules, and both are held to
// editors/typing.json.

import type { Position } from "vscode-languageserver-protocol";
import type { Form } from "./protocol";

/** One character, or one of these names. */
export type Key =
  "Backspace" | "Delete" | "Enter" | "Left" | "Right" | "Up" | "Down" | (string & {});

/** The keys that have followed each other since the cursor was put into the grid. */
interface Run {
  /** What has been typed since the last move, and the cell that the first of it was for. */
  keys: string[];
  start: number;
  /** Some people type a space between cells, and others for an empty cell. */
  spaces?: "gaps" | "blanks";
}

/** A cursor in a grid. Behind a cell, it has passed that cell only if it got there in a run. */
export interface Caret {
  grid: Grid;
  index: number;
  isBehind: boolean;
  run?: Run;
}

export interface Move {
  /** The index and the new text of each cell. */
  writes: [number, string][];
  caret: Caret;
  /** Why the key did nothing, or not what was expected. */
  note?: string;
}

interface Cell {
  line: number;
  start: number;
  end: number;
}

const SEPARATORS = ["|", ",", "\t"];

export class Grid {
  private readonly cells: Cell[];
  /** The length of the longest symbol. */
  private readonly width: number;

  /** Writing to a cell changes `lines`, which are those of the whole text. */
  constructor(
    private readonly form: Form,
    private readonly lines: string[],
  ) {
    this.cells = form.cells.map(({ start, end }) => ({
      line: start.line,
      start: start.character,
      end: end.character,
    }));
    this.width = Math.max(1, ...form.symbols.map(({ length }) => length));
  }

  /** Gives nothing outside the grid, or for a selection of anything but one cell. */
  caretAt(from: Position, to: Position): Caret | undefined {
    const { line, character } = to;
    const find = (fits: (cell: Cell) => boolean, isBehind: boolean) => {
      const index = this.cells.findIndex((cell) => cell.line === line && fits(cell));
      return index < 0 ? undefined : { grid: this, index, isBehind };
    };
    if (from.line !== line || from.character !== character) {
      const isSelected = ({ start, end }: Cell) =>
        from.line === line && start <= from.character && from.character < end && end === character;
      return find(isSelected, true);
    }
    // A word ahead of the first cell is a label.
    const isAhead = ({ start }: Cell) =>
      character < start && !/[\p{L}\p{N}]/u.test(this.lines[line]?.slice(character, start) ?? "");
    return (
      find(
        ({ start, end }) => start === character || (start < character && character < end),
        false,
      ) ??
      find(({ end }) => end === character, true) ??
      find(isAhead, false)
    );
  }

  position({ index, isBehind }: Pick<Caret, "index" | "isBehind">): Position {
    const { line, start, end } = this.cell(index);
    return { line, character: isBehind ? end : start };
  }

  name(index: number): string {
    const { columns } = this.form;
    return `r${Math.floor(index / columns) + 1}c${(index % columns) + 1}`;
  }

  write(index: number, symbol: string): void {
    const cell = this.cell(index);
    const text = this.width > 1 ? symbol.padStart(cell.end - cell.start) : symbol;
    const old = this.lines[cell.line] ?? "";
    this.lines[cell.line] = old.slice(0, cell.start) + text + old.slice(cell.end);
    const growth = cell.start + text.length - cell.end;
    cell.end += growth;
    for (const later of this.cells.slice(index + 1).filter(({ line }) => line === cell.line)) {
      later.start += growth;
      later.end += growth;
    }
  }

  /** Gives nothing if the key should do what it does in any text. */
  move(caret: Caret, key: Key): Move | undefined {
    const { index, isBehind, run } = caret;
    const { columns, blank } = this.form;
    const to = (target: number | undefined, writes: Move["writes"] = [], isBehind = false) =>
      target === undefined
        ? undefined
        : {
            writes,
            caret: { grid: this, index: target, isBehind, run: run && { ...run, keys: [] } },
          };
    const existing = (target: number) => (target in this.cells ? target : undefined);
    switch (key) {
      case "Backspace": {
        const target = isBehind ? index : this.neighbour(index, -1);
        // A key that is held down stops at the first cell.
        return target === undefined ? run && to(index) : to(target, [[target, blank]]);
      }
      case "Delete":
        return to(index, [[index, blank]]);
      case "Left":
        return to(isBehind ? index : existing(index - 1));
      case "Right":
        return !isBehind && (index + 1) % columns === 0
          ? to(index, [], true)
          : to(existing(index + 1));
      case "Up":
      case "Down": {
        const target = existing(index + (key === "Up" ? -columns : columns));
        return this.cell(target ?? index).line === this.cell(index).line ? undefined : to(target);
      }
      case "Enter": {
        // One key has spilt over from the row above. The next row starts here, and not below.
        if (run?.keys.length && index % columns === 1 && run.start === index - columns - 1) {
          const back = to(index - 1, [[index - 1, blank]]);
          return back && { ...back, note: "That row had one key too many." };
        }
        const next = this.neighbour(index - (index % columns) + columns - 1, 1);
        const { line, end } = this.cell(index);
        const endsText = next === undefined && isBehind && !this.lines[line]?.slice(end).trim();
        const isLineBreak = endsText || this.isAtEdge(caret);
        return isLineBreak ? undefined : (to(next) ?? to(this.cells.length - 1, [], true));
      }
      default:
        return this.type(caret, key.normalize("NFKC"));
    }
  }

  private type(caret: Caret, key: string): Move | undefined {
    const { index, isBehind } = caret;
    const { blank, blankKeys, symbols } = this.form;
    const target = isBehind && caret.run ? this.neighbour(index, 1) : index;
    const keys = caret.run?.keys ?? [];
    const run = { ...caret.run, keys, start: (keys.length ? caret.run?.start : target) ?? index };
    const stay = (note?: string) => ({ writes: [], caret: { ...caret, run }, note });

    // A number above 9, or a letter with a sign on it, takes two keys.
    const joined = (keys.at(-1) ?? "") + key;
    if (keys.at(-1) && (symbols.length ? symbols.includes(joined) : /^\S+\p{M}$/u.test(joined))) {
      run.keys = [...keys.slice(0, -1), joined];
      return this.fill(isBehind ? index : this.neighbour(index, -1), [joined], run);
    }
    const symbol = blankKeys.includes(key) ? blank : this.symbol(key);
    if (this.isAtEdge(caret)) {
      // Beside a row, a comment may start or a word grid get another column.
      const adds = symbols.length === 0 && this.text(index) !== blank;
      if (isBehind ? symbol === undefined || adds : symbol === undefined && key !== " ") {
        return undefined;
      }
    }
    if (SEPARATORS.includes(key) || blankKeys.includes(key) || this.width > 1) {
      run.spaces = "gaps";
    }
    if (symbol === undefined && key !== " " && !SEPARATORS.includes(key)) {
      const note = `“${key}” is not a ${symbols.length ? "digit" : "letter"} of this grid.`;
      return { writes: [], caret, note };
    }
    run.keys = [...keys, symbol ?? " "];
    if (run.spaces === undefined && this.areSpacesBlanks(run.keys)) {
      // The spaces so far were taken for gaps, so what followed them moves along.
      const texts = run.keys.map((one) => (one === " " ? blank : one));
      return this.fill(run.start, texts, { ...run, spaces: "blanks" });
    }
    if (symbol === undefined && run.spaces !== "blanks") {
      return stay(
        key === " " ? "This space only separates cells. A dot leaves one empty." : undefined,
      );
    }
    return this.fill(target, [symbol ?? blank], run) ?? stay("The grid has no more cells.");
  }

  /** Spaces that separate cells, or boxes, come at even intervals. */
  private areSpacesBlanks(keys: string[]): boolean {
    const pattern = keys.map((key) => (key === " " ? " " : "x")).join("");
    const groups = pattern.split(" ").map(({ length }) => length);
    const [open = 0, size] = [groups.pop(), groups[0]];
    if (size === undefined) {
      return false;
    }
    const isUsual = size === 1 || (this.form.symbols.length > 0 && this.form.columns % size === 0);
    return !isUsual || open > size || groups.some((other) => other !== size);
  }

  /** Writes from a cell onwards. The cursor waits at the end of a row, where Enter may follow. */
  private fill(first: number | undefined, texts: string[], run: Run): Move | undefined {
    const writes: Move["writes"] = [];
    let next = first;
    for (const text of texts) {
      if (next !== undefined) {
        writes.push([next, text]);
        next = this.neighbour(next, 1);
      }
    }
    const written = writes.at(-1);
    if (!written) {
      return undefined;
    }
    const [last, text] = written;
    const row = (index: number) => Math.floor(index / this.form.columns);
    const mayGrow = this.form.symbols.some((one) => one !== text && one.startsWith(text));
    const place =
      next === undefined || row(next) !== row(last) || mayGrow
        ? { index: last, isBehind: true }
        : { index: next, isBehind: false };
    return { writes, caret: { grid: this, ...place, run } };
  }

  /** The key as the grid writes it, if a cell can hold it. */
  private symbol(key: string): string | undefined {
    const { symbols, lowerCase } = this.form;
    if (symbols.length > 0) {
      return symbols.find((one) => one.toUpperCase() === key.toUpperCase());
    }
    const cased = lowerCase ? key.toLowerCase() : key.toUpperCase();
    return /^[\p{L}\p{N}_]$/u.test(key) ? (cased.length === key.length ? cased : key) : undefined;
  }

  /** Whether the cursor has been put at one end of a line of the grid, and not typed there. */
  private isAtEdge({ index, isBehind, run }: Caret): boolean {
    return !run && this.cells[index + (isBehind ? 1 : -1)]?.line !== this.cell(index).line;
  }

  /** The next or the previous cell that is not a hole. */
  private neighbour(index: number, step: 1 | -1): number | undefined {
    let other = index + step;
    while (this.form.holes.includes(other)) {
      other += step;
    }
    return other in this.cells ? other : undefined;
  }

  private text(index: number): string | undefined {
    const { line, start, end } = this.cell(index);
    return this.lines[line]?.slice(start, end);
  }

  private cell(index: number): Cell {
    const cell = this.cells[index];
    if (!cell) {
      throw new Error(`the grid has no cell ${index}`);
    }
    return cell;
  }
}
