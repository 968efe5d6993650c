// The kinds of constraint that the server offers, and the number that goes with one.

import type { Operation, PaletteEntry } from "../../protocol";
import { REGIONS, type Board, type Task } from "./board";
import { element, onSingleClick } from "./host";

const EDIT_HELP = "Type another number, select other cells, or add and drop cells with Ctrl+click.";
const PAINT_HELP =
  "Drag from a region into the cells that should join it, or use Shift and the arrow keys.";

export class Palette {
  private readonly kind = element("kind") as HTMLSelectElement;
  private readonly numbers = element("numbers") as HTMLInputElement;
  private items: PaletteEntry[] = [];
  /** The kind that comes back after an edit or a painting. */
  private usual: string | undefined;

  constructor(private readonly board: Board) {
    board.onTask = (task) => {
      this.follow(task);
    };
    this.kind.addEventListener("change", () => {
      if (this.kind.value === REGIONS) {
        board.paintRegions();
        return;
      }
      this.usual = this.kind.value;
      if (board.task) {
        board.setTask(undefined);
      }
      this.numbers.value = "";
      this.describe();
    });
    onSingleClick(element("add"), () => {
      this.commit();
    });
    element("cancel").addEventListener("click", () => {
      board.setTask(undefined);
      board.element.focus();
    });
    element("new-group").addEventListener("click", () => {
      board.select((selection) => {
        selection.startGroup();
      });
      board.element.focus();
    });
    for (const field of [this.kind, this.numbers] as HTMLElement[]) {
      field.addEventListener("keydown", (event) => {
        if (event.key === "Escape") {
          if (board.task) {
            board.setTask(undefined);
          }
          board.element.focus();
        } else if (event.key === "Enter") {
          event.preventDefault();
          if (board.task?.type === "paint") {
            board.element.focus();
          } else if (field === this.kind && !this.numbers.disabled) {
            this.numbers.select();
          } else {
            this.commit();
          }
        }
      });
    }
  }

  show(items: PaletteEntry[]): void {
    // A list that was made anew would close while the author is choosing from it.
    if (JSON.stringify(items) === JSON.stringify(this.items)) {
      return;
    }
    this.items = items;
    const chosen = this.kind.value;
    const groups = [...new Set(items.map(({ heading }) => heading))].map((heading) => {
      const group = document.createElement("optgroup");
      group.label = heading;
      const own = items.filter((item) => item.heading === heading);
      group.append(
        ...own.map(({ label, name }) => new Option(label, name, false, name === chosen)),
      );
      return group;
    });
    this.kind.replaceChildren(...groups);
    this.describe();
  }

  focus(): void {
    this.kind.focus();
  }

  commit(): void {
    this.board.commit(this.kind.value, this.numbers.value);
    if (!this.board.task) {
      // The next number may be typed before this one has been answered.
      this.numbers.value = "";
    }
    this.board.element.focus();
  }

  /** After a refusal, the number comes back to be corrected. */
  conclude(operation: Operation, refusal: string | null): void {
    if (refusal === null && this.board.task) {
      this.board.setTask(undefined);
    } else if (refusal !== null && operation.type === "add") {
      this.numbers.value ||= operation.numbers;
    }
  }

  private follow(task: Task | undefined): void {
    const edited = task?.type === "edit" ? task.constraint : undefined;
    const usual = this.usual ?? this.items[0]?.name ?? "";
    this.kind.value = edited?.kind ?? (task ? REGIONS : usual);
    this.numbers.value = edited?.numbers ?? "";
    this.describe();
    if (edited && !this.numbers.disabled) {
      this.numbers.select();
    } else if (task && document.activeElement !== this.kind) {
      this.board.element.focus();
    }
  }

  private describe(): void {
    const item = this.items.find(({ name }) => name === this.kind.value);
    const task = this.board.task?.type;
    element("help").textContent = task
      ? { edit: EDIT_HELP, paint: PAINT_HELP }[task]
      : (item?.help ?? "");
    element("add").textContent = task ? "Apply" : "Add";
    element("cancel").hidden = !task;
    element("new-group").hidden = this.numbers.hidden = task === "paint";
    this.kind.disabled = task === "edit";
    this.numbers.disabled = !item?.numbers;
    this.numbers.placeholder = item?.numbers ?? "";
  }
}
