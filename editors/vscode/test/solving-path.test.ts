import { Preview } from "../../common/test/preview";
import { eventually } from "../../common/test/user";
import { scenario } from "./harness/scenario";

const DRAFT = `difficulty: medium
cage 3: r1c1 r1c2
cage 15: r3c3 r3c4 r4c4

${"......\n".repeat(6)}`;

scenario("a draft is led to its stated difficulty from where it gets stuck", async (vscode) => {
  vscode.writeFile("draft.sudoku", DRAFT);
  const window = await vscode.open("draft.sudoku");
  const preview = await Preview.open(window);
  const { frame } = preview;
  const words = () => frame.locator("#stall-text").innerText();
  await preview.toggle("Where it gets stuck").click();
  await eventually(async () => (await words()).startsWith("A medium solver gets stuck"), true);
  await eventually(() => preview.textIn(1), "12");

  for (let clues = 2; (await words()).includes("stuck"); clues++) {
    await frame.getByRole("button", { name: "Suggest a clue" }).click();
    const first = frame.getByRole("button", { name: /^Add cage/ }).first();
    const isDrawn = async () => (await frame.locator(`[data-constraint="${clues}"]`).count()) > 0;
    await first.hover();
    await eventually(isDrawn, true);
    const named = (await first.innerText()).match(/r\dc\d/g)?.length;
    await eventually(() => frame.locator(".suggested").count(), named);
    await frame.locator("#summary").hover();
    await eventually(isDrawn, false);
    await first.click();
    await frame.locator("#summary", { hasText: `${clues + 1} constraints` }).waitFor();
  }
  await window.expectLenses([/unique · medium/]);
  await frame
    .locator("#path-words", { hasText: /The break-in is step.*(needs|do without)/ })
    .waitFor();

  await frame.getByRole("combobox", { name: "Steps up to" }).selectOption("easy");
  await eventually(async () => (await words()).startsWith("An easy solver gets stuck"), true);
  await preview.toggle("Steps").click();
  await frame.locator("#bars .medium").first().click();
  await frame.locator("#bars .medium.current").waitFor();
});
