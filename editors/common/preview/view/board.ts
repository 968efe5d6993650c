// The picture, with its selection. What is done to it is sent off as operations on the text.

import type { Operation, PreviewConstraint, PreviewResult } from "../../protocol";
import { listConstraints } from "./constraint-list";
import { element, editor } from "./host";
import { Regions } from "./regions";
import { Selection } from "./selection";

/** Two keys within this time may make one number, in a grid that goes beyond 9. */
const NUMBER_PAUSE_MS = 1000;

/** What the selection is for, when it is not for a digit or a new constraint. */
export type Task =
  | { type: "edit"; index: number; constraint: PreviewConstraint }
  | { type: "paint"; regions: Regions };

/** The palette's name for jigsaw regions, which are painted and not selected. */
export const REGIONS = "regions";

export class Board {
  readonly element = element("board");
  readonly selection = new Selection();
  private drawing: PreviewResult | undefined;
  /** The constraint whose mark was clicked. */
  private picked: number | undefined;
  /** The suggestion that has the mouse or the focus. */
  private sketched: number | undefined;
  private lastTyped = { symbol: "", time: 0 };
  task: Task | undefined;
  onTask: (task: Task | undefined) => void = () => undefined;

  show(drawing: PreviewResult): void {
    if (drawing.rows !== this.drawing?.rows || drawing.columns !== this.drawing.columns) {
      this.selection.clear();
      this.selection.cursor = 0;
    }
    if (drawing.version !== this.drawing?.version) {
      this.picked = undefined;
    }
    if (this.task && !isSamePuzzle(drawing, this.drawing)) {
      this.setTask(undefined);
    }
    this.drawing = drawing;
    this.sketch(this.sketched);
  }

  /** Shows what the suggestion with this index would make of the puzzle, or else the puzzle itself. */
  sketch(index: number | undefined): void {
    this.sketched = index;
    const suggestion = index === undefined ? undefined : this.drawing?.suggestions[index];
    const svg = new DOMParser()
      .parseFromString((suggestion ?? this.drawing)?.svg ?? "", "text/html")
      .querySelector("svg");
    for (const cell of suggestion?.cells ?? []) {
      svg?.querySelector(`[data-cell="${cell}"]`)?.classList.add("suggested");
    }
    this.element.replaceChildren(...(svg ? [svg] : []));
    this.paint();
  }

  /** Changes the selection, and shows its cursor in the text. */
  select(change: (selection: Selection) => void): void {
    change(this.selection);
    if (this.task?.type === "paint") {
      this.task.regions.paint(this.selection);
    }
    this.picked = undefined;
    this.lastTyped.symbol = "";
    element("refusal").textContent = "";
    this.paint();
    this.reveal("cell", this.selection.cursor);
  }

  /** While the author works in the text, the selection follows the cursor there. */
  follow(cell: number | null): void {
    if (!document.hasFocus() && !this.task && !this.selection.cells.some((one) => one === cell)) {
      this.selection.clear();
      if (cell !== null) {
        this.selection.start(cell);
      }
      this.paint();
    }
  }

  /** The cell so many rows and columns from the cursor, or the nearest one in the grid. */
  neighbour(down: number, right: number): number {
    const { rows, columns } = this.drawing ?? { rows: 1, columns: 1 };
    const clamp = (at: number, count: number) => Math.max(0, Math.min(at, count - 1));
    const { cursor } = this.selection;
    const row = clamp(Math.floor(cursor / columns) + down, rows);
    return row * columns + clamp((cursor % columns) + right, columns);
  }

  hasGiven(cell: number): boolean {
    return this.drawing?.givens.includes(cell) ?? false;
  }

  setTask(task: Task | undefined): void {
    this.task = task;
    this.picked = undefined;
    this.selection.clear();
    this.selection.replace(task?.type === "edit" ? task.constraint.groups : []);
    this.paint();
    this.onTask(task);
  }

  paintRegions(): void {
    this.setTask(this.drawing && { type: "paint", regions: new Regions(this.drawing) });
  }

  /** Says whether there was such a constraint, and one that can be changed here. */
  edit(index = this.picked): boolean {
    const constraint = index === undefined ? undefined : this.drawing?.constraints[index];
    if (index === undefined || !constraint?.kind) {
      return false;
    }
    if (constraint.kind === REGIONS) {
      this.paintRegions();
    } else {
      this.setTask({ type: "edit", index, constraint });
    }
    return true;
  }

  /** Writes the selection into the text, as the task or else the palette has it. */
  commit(name: string, numbers: string): void {
    const { task } = this;
    const { groups } = task?.type === "paint" ? task.regions : this.selection;
    if (task?.type === "edit") {
      this.operate(
        { type: "change", constraint: task.index, numbers, groups },
        this.drawing?.version,
      );
    } else {
      this.operate({ type: "add", name, numbers, groups });
    }
  }

  /** Says whether there is a painting, whose strokes are not in the text yet. */
  undoStroke(): boolean {
    if (this.task?.type === "paint") {
      this.task.regions.undo();
      this.selection.clear();
      this.paint();
    }
    return this.task?.type === "paint";
  }

  pick(constraint: number): void {
    this.picked = constraint;
    this.paint();
    this.reveal("constraint", constraint);
  }

  /** Moves the focus to the picked constraint's line, or else to the cell in the text. */
  goToText(): void {
    const what = this.picked === undefined ? "cell" : "constraint";
    this.reveal(what, this.picked ?? this.selection.cursor, true);
  }

  type(key: string, time: number): void {
    if (this.task) {
      return;
    }
    const number = this.lastTyped.symbol + key;
    const goesOn =
      time - this.lastTyped.time < NUMBER_PAUSE_MS && this.drawing?.symbols.includes(number);
    this.lastTyped = { symbol: goesOn ? number : key, time };
    const { cells, cursor } = this.selection;
    this.operate({ type: "set", cells, symbol: this.lastTyped.symbol });
    // A word is typed from left to right.
    if (this.drawing?.kind === "wordgrid" && cells.length === 1) {
      const next = Math.min(cursor + 1, this.drawing.rows * this.drawing.columns - 1);
      this.select((selection) => {
        selection.start(next);
      });
    }
  }

  /** Removes the picked constraint, or else clears the selected cells. */
  erase(): void {
    if (this.picked !== undefined) {
      this.remove(this.picked);
    } else if (!this.task) {
      this.operate({ type: "set", cells: this.selection.cells, symbol: "" });
    }
  }

  remove(constraint: number): void {
    this.operate({ type: "remove", constraint }, this.drawing?.version);
    this.element.focus();
  }

  private operate(operation: Operation, version?: number): void {
    this.picked = undefined;
    editor.postMessage({ type: "operation", operation, version });
  }

  private reveal(what: "cell" | "constraint", index: number, takeFocus = false): void {
    editor.postMessage({ type: "reveal", what, index, takeFocus });
  }

  private paint(): void {
    const { selection, picked, task, drawing } = this;
    const { cells, cursor } = selection;
    const lit = task?.type === "edit" ? task.index : picked;
    for (const shape of this.element.querySelectorAll<SVGElement>(".cell, [data-constraint]")) {
      const { cell, constraint } = shape.dataset;
      shape.classList.toggle("selected", task?.type !== "paint" && cells.includes(Number(cell)));
      shape.classList.toggle("cursor", Number(cell) === cursor);
      shape.classList.toggle("picked", Number(constraint) === lit);
    }
    this.element.querySelector("#regions")?.remove();
    if (task?.type === "paint") {
      const targets = [...this.element.querySelectorAll<SVGRectElement>(".cell")];
      targets[0]?.before(task.regions.draw(targets));
    }
    element("selection").textContent =
      task?.type === "paint" ? task.regions.status() : this.describeSelection();
    listConstraints(task ? [] : (drawing?.constraints ?? []), { cursor, picked }, this);
  }

  private describeSelection(): string {
    const { cells, cursor, groups } = this.selection;
    const columns = this.drawing?.columns ?? 1;
    const name = (cell: number) => `r${Math.floor(cell / columns) + 1}c${(cell % columns) + 1}`;
    const names = groups.map((group) => group.map(name).join(" ")).join(" | ");
    const place = cells.includes(cursor) ? "" : ` (the cursor is on ${name(cursor)})`;
    return names
      ? `Selected: ${names}${place}`
      : "Select cells with the mouse, or with Shift and the arrow keys.";
  }
}

function isSamePuzzle(one: PreviewResult, other: PreviewResult | undefined): boolean {
  return one.version === other?.version && one.range.start.line === other.range.start.line;
}
