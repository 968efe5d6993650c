// Playing a sudoku.

import { Board } from "./board.js";
import { announce, button, element, say } from "./page.js";
import { Progress } from "./progress.js";

/** A second key within so many milliseconds makes a number of two digits. */
const TWO_DIGIT_TIME = 1200;

/**
 * @typedef {{digits: number[], marks: number[][]}} Filling
 * @implements {Play}
 */
export class SudokuPlay {
  #game;
  #board;
  /** @type {Progress<Filling>} */
  #progress;
  #isPencilling = false;
  /** Wrong digits are shown from a check until the next move. */
  #showsMistakes = false;
  /** @type {{text: string, cell: number, time: number, before: Filling} | undefined} */
  #lastKey;
  #pencilButton = button(say("Pencil"), () => {
    this.#togglePencil();
  });

  /**
   * @param {Puzzle} puzzle
   * @param {SudokuGame} game
   */
  constructor(puzzle, game) {
    this.#game = game;
    this.#board = new Board(puzzle, (cell) => game.holes.includes(cell), this.#draw.bind(this));
    const start = { digits: game.givens, marks: game.givens.map(() => []) };
    this.#progress = new Progress(puzzle, start, this.#changed.bind(this));
    this.board = this.#board.root;
    this.board.classList.add("sudoku");
    this.board.style.setProperty("--marks", String(Math.ceil(Math.sqrt(game.symbols.length))));
    this.#board.grid.addEventListener("keydown", this.#key.bind(this));
    this.#pencilButton.ariaPressed = "false";

    const digits = game.symbols.map((symbol, index) =>
      button(symbol, () => {
        this.#enter(index + 1, this.#isPencilling);
      }),
    );
    const erase = button("⌫", this.#erase.bind(this));
    erase.ariaLabel = say("Erase");
    const check = game.solution ? [button(say("Check"), this.#check.bind(this))] : [];
    const keys = say(
      "Type in the grid. Space switches the pencil on and off, and Backspace erases.",
    );
    this.panel = [
      element("div", { class: "digits" }, ...digits, erase),
      element("div", { class: "tools" }, this.#pencilButton, ...check, ...this.#progress.buttons()),
      element("p", { class: "help keys" }, keys),
    ];
    this.#changed();
  }

  undo() {
    this.#progress.undo();
  }

  redo() {
    this.#progress.redo();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) {
      return;
    }
    // With Shift, or on a French keyboard, a digit's key has another character.
    const onKey = /^Digit(\d)$/.exec(event.code)?.[1];
    const isDisguised = onKey !== undefined && !/^\d$/.test(event.key) && !this.#digitOf(event.key);
    const text = isDisguised ? onKey : event.key;
    if (event.key === " ") {
      this.#togglePencil();
    } else if (event.key === "Backspace" || event.key === "Delete") {
      this.#erase();
    } else if (!this.#type(text, this.#isPencilling !== (isDisguised && event.shiftKey))) {
      return;
    }
    event.preventDefault();
  }

  /**
   * Says whether the text is a digit, or the end of one.
   * @param {string} text
   * @param {boolean} isMark
   */
  #type(text, isMark) {
    const [last, cell, time] = [this.#lastKey, this.#board.selected, Date.now()];
    const continues = last?.cell === cell && time - last.time < TWO_DIGIT_TIME;
    const longer = continues ? this.#digitOf(last.text + text) : 0;
    const digit = longer || this.#digitOf(text);
    const before = continues && longer ? last.before : this.#progress.state;
    this.#lastKey = longer ? undefined : { text, cell, time, before };
    if (digit) {
      this.#enter(digit, isMark, before);
    }
    return digit > 0;
  }

  /** @param {string} text */
  #digitOf(text) {
    const { symbols } = this.#game;
    const exact = symbols.indexOf(text);
    return (
      1 + (exact >= 0 ? exact : symbols.findIndex((it) => it.toLowerCase() === text.toLowerCase()))
    );
  }

  /**
   * @param {number} digit
   * @param {boolean} isMark
   */
  #enter(digit, isMark, from = this.#progress.state) {
    const marks = from.marks[this.#board.selected] ?? [];
    if (!isMark) {
      this.#fill(digit, marks, from);
    } else if (marks.includes(digit)) {
      this.#fill(
        0,
        marks.filter((mark) => mark !== digit),
        from,
      );
    } else {
      this.#fill(
        0,
        [...marks, digit].sort((a, b) => a - b),
        from,
      );
    }
  }

  /** The pencil marks under a digit come back, and go at the second time. */
  #erase() {
    const [state, cell] = [this.#progress.state, this.#board.selected];
    this.#fill(0, state.digits[cell] ? (state.marks[cell] ?? []) : [], state);
  }

  /**
   * @param {number} digit
   * @param {number[]} marks
   * @param {Filling} from
   */
  #fill(digit, marks, from) {
    const cell = this.#board.selected;
    if (this.#game.givens[cell]) {
      announce(this.#isSolved() ? say("Solved. Well done!") : say("This digit is given."));
      return;
    }
    this.#progress.move({
      digits: from.digits.map((old, index) => (index === cell ? digit : old)),
      marks: from.marks.map((old, index) => (index === cell ? marks : old)),
    });
  }

  #togglePencil() {
    this.#isPencilling = !this.#isPencilling;
    this.#pencilButton.ariaPressed = String(this.#isPencilling);
    announce(this.#isPencilling ? say("The pencil is on.") : say("The pencil is off."));
  }

  #mistakes() {
    const { digits } = this.#progress.state;
    const isWrong = (/** @type {number} */ cell) =>
      digits[cell] !== 0 && digits[cell] !== this.#game.solution?.[cell];
    return [...digits.keys()].filter(isWrong);
  }

  #isSolved() {
    return this.#isFull() && this.#mistakes().length === 0;
  }

  #isFull() {
    const { digits } = this.#progress.state;
    return digits.every((digit, cell) => digit !== 0 || this.#game.holes.includes(cell));
  }

  #check() {
    const mistakes = this.#mistakes();
    this.#showsMistakes = true;
    this.#draw();
    if (mistakes.length > 0) {
      announce(say("Wrong digits: {0}", mistakes.length));
    } else {
      announce(this.#isSolved() ? say("Solved. Well done!") : say("All correct so far."));
    }
  }

  #changed() {
    const isFull = this.#isFull() && this.#game.solution !== null;
    this.#showsMistakes = false;
    this.board.classList.toggle("solved", this.#isSolved());
    this.#draw();
    if (this.#isSolved()) {
      announce(say("Solved. Well done!"));
    } else {
      announce(isFull ? say("The grid is full, but something is wrong.") : "");
    }
  }

  #draw() {
    const { digits, marks } = this.#progress.state;
    const { givens, symbols } = this.#game;
    const mistakes = this.#showsMistakes ? this.#mistakes() : [];
    const name = (/** @type {number} */ digit) => symbols[digit - 1] ?? "";
    this.#board.cells.forEach((node, cell) => {
      if (this.#game.holes.includes(cell)) {
        return;
      }
      const digit = digits[cell] ?? 0;
      const pencilled = digit ? [] : (marks[cell] ?? []).map(name);
      const isSelected = cell === this.#board.selected;
      node.ariaSelected = String(isSelected);
      node.ariaReadOnly = String(givens[cell] !== 0);
      node.ariaInvalid = String(mistakes.includes(cell));
      node.classList.toggle(
        "alike",
        !isSelected && digit > 0 && digit === digits[this.#board.selected],
      );
      node.classList.toggle("pencilled", pencilled.length > 0);
      node.textContent = givens[cell] ? "" : name(digit) || pencilled.join(" ");
      const empty =
        pencilled.length > 0 ? say("pencil marks {0}", pencilled.join(", ")) : say("empty");
      const content = givens[cell] ? say("{0}, given", name(digit)) : name(digit) || empty;
      node.ariaLabel = [content, this.#board.placeOf(cell), ...this.#surroundings(cell)].join("; ");
    });
  }

  /**
   * What the drawing says about a cell.
   * @param {number} cell
   */
  #surroundings(cell) {
    const region = this.#game.regions.findIndex((cells) => cells.includes(cell));
    const marks = this.#game.marks.filter((mark) => mark.cells.includes(cell));
    return [...(region < 0 ? [] : [say("region {0}", region + 1)]), ...marks.map((it) => it.text)];
  }
}
