import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { playing } from "./phone.js";

const SOLVED = "Solved. Well done!";
const SUDOKU = "title: Small\n12..\n34..\n2...\n...1\ncage 5: r1c4 r2c4\n";
const SOLUTION = "1243341221344321";

playing(
  "a sudoku is played to its end by touch, over a reload",
  { "a.sudoku": SUDOKU },
  async (phone) => {
    await phone.tap(2);
    await phone.press("Pencil");
    await phone.press("4");
    await phone.press("3");
    assert.equal(await phone.spoken(2), "pencil marks 3, 4; row 1, column 3; region 2");
    await phone.press("Pencil");
    await phone.press("1");
    await phone.press("Check");
    await phone.shows("Wrong digits: 1");
    assert.equal(await phone.cell(2).getAttribute("aria-invalid"), "true");
    await phone.expectAccessible();
    await phone.press("Undo");
    await phone.page.reload();
    assert.match(await phone.spoken(2), /^pencil marks 3, 4/);
    assert.match(await phone.spoken(3), /cage 5: r1c4 r2c4$/);

    for (const cell of [2, 3, 6, 7, 9, 10, 11, 12, 13, 14]) {
      await phone.tap(cell);
      await phone.press(SOLUTION[cell]);
    }
    await phone.shows(SOLVED);
  },
);

playing(
  "a sudoku is played by keyboard alone, and its givens stay",
  { "a.sudoku": SUDOKU },
  async (phone) => {
    const { keyboard } = phone.page;
    for (const key of [
      "Tab",
      "4",
      "ArrowLeft",
      "Shift+Digit2",
      "Space",
      "1",
      "Space",
      "Control+z",
    ]) {
      await keyboard.press(key);
    }
    assert.match(await phone.spoken(0), /^1, given/);
    assert.match(await phone.spoken(3), /^pencil marks 2;/);
    await keyboard.press("ArrowRight");
    for (const [cell, digit] of [...SOLUTION].entries()) {
      await keyboard.press(digit);
      await keyboard.press("ArrowRight");
      if (cell % 4 === 3) {
        await keyboard.press("ArrowDown");
      }
    }
    await phone.shows(SOLVED);
  },
);

const SEARCH = `title: <img src=x onerror=alert(1)></script>
rules: straight
message: hi

C A T
O H I
W E B

words: CAT, WEB
clues:
cow: It says <b>moo</b>
`;

playing(
  "a word search keeps text as text and its answers out of sight",
  { "a.wordgrid": SEARCH },
  async (phone) => {
    assert.doesNotMatch(readFileSync(phone.file, "utf8"), /\bcow\b|<img|<b>/i);
    await phone.shows("<img src=x onerror=alert(1)></script>");
    await phone.shows("It says <b>moo</b>");
    await phone.swipe(0, 8);
    await phone.shows("CHB is not a word");
    await phone.swipe(2, 0);
    await phone.shows("Words found: 1 of 3");
    await phone.tap(0, 6);
    await phone.shows("Found: cow");
    await phone.expectAccessible();
    await phone.page.reload();
    await phone.press("Hint");
    await phone.shows("A word starts in row 3, column 1.");
    for (const key of ["ArrowUp", "Enter", "ArrowLeft", "Enter"]) {
      await (key === "ArrowUp" ? phone.cell(0) : phone.page.keyboard).press(key);
    }
    await phone.shows(`${SOLVED} Hidden message: hi`);
  },
);

const BENDING = `title: Boggle
rules: boggle
allow: nested-word

T X N
X O E

words: TON, TONE

title: Snake
rules: snake

S U
X N

words: SUN

title: Strands
rules: strands

H E R
L O N
W O _

words: HERON, OWL

title: Round the edge
rules: straight, wrap

O G X D
X X X X

words: DOG
`;

playing(
  "words bend, wrap and tile, and each puzzle keeps its own progress",
  { "a.wordgrid": BENDING },
  async (phone) => {
    await phone.tap(0, 4, 2, 5);
    await phone.shows(SOLVED);

    await phone.press("Next puzzle");
    await phone.shows("Words found: 0 of 1");
    await phone.swipe(0, 1, 3);
    await phone.shows(SOLVED);

    await phone.press("Next puzzle");
    await phone.shows("Words found: 0 of 2");
    assert.equal(await phone.page.getByText("HERON").count(), 0);
    await phone.swipe(4, 6, 3);
    await phone.shows("OWL is not a word");
    await phone.swipe(7, 6, 3);
    await phone.swipe(0, 1, 2, 4, 5);
    await phone.shows(SOLVED);

    await phone.press("Next puzzle");
    await phone.shows("Words found: 0 of 1");
    await phone.tap(3, 1);
    await phone.shows(SOLVED);

    await phone.press("Next puzzle");
    await phone.shows("Words found: 2 of 2");
    await phone.press("Start again");
    await phone.shows("Words found: 0 of 2");
  },
);

const MIRRORED = "rules: straight\ndirections: E\n\nS T O P\nP O T S\n\nwords: STOP, POTS\n";

playing(
  "a word is not found on the cells of its mirror image",
  { "a.wordgrid": MIRRORED },
  async (phone) => {
    await phone.tap(4, 7);
    await phone.shows("Found: POTS");
    await phone.tap(7, 4);
    await phone.shows("STOP is not a word that is still to be found.");
  },
);
