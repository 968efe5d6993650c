import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import * as path from "node:path";
import { scenario } from "./harness/scenario";
import { eventually } from "./harness/workbench";

scenario("a puzzle with errors is exported only when the user insists", async (vscode) => {
  const window = await vscode.open("typo.wordgrid");
  const sheet = path.join(vscode.workspace, "typo.html");
  const dialog = window.page.locator(".monaco-dialog-box", { hasText: /error/ });
  const answerRefusal = async (name: string) => {
    await window.runCommand("Puzzle: Export for Printing");
    await window.pick("2 puzzles a page");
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
  assert.match(readFileSync(sheet, "utf8"), /Harbour.*<svg.*ROPE/s);
});
