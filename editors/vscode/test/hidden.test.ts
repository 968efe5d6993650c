import { Preview } from "../../common/test/preview";
import { scenario } from "./harness/scenario";
import { eventually } from "../../common/test/user";

const EMPTY_GRID = "....<CR>".repeat(4);

/** The index of each cell of a 4 by 4 grid, from its row and column written as one number. */
function cells(...places: number[]): number[] {
  return places.map((place) => (Math.floor(place / 10) - 1) * 4 + (place % 10) - 1);
}

scenario("a yin-yang is set from an empty file", async (vscode) => {
  vscode.writeFile("new.sudoku", "");
  const window = await vscode.open("new.sudoku");
  await window.moveCursor(1, 1);
  await window.hurry("rules: yin-yang <CR><CR>");
  await window.hurry("1234<CR>3412<CR>2143<CR>4321<CR>");
  await window.expectLenses([/solutions/]);
  await window.expectHover(1, 10, ["layer shaded: 0-1"]);

  const preview = await Preview.open(window);
  await preview.toggle("True candidates").click();
  await preview.drag(cells(22, 32));
  await preview.add("Given part of shaded");
  await preview.drag(cells(11, 12, 13));
  await preview.add("Given part of shaded", "0");
  await preview.cell(14).click();
  await preview.add("Given part of shaded", "");
  await preview.cell(6).click();
  await preview.add("Given part of shaded", "0");
  await window.expectLenses([/4 solutions/]);
  // No solution shades r2c1, which is not given.
  await eventually(() => preview.textIn(4), "×3");
  await preview.cell(3).click();
  await preview.add("Given part of shaded", "");
  await window.expectLenses([/2 solutions/]);
  await window.moveCursor(3, 1);
  await window.quickFix(/makes the solution unique/);
  await window.expectLenses([/unique/]);
});

scenario("a loop puzzle is set from an empty file", async (vscode) => {
  vscode.writeFile("new.sudoku", "");
  const window = await vscode.open("new.sudoku");
  await window.moveCursor(1, 1);
  await window.hurry("loop track: adjacent <CR>");
  await window.hurry(
    "require: all(abs(a - b) >= 2 for a, b in combinations(grid, 2) if track(a, b)) <CR><CR>",
  );
  await window.hurry(EMPTY_GRID);
  await window.expectLenses([/solutions/]);

  const preview = await Preview.open(window);
  await preview.toggle("True candidates").click();
  await preview.drag(cells(12));
  await preview.add("Given part of track");
  await preview.drag(cells(33));
  await preview.add("Given part of track");
  await window.expectLenses([/4 solutions/]);
  await preview.cell(3).click();
  await window.page.keyboard.press("3");
  await window.expectLenses([/unique/]);
});
