// Shows the puzzle that the address names, and the way to the others.

import { button, data, element, reveal, say, statusLine } from "./page.js";
import { SudokuPlay } from "./sudoku.js";
import { WordPlay } from "./words.js";

const main = element("main");
const chooser = element("select", { "aria-label": say("Puzzle") });
/** @type {Play | undefined} */
let play;

/** @param {number} index */
function show(index) {
  const puzzle = data.puzzles[index];
  if (!puzzle) {
    return;
  }
  const { game, message } = reveal(puzzle);
  play =
    game.kind === "sudoku" ? new SudokuPlay(puzzle, game) : new WordPlay(puzzle, game, message);
  const rules = puzzle.rules.map((rule) =>
    element("p", { dir: "auto", lang: puzzle.language }, rule),
  );
  const heading = element("h2", { dir: "auto" }, puzzle.heading);
  main.replaceChildren(
    element("header", {}, heading, element("p", {}, puzzle.details.join(" · "))),
    play.board,
    element(
      "div",
      { class: "panel" },
      statusLine,
      ...play.panel,
      element("section", { class: "rules" }, element("h3", {}, say("How to play")), ...rules),
    ),
  );
  chooser.selectedIndex = index;
  if (document.activeElement === document.body && matchMedia("(hover: hover)").matches) {
    const cells = [...play.board.querySelectorAll("div")];
    cells.find((cell) => cell.tabIndex === 0)?.focus({ preventScroll: true });
  }
}

/** @param {number} index */
function turnTo(index) {
  const count = data.puzzles.length;
  location.replace(`#${String(((index + count) % count) + 1)}`);
}

function followAddress() {
  const index = Number(location.hash.slice(1)) - 1;
  show(data.puzzles[index] ? index : 0);
}

/**
 * @param {string} arrow
 * @param {string} label
 * @param {number} step
 */
function turningButton(arrow, label, step) {
  const made = button(arrow, () => {
    turnTo(chooser.selectedIndex + step);
  });
  made.ariaLabel = label;
  return made;
}

chooser.append(...data.puzzles.map((puzzle) => element("option", {}, puzzle.heading)));
chooser.addEventListener("change", () => {
  turnTo(chooser.selectedIndex);
});
if (data.puzzles.length > 1) {
  const previous = turningButton("‹", say("Previous puzzle"), -1);
  document.body.append(
    element("nav", {}, previous, chooser, turningButton("›", say("Next puzzle"), 1)),
  );
}
document.body.append(main);
addEventListener("hashchange", followAddress);
addEventListener("keydown", (event) => {
  const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
  if (key === "y" || (key === "z" && event.shiftKey)) {
    play?.redo();
  } else if (key === "z") {
    play?.undo();
  } else {
    return;
  }
  event.preventDefault();
});
followAddress();
