import { readFile } from "node:fs/promises";
import * as path from "node:path";
import { Preview } from "../../common/test/preview";
import { scenario } from "./harness/scenario";
import { eventually } from "../../common/test/user";

const NEWSPAPER =
  "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

scenario("a newspaper sudoku is typed, saved from the preview and given a hint", async (vscode) => {
  vscode.setWorkspaceSettings({ "puzzle-ls.spoilers": false });
  const window = await vscode.open("pair.sudoku");
  await window.expectLenses([/givens/, /givens/]);
  await window.runCommand("View: Close Editor");
  await window.runCommand("Puzzle: New Sudoku");
  await window.pick("Empty 9x9 sudoku");
  await window.expectCursor(4, 1);
  await window.hurry(`${NEWSPAPER.replace(/.{9}(?!$)/g, "$&<CR>")}<BS><BS>79`);
  await window.expectLenses([/^30 givens · unique/]);
  await window.expectErrors([]);

  const preview = await Preview.open(window);
  await preview.cell(2).click();
  await window.page.keyboard.press("Control+s");
  const saveAs = window.page.locator(".quick-input-widget");
  const name = async () => path.basename(await saveAs.locator("input[type=text]").inputValue());
  await eventually(name, "Untitled-1.sudoku");
  await saveAs.getByRole("button", { name: "OK" }).click();
  await window.page.locator(".tab", { hasText: "Preview Untitled-1.sudoku" }).waitFor();
  await window.expectLenses([/^30 givens · unique/]);

  await window.moveCursor(4, 5);
  await window.quickFixUntil(/Hint 2/, preview.frame.getByText("Hidden Single: look at box 2."));
  await eventually(() => preview.frame.locator("rect.solved").count(), 9);
  await preview.frame.getByRole("button", { name: "Give it away" }).click();
  await preview.frame.getByText("so r1c6 is 8.").waitFor();
  await preview.cell(5).click();
  await window.page.keyboard.type("8");
  await preview.expectText("step-text", "");
  await window.expectLenses([/^31 givens/]);
});

scenario("a word search is built by its lens, and grows for a longer word", async (vscode) => {
  const window = await vscode.open("typo.sudoku");
  await window.expectLenses([/has errors/]);
  await window.runCommand("View: Close Editor");
  await window.runCommand("Puzzle: New Word Search");
  await window.expectCursor(6, 1);
  await window.hurry("otter<CR>herom<BS>n<CR>willow<CR>");
  await window.expectLenses([/^Build the grid$/]);
  await window.expectErrors([]);
  await window.clickLens("Build the grid");
  await window.expectLenses([/^3 of 3 words found · rules: straight/]);

  await window.page.keyboard.press("Control+End");
  await window.hurry("hippopotamus");
  await window.expectLenses([/^3 of 4 words found/]);
  await window.quickFix(/Grow the grid/);
  await window.expectLenses([/^4 of 4 words found/]);
});

scenario("an unfinished grid is an error only once it is saved by hand", async (vscode) => {
  vscode.setWorkspaceSettings({ "files.autoSave": "afterDelay", "files.autoSaveDelay": 100 });
  vscode.writeFile("new.sudoku", "");
  const window = await vscode.open("pair.sudoku");
  await window.expectLenses([/givens/, /givens/]);
  await window.page.getByRole("treeitem", { name: "new.sudoku" }).dblclick();
  await window.expectLenses([]);
  await window.moveCursor(1, 1);
  const text = "53..7....\n6..1";
  await window.hurry(text.replace("\n", "<CR>"));
  await eventually(() => readFile(path.join(vscode.workspace, "new.sudoku"), "utf8"), text);
  await window.expectHover(2, 3, ["r2c3"]);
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
  await window.quickFixUntil(
    /Remove every given/,
    window.notification("Every given is needed to keep the puzzle easy."),
  );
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

  await window.moveCursor(1, 2);
  await window.hurry("<Home><CR><Up>title: Moved");
  await window.page.keyboard.press("Control+s");
  const saved = () => readFile(path.join(vscode.workspace, "steps.sudoku"), "utf8");
  await eventually(saved, `title: Moved\n${NEWSPAPER}\n`);
  await preview.expectText("title", "Moved");
  await eventually(stepNumber, 2);

  await window.runCommand("Developer: Reload Window");
  await window.page.waitForEvent("load");
  await preview.expectText("title", "Moved");
  await eventually(stepNumber, 2);
});
