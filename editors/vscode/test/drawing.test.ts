import { Preview } from "../../common/test/preview";
import { scenario } from "./harness/scenario";
import { saveRequestedScreenshot } from "./harness/screenshot";
import { eventually } from "../../common/test/user";
import { type Workbench } from "./harness/workbench";

const BAND = ". . . | . . .\n. . . | . . .\n";
const EMPTY = `title: No givens\n\n${[BAND, BAND, BAND].join("------+------\n")}`;
const FIRST_CONSTRAINT_LINE = 12;

/** The index of each cell of a 6 by 6 grid, from its row and column written as one number. */
function cells(...places: number[]): number[] {
  return places.map((place) => (Math.floor(place / 10) - 1) * 6 + (place % 10) - 1);
}

async function expectConstraints(window: Workbench, expected: string[]): Promise<void> {
  const lines = [...expected, ""];
  const read = (_: string, index: number) => window.lineText(FIRST_CONSTRAINT_LINE + index);
  await eventually(() => Promise.all(lines.map(read)), lines);
}

scenario("a unique puzzle without givens is drawn with the mouse and the keys", async (vscode) => {
  vscode.writeFile("new.sudoku", EMPTY);
  const window = await vscode.open("new.sudoku");
  const { keyboard, mouse } = window.page;
  const press = async (...keys: string[]) => {
    for (const key of keys) {
      await keyboard.press(key);
    }
  };
  await window.page.setViewportSize({ width: 1360, height: 680 });
  await window.runCommand("View: Toggle Primary Side Bar Visibility");
  const preview = await Preview.open(window);
  const marks = preview.frame.locator('[data-constraint="1"]');

  const cage = "cage 7: r1c1 r1c2 r2c1";
  const thermo = "thermo: r3c3 r2c4 r1c4 r1c5";
  await preview.drag(cells(12, 11, 21));
  await preview.add("Cage", "70");
  await preview.frame.getByRole("alert").getByText("cannot add up to 70").waitFor();
  await preview.add("Cage", "7");
  await expectConstraints(window, [cage]);
  await preview.drag(cells(33, 24, 14, 15));
  await preview.add("Thermometer");
  await expectConstraints(window, [cage, thermo]);
  await marks.first().waitFor({ state: "attached" });

  await press("Control+z");
  await expectConstraints(window, [cage]);
  await eventually(() => marks.count(), 0);
  await preview.frame.locator("#board:focus").waitFor();
  await press("Control+y");
  await expectConstraints(window, [cage, thermo]);
  await marks.first().waitFor({ state: "attached" });

  // The bulb is clicked, and its line is selected in the text.
  await mouse.click(...(await preview.pointIn(14, 0.5, 0.5)));
  await window.editor.locator(".active-line-number").getByText("13").waitFor();
  await press("Delete");
  await expectConstraints(window, [cage]);

  // From here to the next drag, only keys are used.
  await press("5");
  await eventually(() => preview.textIn(14), "5");
  await press("Delete");
  await eventually(() => preview.textIn(14), "");
  await press(
    "Control+ArrowUp",
    "Control+ArrowRight",
    "Space",
    "Shift+ArrowUp",
    "Shift+ArrowRight",
  );
  await press("Enter", "Enter");
  await expectConstraints(window, [cage, thermo]);

  await preview.toggle("True candidates").click();
  await eventually(() => preview.textIn(14), "12");
  for (const [label, path, number] of [
    ["Thermometer", cells(31, 41, 51, 61)],
    ["Arrow", cells(46, 55, 64)],
    ["Cage", cells(25, 26, 36), "11"],
    ["Cage", cells(52, 53, 63), "9"],
    ["Cage", cells(34, 44, 45), "10"],
  ] as const) {
    await preview.drag(path);
    await preview.add(label, number);
  }
  await eventually(() => preview.textIn(35), "5");
  await preview.frame
    .locator("#summary")
    .getByText(/^0 givens .* unique/)
    .waitFor();
  await window.expectLenses([/unique/]);
  await preview.toggle("Solution").click();
  await preview.expectDrawn("solved", true);
  await saveRequestedScreenshot(window);

  await preview.frame.getByRole("button", { name: "Remove: The cage at r3c4" }).click();
  await preview.frame.locator("#summary").getByText("6 constraints").waitFor();
});

scenario("slips in the preview are mended there, and regions are painted", async (vscode) => {
  const thermo = "thermo: r6c1 r6c2 r6c3";
  vscode.writeFile(
    "new.sudoku",
    `${EMPTY.replace(/\. \. \.( \| \. \. \.\n)$/, ". 4 .$1")}\n${thermo}\n`,
  );
  const window = await vscode.open("new.sudoku");
  const { keyboard, mouse } = window.page;
  const preview = await Preview.open(window);
  const button = (name: string) => preview.frame.getByRole("button", { name, exact: true });

  await mouse.click(...(await preview.pointIn(31, 0.5, 0.5)));
  await window.hurry("<Del><Del>");
  await eventually(() => preview.textIn(31), "");
  await preview.drag(cells(11, 12));
  await preview.frame.getByRole("textbox", { name: "Numbers" }).fill("5");
  await button("Add").dblclick();
  await expectConstraints(window, [thermo, "cage 5: r1c1 r1c2"]);
  await preview.expectText("refusal", "");
  await preview.add("Cage", "4");
  await expectConstraints(window, [thermo, "cage 4: r1c1 r1c2"]);

  await preview.drag(cells(21, 22));
  await preview.add("Cage", "3");
  await button("The cage at r1c1 cannot be satisfied").waitFor();
  await preview.expectDrawn("error", true);
  await button("Edit: The cage at r2c1").click();
  await keyboard.type("12");
  await preview.cell(8).click({ modifiers: ["Control"] });
  await keyboard.press("Enter");
  await expectConstraints(window, [thermo, "cage 4: r1c1 r1c2", "cage 12: r2c1 r2c2 r2c3"]);
  await preview.expectDrawn("error", false);

  await preview.frame.getByRole("combobox").selectOption({ label: "Jigsaw regions" });
  await preview.drag(cells(13, 14));
  await button("Apply").click();
  await preview.expectText("refusal", "Each region needs 6 cells, but the one at r1c1 has 7");
  await preview.drag(cells(33, 34));
  await keyboard.press("Control+z");
  await preview.drag(cells(24, 23));
  await keyboard.press("Enter");
  await eventually(
    async () => (await window.lines()).slice(14, 18),
    ["regions:", "a a a a b b", "a a b b b b", "c c c d d d"],
  );
});
