import { scenario } from "./harness/scenario";
import { eventually } from "../../common/test/user";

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

scenario(
  "completion leads through a rule and its look, and offers no grid in it",
  async (vscode) => {
    vscode.writeFile("rule.sudoku", "");
    const window = await vscode.open("rule.sudoku");
    const offers = window.page.locator(".suggest-widget.visible .monaco-list-row .label-name");
    const complete = async (typed: string, expected: string[]) => {
      await window.hurry(typed);
      await eventually(async () => {
        await window.page.keyboard.press("Control+Space");
        return offers.allInnerTexts();
      }, expected);
      await window.page.keyboard.press("Tab");
    };
    await window.moveCursor(1, 1);
    await complete("def", ["define"]);
    await complete("peak(cells): 9 < su", ["sum", "sum_line"]);
    await complete("(cells)<CR>dra", ["draw"]);
    await complete("pe", ["peak"]);
    await complete("line colo", ["colour="]);
    await complete("gol", ["gold"]);
    await eventually(
      () => window.lines(),
      ["define peak(cells): 9 < sum(cells)", "draw peak: line colour=gold"],
    );
  },
);
