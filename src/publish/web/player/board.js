// A puzzle's drawing, with a grid of cells over it that a pointer, a keyboard and a screen reader can use.

import { element, say } from "./page.js";

/** @type {Partial<Record<string, [number, number]>>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Board {
  #puzzle;
  #isHole;
  #onSelect;

  /**
   * @param {Puzzle} puzzle
   * @param {(cell: number) => boolean} isHole
   * @param {() => void} onSelect
   */
  constructor(puzzle, isHole, onSelect) {
    const { rows, columns, margin } = puzzle;
    this.#puzzle = puzzle;
    this.#isHole = isHole;
    this.#onSelect = onSelect;
    this.cells = Array.from({ length: rows * columns }, () => element("div", { role: "gridcell" }));
    const row = (/** @type {number} */ index) =>
      element("div", { role: "row" }, ...this.cells.slice(index * columns, (index + 1) * columns));
    this.grid = element("div", { role: "grid", "aria-label": puzzle.heading });
    this.grid.append(...Array.from({ length: rows }, (_, index) => row(index)));

    const drawing = new DOMParser().parseFromString(puzzle.svg, "image/svg+xml").documentElement;
    drawing.setAttribute("aria-hidden", "true");
    this.root = element("div", { class: "board" }, drawing, this.grid);
    for (const [name, value] of Object.entries({ rows, columns, margin })) {
      this.root.style.setProperty(`--${name}`, String(value));
    }

    this.selected = this.cells.findIndex((_, cell) => !isHole(cell));
    this.cells.forEach((node, cell) => {
      node.tabIndex = cell === this.selected ? 0 : -1;
      node.addEventListener("focus", () => {
        this.#take(cell);
      });
    });
    this.grid.addEventListener("keydown", (event) => {
      const step = ARROWS[event.key];
      if (step && !event.altKey && !event.metaKey) {
        event.preventDefault();
        this.#walk(step);
      }
    });
  }

  /** @param {number} cell */
  select(cell) {
    this.#take(cell);
    this.cells[cell]?.focus({ preventScroll: true });
  }

  /**
   * The cell under the pointer, if that is within `reach` of its middle, in cells.
   * @param {PointerEvent} event
   */
  cellAt(event, reach = 1) {
    const { rows, columns } = this.#puzzle;
    const box = this.grid.getBoundingClientRect();
    const x = ((event.clientX - box.left) / box.width) * columns;
    const y = ((event.clientY - box.top) / box.height) * rows;
    const cell = Math.floor(y) * columns + Math.floor(x);
    const isInside = x >= 0 && x < columns && y >= 0 && y < rows && !this.#isHole(cell);
    return isInside && Math.hypot((x % 1) - 0.5, (y % 1) - 0.5) <= reach ? cell : undefined;
  }

  /** @param {number} cell */
  placeOf(cell) {
    const { columns } = this.#puzzle;
    return say("row {0}, column {1}", Math.floor(cell / columns) + 1, (cell % columns) + 1);
  }

  /** @param {number} cell */
  #take(cell) {
    this.cells[this.selected]?.setAttribute("tabindex", "-1");
    this.cells[cell]?.setAttribute("tabindex", "0");
    this.selected = cell;
    this.#onSelect();
  }

  /** @param {[number, number]} step */
  #walk([down, right]) {
    const { rows, columns } = this.#puzzle;
    let [row, column] = [Math.floor(this.selected / columns), this.selected % columns];
    do {
      [row, column] = [(row + down + rows) % rows, (column + right + columns) % columns];
    } while (this.#isHole(row * columns + column) && row * columns + column !== this.selected);
    this.select(row * columns + column);
    this.cells[this.selected]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}
