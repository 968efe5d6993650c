// What a player has done in one puzzle. It is saved after every move.

import { button, say } from "./page.js";

/** @template State */
export class Progress {
  /** @type {State[]} */
  #past = [];
  /** @type {State[]} */
  #future = [];
  #key;
  #start;
  #onChange;
  #undoButton = button(say("Undo"), () => {
    this.undo();
  });

  /**
   * @param {Puzzle} puzzle
   * @param {State} start
   * @param {() => void} onChange
   */
  constructor(puzzle, start, onChange) {
    this.#key = `puzzle-ls:${puzzle.id}`;
    this.#start = start;
    this.#onChange = onChange;
    this.state = this.#saved() ?? start;
    this.#undoButton.ariaDisabled = "true";
  }

  /** Starting again is a move like any other, so a slip can be undone. */
  buttons() {
    const restart = button(say("Start again"), () => {
      this.move(this.#start);
    });
    return [this.#undoButton, restart];
  }

  /** @param {State} state */
  move(state) {
    if (JSON.stringify(state) !== JSON.stringify(this.state)) {
      this.#past.push(this.state);
      this.#future = [];
      this.#become(state);
    }
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  /**
   * @param {State[]} from
   * @param {State[]} to
   */
  #travel(from, to) {
    const state = from.pop();
    if (state !== undefined) {
      to.push(this.state);
      this.#become(state);
    }
  }

  /** @param {State} state */
  #become(state) {
    this.state = state;
    this.#undoButton.ariaDisabled = String(this.#past.length === 0);
    try {
      localStorage.setItem(this.#key, JSON.stringify(state));
    } catch {
      // A browser may refuse to store anything, and the game goes on without.
    }
    this.#onChange();
  }

  #saved() {
    try {
      /** @type {unknown} */
      const saved = JSON.parse(localStorage.getItem(this.#key) ?? "null");
      return /** @type {State | null} */ (saved);
    } catch {
      return null;
    }
  }
}
