// Playing a word search, a Boggle or snake board, or Strands.

import { Board } from "./board.js";
import { announce, button, data, element, say } from "./page.js";
import { Progress } from "./progress.js";
import { Trails, haveSameCells } from "./trail.js";

const SVG = "http://www.w3.org/2000/svg";
const INKS = ["#2f7fe0", "#e69f00", "#009e73", "#d0408c", "#8e5cd9", "#9aa800", "#00a8c0"];
/** A drag counts only near the middle of a cell, so that a diagonal does not catch its neighbours. */
const DRAG_REACH = 0.42;

/**
 * @typedef {{word: number, cells: number[]}} Find
 * @implements {Play}
 */
export class WordPlay {
  #puzzle;
  #game;
  #message;
  #board;
  #trails;
  /** @type {Progress<Find[]>} */
  #progress;
  /** @type {number[]} */
  #trail = [];
  /** @type {{from: number, hasMoved: boolean} | undefined} */
  #drag;
  /** @type {number | undefined} */
  #hint;
  #lines = document.createElementNS(SVG, "svg");
  #count = element("h3");
  #list = element("ul", { class: "words" });

  /**
   * @param {Puzzle} puzzle
   * @param {WordGame} game
   * @param {string | null} message
   */
  constructor(puzzle, game, message) {
    this.#puzzle = puzzle;
    this.#game = game;
    this.#message = message;
    this.#trails = new Trails(puzzle, game);
    this.#board = new Board(
      puzzle,
      (cell) => !game.labels[cell],
      () => undefined,
    );
    this.#progress = new Progress(puzzle, /** @type {Find[]} */ ([]), this.#changed.bind(this));
    this.board = this.#board.root;
    this.board.classList.add("letters");
    this.#lines.setAttribute("viewBox", [0, 0, puzzle.columns, puzzle.rows].join(" "));
    this.#lines.setAttribute("class", "lines");
    this.#lines.ariaHidden = "true";
    this.#board.grid.before(this.#lines);
    this.#listen(this.#board.grid);

    const help = this.#trails.areStraight
      ? say("Drag over a word, or tap its first and its last letter.")
      : say("Drag over a word, or tap its letters in order.");
    const hint = button(say("Hint"), this.#giveHint.bind(this));
    this.panel = [
      this.#count,
      this.#list,
      element("div", { class: "tools" }, hint, ...this.#progress.buttons()),
      element("p", { class: "help" }, help),
      element(
        "p",
        { class: "help keys" },
        say("The arrow keys move, Enter picks a letter, and Escape lets go."),
      ),
    ];
    this.#changed();
  }

  undo() {
    this.#progress.undo();
  }

  redo() {
    this.#progress.redo();
  }

  /** @param {HTMLElement} grid */
  #listen(grid) {
    grid.ariaMultiSelectable = "true";
    grid.addEventListener("pointerdown", (event) => {
      const from = event.isPrimary && event.button === 0 ? this.#board.cellAt(event) : undefined;
      this.#drag = from === undefined ? undefined : { from, hasMoved: false };
      grid.setPointerCapture(event.pointerId);
    });
    grid.addEventListener("pointermove", (event) => {
      const cell = this.#board.cellAt(event, this.#trails.areStraight ? 1 : DRAG_REACH);
      if (this.#drag && cell !== undefined && (this.#drag.hasMoved || cell !== this.#drag.from)) {
        const trail = this.#drag.hasMoved ? this.#trail : [this.#drag.from];
        this.#drag.hasMoved = true;
        this.#trace(this.#extended(trail, cell) ?? trail);
      }
    });
    grid.addEventListener("pointerup", () => {
      const drag = this.#drag;
      this.#drag = undefined;
      if (drag?.hasMoved) {
        this.#letGo();
      } else if (drag) {
        this.#board.select(drag.from);
        this.#pick(drag.from);
      }
    });
    // Or else a quick swipe counts as a fling, and the next tap only stops that.
    grid.addEventListener("touchmove", (event) => {
      if (event.touches.length === 1) {
        event.preventDefault();
      }
    });
    grid.addEventListener("pointercancel", () => {
      this.#drag = undefined;
      this.#trace([]);
    });
    grid.addEventListener("keydown", (event) => {
      if (event.key === "Enter" || event.key === " ") {
        this.#pick(this.#board.selected);
      } else if (event.key === "Backspace" || event.key === "Escape") {
        this.#trace(event.key === "Escape" ? [] : this.#trail.slice(0, -1));
      } else {
        return;
      }
      event.preventDefault();
    });
  }

  /**
   * @param {number[]} trail
   * @param {number} cell
   */
  #extended(trail, cell) {
    const trails = this.#trails.reaching(trail, cell);
    return trails.find((it) => this.#wordOf(it) >= 0) ?? trails[0];
  }

  /** @param {number} cell */
  #pick(cell) {
    const old = this.#trail;
    const trail = old.at(-1) === cell ? old.slice(0, -1) : (this.#extended(old, cell) ?? [cell]);
    this.#trace(trail);
    if (trail.length > old.length + 1) {
      this.#letGo();
    } else if (this.#claim()) {
      // TON may be on the way to TONE.
      const goesOn = this.#unfound().some((word) => this.#trails.begins(trail, word));
      this.#trace(goesOn && !this.#trails.areStraight ? trail : []);
    } else {
      announce(this.#shown(trail));
    }
  }

  #letGo() {
    if (!this.#claim() && this.#trail.length > 1) {
      announce(say("{0} is not a word that is still to be found.", this.#shown(this.#trail)));
    }
    this.#trace([]);
  }

  /** Says whether the trail is a new word. */
  #claim() {
    const word = this.#wordOf(this.#trail);
    if (word >= 0) {
      this.#progress.move([...this.#progress.state, { word, cells: this.#trail }]);
      if (this.#unfound().length > 0) {
        announce(say("Found: {0}", this.#game.words[word]?.text ?? ""));
      }
    }
    return word >= 0;
  }

  /** @param {number[]} trail */
  #wordOf(trail) {
    const spelt = this.#game.words.filter((word) => this.#trails.spells(trail, word));
    // STOP read backwards is POTS, which may have a place of its own.
    const owners = spelt.filter((word) => word.paths.some((path) => haveSameCells(path, trail)));
    return this.#game.words.findIndex((word, index) => {
      const finds = this.#findsOf(index);
      const isNew =
        finds.length < word.paths.length && !finds.some((it) => haveSameCells(it.cells, trail));
      return isNew && (owners.length > 0 ? owners : spelt).includes(word);
    });
  }

  /** @param {number} word */
  #findsOf(word) {
    return this.#progress.state.filter((find) => find.word === word);
  }

  #unfound() {
    return this.#game.words.filter(
      (word, index) => this.#findsOf(index).length < word.paths.length,
    );
  }

  #giveHint() {
    const isFree = (/** @type {number[]} */ path) =>
      !this.#progress.state.some((find) => haveSameCells(find.cells, path));
    this.#hint = this.#unfound()[0]?.paths.find(isFree)?.[0];
    if (this.#hint !== undefined) {
      announce(say("A word starts in {0}.", this.#board.placeOf(this.#hint)));
    }
    this.#trace([]);
  }

  /** @param {number[]} trail */
  #shown(trail) {
    return trail.map((cell) => this.#game.labels[cell]).join("");
  }

  #changed() {
    const { words, isListed } = this.#game;
    const isSolved = this.#unfound().length === 0;
    const entries = words.map((word, index) => {
      const left = word.paths.length - this.#findsOf(index).length;
      const unfound = word.clue ?? (isListed && data.showsWordList ? word.text : "");
      const found = word.clue ? `${word.clue} – ${word.text}` : word.text;
      const text = left > 1 && unfound ? `${unfound} (${String(left)})` : unfound;
      const mark = element("span", { class: "unseen" }, ` ${say("found")}`);
      return left > 0
        ? element("li", { dir: "auto" }, text)
        : element("li", { dir: "auto", class: "found" }, element("s", {}, found), mark);
    });
    const shown = entries.filter((entry) => entry.textContent);
    const hasClues = words.some((word) => word.clue);
    if (!hasClues) {
      shown.sort((a, b) => a.textContent.localeCompare(b.textContent, this.#puzzle.language));
    }
    this.#list.replaceChildren(...shown);
    this.#list.classList.toggle("clues", hasClues);
    const total = words.reduce((sum, word) => sum + word.paths.length, 0);
    this.#count.textContent = say("Words found: {0} of {1}", this.#progress.state.length, total);
    this.board.classList.toggle("solved", isSolved);
    const message = this.#message ? ` ${say("Hidden message")}: ${this.#message}` : "";
    announce(isSolved ? say("Solved. Well done!") + message : "");
    this.#hint = undefined;
    this.#trace([]);
  }

  /** @param {number[]} trail */
  #trace(trail) {
    this.#trail = trail;
    const finds = this.#progress.state;
    const used = new Set(finds.flatMap((find) => find.cells));
    const lines = finds.map((find, index) =>
      this.#line(find.cells, INKS[index % INKS.length] ?? ""),
    );
    this.#lines.replaceChildren(...lines, this.#line(trail, "#444"));
    this.#board.cells.forEach((node, cell) => {
      const [label, place] = [this.#game.labels[cell] ?? "", this.#board.placeOf(cell)];
      node.ariaLabel = [
        label || say("empty"),
        place,
        ...(used.has(cell) ? [say("found")] : []),
      ].join("; ");
      node.ariaSelected = String(trail.includes(cell));
      node.classList.toggle("hint", cell === this.#hint);
    });
  }

  /**
   * @param {number[]} cells
   * @param {string} ink
   */
  #line(cells, ink) {
    const { columns } = this.#puzzle;
    const points = cells.map((cell) => ({
      x: (cell % columns) + 0.5,
      y: Math.floor(cell / columns) + 0.5,
    }));
    const steps = points.map(({ x, y }, index) => {
      const last = points[index - 1];
      // A step across the edge of a wrapping grid breaks the line.
      const isJoined = last && Math.abs(x - last.x) <= 1 && Math.abs(y - last.y) <= 1;
      return `${isJoined ? "L" : "M"}${[x, y].join(" ")}h0`;
    });
    const path = document.createElementNS(SVG, "path");
    path.setAttribute("d", steps.join(""));
    path.setAttribute("stroke", ink);
    path.setAttribute("stroke-width", this.#trails.areStraight ? "0.72" : "0.5");
    return path;
  }
}
