import { Preview } from "./harness/preview";
import { scenario } from "./harness/scenario";
import { eventually } from "./harness/workbench";

const NEWSPAPER =
  "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
/** As fast as a person can type. */
const KEY_DELAY_MS = 150;

scenario("a newspaper sudoku takes one key for each cell", async (vscode) => {
  const window = await vscode.open("pair.sudoku");
  await window.expectLenses([/givens/, /givens/]);
  await window.runCommand("View: Close Editor");
  await window.runCommand("Puzzle: New Sudoku");
  await window.pick("Empty 9x9 sudoku");
  await window.expectLenses([/^0 givens/]);
  const hasStuckKey = async () =>
    (await window.editor.locator(".view-line").allInnerTexts()).some((line) =>
      /[\d.]{2}/.test(line),
    );
  for (const key of NEWSPAPER) {
    await window.page.keyboard.type(key, { delay: KEY_DELAY_MS });
    await eventually(hasStuckKey, false);
  }
  await window.expectLenses([/^30 givens · unique/]);
  const lastRow = async () => (await window.lineText(13)).slice(0, 21);
  await eventually(lastRow, ". . . | . 8 . | . 7 9");

  await window.page.keyboard.press("Backspace");
  await eventually(lastRow, ". . . | . 8 . | . 7 .");
  await window.page.keyboard.type("9");
  await eventually(lastRow, ". . . | . 8 . | . 7 9");
  await window.expectErrors([]);
});

scenario("a word search is built from a list that is never red", async (vscode) => {
  const window = await vscode.open("typo.sudoku");
  await window.expectLenses([/has errors/]);
  await window.runCommand("View: Close Editor");
  await window.runCommand("Puzzle: New Word Search");
  await window.expectCursor(6, 1);
  await window.page.keyboard.type("otter\nheron\nwillow", { delay: KEY_DELAY_MS });
  await window.expectErrors([]);
  await window.quickFix(/word search/);
  await window.expectLenses([/^3 of 3 words found · rules: straight/]);
});

scenario("an unfinished grid is an error only once it is saved", async (vscode) => {
  vscode.writeFile("new.sudoku", "");
  const window = await vscode.open("new.sudoku");
  await window.moveCursor(1, 1);
  await window.page.keyboard.type("53..7....\n6..1", { delay: KEY_DELAY_MS });
  await window.expectLenses([/unfinished/]);
  await window.expectErrors([]);
  await window.page.keyboard.press("Control+s");
  await eventually(async () => (await window.editor.locator(".squiggly-error").count()) > 0, true);
});

scenario("a refusal is one plain sentence", async (vscode) => {
  vscode.writeFile("lean.sudoku", "1...\n..2.\n.3..\n...4\n");
  const window = await vscode.open("lean.sudoku");
  await window.expectLenses([/unique/]);
  await window.moveCursor(1, 1);
  await window.quickFixUntil(/Remove every given/, window.notification("Every given is needed."));
  await eventually(() => window.notification("failed").count(), 0);
});

scenario("the stepper keeps its place across an edit and a reload", async (vscode) => {
  vscode.writeFile("steps.sudoku", `${NEWSPAPER}\n`);
  const window = await vscode.open("steps.sudoku");
  const preview = await Preview.open(window);
  const stepNumber = async () => parseInt(await preview.frame.locator("#step-number").innerText());
  await preview.toggle("Steps").click();
  await eventually(stepNumber, 1);
  await preview.frame.getByRole("button", { name: "Next" }).click();
  await eventually(stepNumber, 2);

  await window.moveCursor(1, 1);
  await window.page.keyboard.press("Enter");
  await window.page.keyboard.press("ArrowUp");
  await window.page.keyboard.insertText("title: Moved");
  await window.page.keyboard.press("Control+s");
  await preview.expectText("title", "Moved");
  await eventually(stepNumber, 2);

  await window.runCommand("Developer: Reload Window");
  await window.page.waitForEvent("load");
  await preview.expectText("title", "Moved");
  await eventually(stepNumber, 2);
});
