import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import * as path from "node:path";
import { scenario } from "./harness/scenario";
import { eventually } from "../../common/test/user";

scenario("a puzzle with errors is exported only when the user insists", async (vscode) => {
  const window = await vscode.open("typo.wordgrid");
  const sheet = path.join(vscode.workspace, "typo.pdf");
  const dialog = window.page.locator(".monaco-dialog-box", { hasText: /error/ });
  const answerRefusal = async (name: string) => {
    await window.runCommand("Puzzle: Export for Printing");
    await window.pick("2 puzzles per page");
    await window.saveAs(sheet);
    await dialog.getByRole("button", { name }).click();
  };
  await window.expectErrors(["8:1 SOIL"]);

  await answerRefusal("Cancel");
  assert.ok(!existsSync(sheet));

  await answerRefusal("Export Anyway");
  await window.notification("Exported typo.pdf").waitFor();
  assert.match(readFileSync(sheet, "latin1"), /^%PDF-/);

  const download = window.page.waitForEvent("download");
  await window.notification("Exported").getByRole("button", { name: "Open" }).click();
  assert.equal((await download).suggestedFilename(), "typo.pdf");
});

scenario(
  "the explorer exports a project once its file is sound, and the terminal has the program",
  async (vscode) => {
    const chapter = "[[book.chapter]]\nfile = 'new.sudoku'\nnew = { size = 4 }\n";
    vscode.writeFile("puzzle-ls.toml", `${chapter}per-page = 3\n`);
    const window = await vscode.open("typo.wordgrid");
    const page = path.join(vscode.workspace, "puzzles-play.html");
    const exportProject = async () => {
      await window.page
        .getByRole("treeitem", { name: "puzzle-ls.toml" })
        .click({ button: "right" });
      await window.page.getByRole("menuitem", { name: "Export the Whole Project" }).hover();
      await window.page.keyboard.press("Enter");
      await window.pick("Page to play on");
      await window.saveAs(page);
    };
    await window.expectLenses([/words found/]);

    await exportProject();
    const refusal = window.page.locator(".monaco-dialog-box", {
      hasText: /Line 4 of puzzle-ls.toml/,
    });
    await refusal.getByRole("button", { name: "OK" }).click();
    assert.ok(!existsSync(page));

    vscode.writeFile("puzzle-ls.toml", chapter);
    await exportProject();
    await window.notification("has been generated").waitFor();
    assert.match(readFileSync(page, "utf8"), /<script type="module">/);

    if (!existsSync(vscode.bundledProgram)) {
      return;
    }
    const version = path.join(vscode.workspace, "version.txt");
    await window.runCommand("Terminal: Create New Terminal");
    await window.page.locator(".terminal-wrapper.active .xterm.focus").waitFor();
    await window.page.keyboard.type("puzzle-ls --version > version.txt\n");
    const isWritten = () =>
      existsSync(version) && readFileSync(version, "utf8").startsWith("puzzle-ls ");
    await eventually(() => Promise.resolve(isWritten()), true);
  },
);
