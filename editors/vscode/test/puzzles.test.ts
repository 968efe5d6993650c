import assert from "node:assert/strict";
import { scenario } from "./harness/scenario";
import { eventually } from "../../common/test/user";

scenario(
  "a repeated digit is underlined until corrected, and a cell has a hover",
  async (vscode) => {
    const window = await vscode.open("typo.sudoku");
    await window.expectErrors(["3:11 6", "3:17 6"]);
    await window.replace(3, 17, 1, "4");
    await window.expectErrors([]);
    await window.expectHover(3, 5, ["r1c3", "Candidates"]);
    await window.expectLenses([/^\d+ givens · unique/]);
  },
);

scenario(
  "a missing word is underlined until corrected, and its hover has its path",
  async (vscode) => {
    const window = await vscode.open("typo.wordgrid");
    await window.expectErrors(["8:1 SOIL"]);
    await window.expectLenses([/^2 of 3 words found/]);
    await window.replace(8, 2, 1, "A");
    await window.expectErrors([]);
    await window.expectLenses([/^3 of 3 words found/]);
    await window.expectHover(8, 3, ["SAIL", "r1c1", "r1c4"]);
  },
);

scenario("settings reach the server at its start and when they change", async (vscode) => {
  vscode.setWorkspaceSettings({ "puzzle-ls.wordRule": "straight" });
  const window = await vscode.open("typo.wordgrid");
  await window.expectLenses([/^1 of 3 words found · rules: straight/]);
  await window.expectErrors(["8:1 SOIL"]);
  vscode.setWorkspaceSettings({ "puzzle-ls.wordRule": "boggle" });
  await window.expectErrors([]);
});

scenario("the project file counts, and closed files have problems and symbols", async (vscode) => {
  vscode.setWorkspaceSettings({ "puzzle-ls.checkWorkspace": true });
  vscode.writeFile("puzzle-ls.toml", 'word-rule = "straight"\n');
  const window = await vscode.open("typo.wordgrid");
  await window.expectLenses([/rules: straight/]);
  vscode.writeFile("closed.wordgrid", "title: Lighthouse\nA B\nC D\nwords: LAMP\n");
  await window.runCommand("Problems: Focus on Problems View");
  await window.page.locator(".markers-panel", { hasText: /closed\.wordgrid.*LAMP/s }).waitFor();
  await window.runCommand("Go to Symbol in Workspace...");
  await window.pick("Lighthouse", "#");
  await window.expectLenses([/^0 of 1 word found/]);

  // VS Code never closes a background tab's text under the name that it had between two renames.
  await window.page.locator(".tab", { hasText: "typo.wordgrid" }).click();
  const files = window.page.locator(".markers-panel .monaco-list-row[aria-level='1'] .label-name");
  for (const [old, name] of [
    ["closed", "once"],
    ["once", "twice"],
  ] as const) {
    await window.rename(`${old}.wordgrid`, name);
    await eventually(
      async () => (await files.allInnerTexts()).filter((file) => /^(closed|once|twice)/.test(file)),
      [`${name}.wordgrid`],
    );
  }
});

scenario("a quick fix mends a word grid, and a click on the lens is harmless", async (vscode) => {
  const window = await vscode.open("typo.wordgrid");
  await window.expectErrors(["8:1 SOIL"]);
  await window.lenses.click();
  await window.moveCursor(8, 2);
  await window.quickFix(/SAIL/);
  await window.expectErrors([]);
  await eventually(async () => (await window.lineText(8)).slice(0, 9), "SAIL  # n");
  assert.equal(await window.notification("command").count(), 0);
});
