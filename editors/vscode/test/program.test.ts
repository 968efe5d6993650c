import { mkdirSync, readdirSync, renameSync, symlinkSync } from "node:fs";
import * as path from "node:path";
import assert from "node:assert/strict";
import { requiredVariable } from "./harness/environment";
import { scenario } from "./harness/scenario";
import { eventually } from "./harness/workbench";

scenario(
  "with no server a message says what to do, and a restart finds one on PATH",
  async (vscode) => {
    const { extensions, bin } = vscode.codeServer;
    const installed = readdirSync(extensions).find((name) => name.startsWith("puzzle-ls."));
    assert.ok(installed);
    const setAside = path.join(vscode.home, "puzzle-ls");
    renameSync(path.join(extensions, installed, "dist", "puzzle-ls"), setAside);

    const window = await vscode.open("typo.wordgrid");
    await window.notification("cargo install").waitFor();
    mkdirSync(bin);
    renameSync(setAside, path.join(bin, "puzzle-ls"));
    await window.runCommand("Puzzle: Restart Server");
    await window.expectErrors(["8:1 SOIL"]);
  },
);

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
  await window.runCommand("Puzzle: Show Server Output");
  const log = window.page.locator(".output-view .view-lines");
  await eventually(async () => /Starting\s\S+own-build/.test(await log.innerText()), true);
});
