import assert from "node:assert/strict";
import { mkdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import * as path from "node:path";
import { requiredVariable } from "../../common/test/environment";
import { Preview } from "../../common/test/preview";
import { scenario } from "./harness/scenario";
import type { Workbench } from "./harness/workbench";
import { eventually } from "../../common/test/user";

async function expectInLog(window: Workbench, pattern: RegExp): Promise<void> {
  await window.runCommand("Puzzle: Show Server Output");
  const log = window.page.locator(".output-view .view-lines");
  await eventually(async () => pattern.test(await log.innerText()), true);
}

scenario(
  "without a native server the other runs, and a restart finds one on PATH",
  async (vscode) => {
    const { bin } = vscode.codeServer;
    rmSync(vscode.bundledProgram, { recursive: true, force: true });
    const window = await vscode.open("typo.wordgrid");
    await window.expectErrors(["8:1 SOIL"]);
    await expectInLog(window, /Starting\sthe\sWebAssembly/);

    mkdirSync(bin);
    symlinkSync(requiredVariable("PUZZLE_LS_BINARY"), path.join(bin, "puzzle-ls"));
    await window.runCommand("Puzzle: Restart Server");
    await expectInLog(window, /Starting\s\S+bin\/puzzle-ls/);
    await window.expectErrors(["8:1 SOIL"]);
  },
);

scenario("inside the browser, it checks, draws and exports", async (vscode) => {
  vscode.setUserSettings({ "remote.extensionKind": { "puzzle-ls.puzzle-ls": ["web"] } });
  const window = await vscode.open("pair.sudoku");
  await window.expectLenses([/givens/, /givens/]);
  const sheet = path.join(vscode.workspace, "pair.pdf");
  await window.runCommand("Puzzle: Export for Printing");
  await window.pick("2 puzzles per page");
  await window.saveAs(sheet);
  await window.notification("Exported pair.pdf").waitFor();
  assert.match(readFileSync(sheet, "latin1"), /^%PDF-/);
  await (await Preview.open(window)).expectText("title", "First");
  await expectInLog(window, /Starting\sthe\sWebAssembly/);
});

scenario("the user's settings can name the server, and the workspace's cannot", async (vscode) => {
  vscode.setWorkspaceSettings({ "puzzle-ls.server.path": "/no/such/program" });
  const window = await vscode.open("typo.wordgrid");
  await window.expectErrors(["8:1 SOIL"]);

  vscode.setMachineSettings({ "puzzle-ls.server.path": "~/mistyped" });
  await window.notification("~/mistyped").waitFor();
  await window.expectErrors([]);

  symlinkSync(requiredVariable("PUZZLE_LS_BINARY"), path.join(vscode.home, "own-build"));
  vscode.setMachineSettings({ "puzzle-ls.server.path": "~/own-build" });
  await window.expectErrors(["8:1 SOIL"]);
  await expectInLog(window, /Starting\s\S+own-build/);
});
