import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import * as path from "node:path";
import { scenario } from "./harness/scenario";
import { eventually } from "./harness/workbench";

scenario("export asks before it prints a sudoku that has several solutions", async (vscode) => {
  vscode.writeFile("open.sudoku", "1...\n....\n....\n....\n");
  const window = await vscode.open("open.sudoku");
  await window.expectLenses([/solutions/]);
  await window.runCommand("Puzzle: Export for Printing");
  await window.pick("1 puzzle per page");
  const dialog = window.page.locator(".monaco-dialog-box", { hasText: /more than one solution/ });
  await dialog.getByRole("button", { name: "Export Anyway" }).waitFor();
});

scenario("a puzzle with errors is exported only when the user insists", async (vscode) => {
  const window = await vscode.open("typo.wordgrid");
  const sheet = path.join(vscode.workspace, "typo.html");
  const dialog = window.page.locator(".monaco-dialog-box", { hasText: /error/ });
  const answerRefusal = async (name: string) => {
    await window.runCommand("Puzzle: Export for Printing");
    await window.pick("2 puzzles per page");
    await dialog.getByRole("button", { name }).click();
  };
  await window.expectErrors(["8:1 SOIL"]);

  await answerRefusal("Cancel");
  assert.ok(!existsSync(sheet));

  await answerRefusal("Export Anyway");
  const saveAs = window.page.locator(".quick-input-widget");
  await eventually(() => saveAs.locator("input[type=text]").inputValue(), sheet);
  await saveAs.getByRole("button", { name: "OK" }).click();
  await window.notification("Exported").waitFor();
  const html = readFileSync(sheet, "utf8");
  assert.match(html, /Harbour.*<svg.*ROPE/s);

  // The drawing stays within its half of the page.
  const paper = await window.page.context().browser()?.newPage();
  assert.ok(paper);
  await paper.setContent(html);
  const height = async (selector: string) =>
    (await paper.locator(selector).first().boundingBox())?.height ?? NaN;
  assert.ok((await height("svg")) > 100);
  assert.ok((await height("article")) < (await height("section")) / 2);
});
