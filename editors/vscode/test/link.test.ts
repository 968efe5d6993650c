import assert from "node:assert/strict";
import LZString from "lz-string";
import { scenario } from "./harness/scenario";

const PUZZLE = `title: Über uns?
53..7....
6..195...
.98....6.
8...6...3
4..8.3..1
7...2...6
.6....28.
...419..5
....8..79
renban: r1c2 r1c3
`;

scenario("the link that reaches the browser unpacks", async (vscode) => {
  vscode.writeFile("linked.sudoku", PUZZLE);
  const window = await vscode.open("linked.sudoku");
  await window.expectLenses([/unique/]);
  // The address is only recorded. No page is fetched.
  await window.page.evaluate(`window.open = (address) => {
    document.body.dataset.opened = address;
    return null;
  }`);
  await window.moveCursor(2, 1);
  const dialog = window.page.locator(".monaco-dialog-box", { hasText: /external website/ });
  await window.quickFixUntil(/Open in SudokuPad/, dialog);
  await dialog.getByRole("button", { name: "Copy" }).click();
  await window.quickFixUntil(/Open in SudokuPad/, dialog);
  assert.equal(await window.notification("sudokupad.app").count(), 0);
  await dialog.getByRole("button", { name: "Open", exact: true }).click();
  const opened = await window.page.locator("body[data-opened]").getAttribute("data-opened");

  const { origin, pathname, search } = new URL(opened ?? "");
  assert.deepEqual([origin, search], ["https://sudokupad.app", ""]);
  const payload = decodeURIComponent(pathname).replace("/fpuz", "");
  assert.match(payload, /\+/, "the payload should have the character that a query would spoil");
  const puzzle = JSON.parse(LZString.decompressFromBase64(payload)) as {
    title: string;
    line: { lines: string[][] }[];
  };
  assert.equal(puzzle.title, "Über uns?");
  assert.deepEqual(puzzle.line[0]?.lines, [["R1C2", "R1C3"]]);
});
