import assert from "node:assert/strict";
import { Preview } from "../../common/test/preview";
import { scenario } from "./harness/scenario";
import { eventually } from "../../common/test/user";

scenario("the preview redraws a sudoku on each edit, with its layers and steps", async (vscode) => {
  const window = await vscode.open("typo.sudoku");
  const preview = await Preview.open(window);
  await preview.expectText("title", "Monday #12");
  await preview.expectDrawn("error", true);
  await window.expectErrors(["3:11 6", "3:17 6"]);
  await window.expectLenses([/has errors/]);
  await window.expectHover(3, 21, ["r1c9", "Candidates"]);

  // VS Code hears late that the preview has the focus, and would take it back from the text.
  await preview.cell(6).click();
  await window.page
    .locator(".editor-group-container.active .tab", { hasText: "Preview" })
    .waitFor();
  await preview.cell(6).dblclick();
  await window.expectCursor(3, 17);
  await preview.cell(6).and(preview.frame.locator(".cursor")).waitFor();
  await window.page.keyboard.type("4");
  await eventually(() => preview.textIn(6), "4");
  await preview.expectDrawn("error", false);

  await preview.toggle("Candidates").click();
  await eventually(() => preview.textIn(2), "179");
  await preview.toggle("Candidates").click();
  await eventually(() => preview.textIn(2), "");
  await preview.toggle("Solution").click();
  await eventually(async () => (await preview.textIn(2)).length, 1);
  await preview.toggle("Solution").click();
  await preview.expectDrawn("solved", false);

  const stepNumber = async () => parseInt(await preview.frame.locator("#step-number").innerText());
  const stepText = () => preview.frame.locator("#step-text").innerText();
  await preview.toggle("Steps").click();
  await eventually(stepNumber, 1);
  await preview.expectDrawn("solved", true);
  const first = await stepText();
  assert.match(first, /r\dc\d/);
  await preview.frame.getByRole("button", { name: "Next" }).click();
  await eventually(stepNumber, 2);
  assert.notEqual(await stepText(), first);
  await preview.frame.getByRole("button", { name: "Previous" }).click();
  await eventually(stepText, first);
  await window.page.setViewportSize({ width: 1100, height: 450 });
  const boardHeight = async () => (await preview.frame.locator("svg").boundingBox())?.height ?? 0;
  await eventually(async () => Math.round(await boardHeight()), 270);

  vscode.setWorkspaceSettings({ "puzzle-ls.spoilers": false });
  await eventually(() => preview.toggle("Steps").isDisabled(), true);
  await eventually(() => preview.toggle("True candidates").isDisabled(), true);
  await preview.expectDrawn("solved", false);
});

scenario("the preview follows the cursor, the open file and the theme", async (vscode) => {
  const window = await vscode.open("pair.sudoku");
  const preview = await Preview.open(window);
  await preview.expectText("title", "First");
  await preview.toggle("Steps").click();
  await preview.frame.locator("#stepper").waitFor();
  await window.moveCursor(11, 1);
  await preview.expectText("title", "<b>Second</b> & <script>last</script>");
  await preview.frame.locator("#stepper").waitFor({ state: "hidden" });

  await window.page.getByRole("treeitem", { name: "typo.wordgrid" }).click();
  await preview.expectText("title", "Harbour");
  await preview.expectDrawn("solved", false);
  await preview.toggle("Word paths").click();
  await preview.expectDrawn("solved", true);
  await preview.cell(5).dblclick();
  await window.expectCursor(4, 3);
  await preview.cell(0).click();
  await window.page.keyboard.type("qz");
  await eventually(async () => (await window.lineText(3)).slice(0, 3), "Q Z");

  const style = (selector: string, property: string) =>
    preview.frame
      .locator(selector)
      .first()
      .evaluate((one, name) => getComputedStyle(one).getPropertyValue(name), property);
  // In any other colours, a black dot and a white one would be another puzzle.
  const inkAndPaper = () => Promise.all([style("svg", "color"), style(".paper", "fill")]);
  for (const [theme, text] of [
    ["Default Dark Modern", "rgb(204, 204, 204)"],
    ["Default High Contrast", "rgb(255, 255, 255)"],
    ["Default Light Modern", "rgb(59, 59, 59)"],
  ]) {
    vscode.setWorkspaceSettings({ "workbench.colorTheme": theme });
    await eventually(() => style("h1", "color"), text);
    assert.deepEqual(await inkAndPaper(), ["rgb(0, 0, 0)", "rgb(255, 255, 255)"]);
  }
});
