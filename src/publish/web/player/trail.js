// The ways in which words may run through a grid. A trail is its cells in order.

/** @type {[number, number][]} */
const SIDE_STEPS = [
  [0, 1],
  [1, 0],
  [0, -1],
  [-1, 0],
];
/** @type {[number, number][]} */
const ALL_STEPS = [...SIDE_STEPS, [1, 1], [1, -1], [-1, 1], [-1, -1]];

export class Trails {
  #puzzle;
  #game;

  /**
   * @param {Puzzle} puzzle
   * @param {WordGame} game
   */
  constructor(puzzle, game) {
    this.#puzzle = puzzle;
    this.#game = game;
    this.areStraight = game.movement === "straight";
  }

  /**
   * The trails that go on to the cell, or back to it, the shortest first. Only across the edge of
   * a grid that wraps can there be several.
   * @param {number[]} trail
   * @param {number} cell
   */
  reaching(trail, cell) {
    const [first, last] = [trail[0], trail.at(-1)];
    if (first === undefined || last === undefined) {
      return [[cell]];
    } else if (trail.includes(cell)) {
      return [trail.slice(0, trail.indexOf(cell) + 1)];
    } else if (this.areStraight) {
      const lines = ALL_STEPS.map((step) => this.#line(first, step, cell));
      return lines.filter((line) => line.length > 0).sort((a, b) => a.length - b.length);
    }
    const steps = this.#game.movement === "snake" ? SIDE_STEPS : ALL_STEPS;
    return steps.some((step) => this.#next(last, step) === cell) ? [[...trail, cell]] : [];
  }

  /**
   * A straight word may be traced from either end. A word in Strands has to be on its own cells.
   * @param {number[]} trail
   * @param {HiddenWord} word
   */
  spells(trail, word) {
    const readings = this.areStraight ? [trail, [...trail].reverse()] : [trail];
    const isInPlace =
      this.#game.movement !== "strands" || word.paths.some((it) => haveSameCells(it, trail));
    return (
      isInPlace && readings.some((it) => this.#letters(it) === this.#letters(word.paths[0] ?? []))
    );
  }

  /**
   * @param {number[]} trail
   * @param {HiddenWord} word
   */
  begins(trail, word) {
    return this.#letters(word.paths[0] ?? []).startsWith(this.#letters(trail));
  }

  /** @param {number[]} trail */
  #letters(trail) {
    return trail.map((cell) => this.#game.letters[cell]).join("");
  }

  /**
   * Empty if it never gets there.
   * @param {number} from
   * @param {[number, number]} step
   * @param {number} to
   */
  #line(from, step, to) {
    const line = [from];
    let cell = this.#next(from, step);
    while (cell !== undefined && cell !== from) {
      line.push(cell);
      if (cell === to) {
        return line;
      }
      cell = this.#next(cell, step);
    }
    return [];
  }

  /**
   * @param {number} cell
   * @param {[number, number]} step
   */
  #next(cell, [down, right]) {
    const { rows, columns } = this.#puzzle;
    const [row, column] = [Math.floor(cell / columns) + down, (cell % columns) + right];
    const next = ((row + rows) % rows) * columns + ((column + columns) % columns);
    const isInside = row >= 0 && row < rows && column >= 0 && column < columns;
    return (isInside || this.#game.wraps) && this.#game.labels[next] ? next : undefined;
  }
}

/**
 * @param {number[]} a
 * @param {number[]} b
 */
export function haveSameCells(a, b) {
  return a.length === b.length && a.every((cell) => b.includes(cell));
}
