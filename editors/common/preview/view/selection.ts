/** The selected cells, in the order in which they were chosen. Some constraints take several groups. */
export class Selection {
  private closed: number[][] = [];
  private open: number[] = [];
  /** Where the arrow keys start from. It need not be selected. */
  cursor = 0;
  /** Counts how often it has been started afresh. */
  stroke = 0;

  get groups(): number[][] {
    return [...this.closed, this.open].filter((group) => group.length > 0);
  }

  get cells(): number[] {
    return this.groups.flat();
  }

  replace(groups: number[][]): void {
    this.closed = groups.slice(0, -1);
    this.open = [...(groups.at(-1) ?? [])];
    this.cursor = this.open.at(-1) ?? this.cursor;
  }

  clear(): void {
    this.stroke++;
    this.closed = [];
    this.open = [];
  }

  /** Selects one cell in place of the others, unless a new group is waiting for its first. */
  start(cell: number): void {
    if (this.open.length > 0) {
      this.clear();
    }
    this.extend(cell);
  }

  /** A step back takes the last cell away again, and a return to the first one closes a loop. */
  extend(cell: number): void {
    this.cursor = cell;
    if (this.isLoop()) {
      this.open.pop();
    }
    if (this.open.at(-2) === cell) {
      this.open.pop();
    } else if (!this.open.includes(cell) || (cell === this.open[0] && this.open.length > 2)) {
      this.open.push(cell);
    }
  }

  toggle(cell: number): void {
    this.cursor = cell;
    const others = this.open.filter((other) => other !== cell);
    this.open = others.length < this.open.length ? others : [...others, cell];
  }

  startGroup(): void {
    this.closed = this.groups;
    this.open = [];
  }

  private isLoop(): boolean {
    return this.open.length > 1 && this.open[0] === this.open.at(-1);
  }
}
