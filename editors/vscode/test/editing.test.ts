import { scenario } from "./harness/scenario";
import { eventually } from "./harness/workbench";

scenario("comments toggle, and a snippet in an untitled buffer is checked", async (vscode) => {
  const window = await vscode.open("typo.wordgrid");
  await window.expectErrors(["8:1 SOIL"]);
  await window.moveCursor(8, 1);
  await window.runCommand("Toggle Line Comment");
  await window.expectErrors([]);

  await window.runCommand("File: New Untitled Text File");
  await window.runCommand("Change Language Mode");
  await window.pick("Sudoku");
  await window.runCommand("Snippets: Insert Snippet");
  await window.pick("sudoku9");
  await eventually(() => window.lineText(6), "------+-------+------");
  await window.replace(3, 1, 1, "7");
  await window.replace(13, 1, 1, "7");
  await window.expectErrors(["13:1 7", "3:1 7"]);
});

scenario("the grammar tells a comment from a # in a title", async (vscode) => {
  vscode.setWorkspaceSettings({ "editor.semanticHighlighting.enabled": false });
  const window = await vscode.open("typo.sudoku");
  const colourAt = async (line: number, column: number) =>
    (await window.characterAt(line, column)).colour;
  await eventually(
    async () => {
      const [title, hashInTitle, comment, given, empty] = await Promise.all([
        colourAt(1, 8),
        colourAt(1, 15),
        colourAt(2, 1),
        colourAt(3, 1),
        colourAt(3, 3),
      ]);
      return {
        hashIsTitle: hashInTitle === title,
        colours: new Set([title, comment, given, empty]).size,
      };
    },
    { hashIsTitle: true, colours: 4 },
  );
});
