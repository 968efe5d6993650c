import assert from "node:assert/strict";
import cases from "../../typing.json";
import { scenario, type Installation } from "./harness/scenario";
import { eventually } from "../../common/test/user";
import { type Workbench } from "./harness/workbench";

const NEEDS_KEYBOARD = /<(?!CR|BS)/;
const EMPTY = ". . | . .\n. . | . .\n----+----\n. . | . .\n. . | . .";

/** Types each case into a file of its own, without ever waiting for the editor. */
async function typeCases(vscode: Installation, chosen: typeof cases): Promise<void> {
  const file = (index: number) => `case${index}.${chosen[index]?.language ?? ""}`;
  for (const [index, { text }] of chosen.entries()) {
    vscode.writeFile(file(index), text.join("\n").replace("$", ""));
  }
  const window = await vscode.open("pair.sudoku");
  await window.expectLenses([/givens/, /givens/]);
  for (const [index, { name, text, keys, result }] of chosen.entries()) {
    const line = text.findIndex((one) => one.includes("$"));
    await window.openAt(file(index), line + 1, (text[line] ?? "").indexOf("$") + 1);
    // Keys that type something need no waiting at all. The others need the editor to be ready.
    if (NEEDS_KEYBOARD.test(keys)) {
      await window.expectCell(/r\dc\d/);
    }
    await window.hurry(keys);
    await eventually(async () => [name, await window.lines()], [name, result]);
  }
}

scenario("keys go to their cells, however fast they come", async (vscode) => {
  vscode.setWorkspaceSettings({ "puzzle-ls.hints": false });
  await typeCases(vscode, cases);
});

scenario(
  "beside an extension that needs the keyboard, keys still reach their cells",
  async (vscode) => {
    vscode.setWorkspaceSettings({ "puzzle-ls.hints": false });
    vscode.installKeymap();
    // There, the arrow keys and undo are the other extension's.
    await typeCases(
      vscode,
      cases.filter(({ keys }) => !NEEDS_KEYBOARD.test(keys)),
    );
  },
);

async function openEmpty(vscode: Installation): Promise<Workbench> {
  vscode.setWorkspaceSettings({ "puzzle-ls.hints": false });
  vscode.writeFile("new.sudoku", EMPTY);
  const window = await vscode.open("new.sudoku");
  await window.expectLenses([/^0 givens/]);
  await window.moveCursor(1, 1);
  await window.expectCell(/r1c1/);
  return window;
}

scenario(
  "a row is never wrong on its way, with an input method or several cursors",
  async (vscode) => {
    const window = await openEmpty(vscode);
    const wrongRows = await window.watchLines(/[^ ]{2} /);
    await window.hurry("1.3");
    const input = await window.page.context().newCDPSession(window.page);
    for (const text of ["ｙ", "４", "４３"]) {
      await input.send("Input.imeSetComposition", { text, selectionStart: 1, selectionEnd: 1 });
    }
    await input.send("Input.insertText", { text: "４３" });
    const rows = async () => (await window.lines()).filter((line) => !line.startsWith("-"));
    await eventually(rows, ["1 . | 3 4", "3 . | . .", ". . | . .", ". . | . ."]);

    await window.moveCursor(4, 1);
    await window.runCommand("Add Cursor Below");
    await window.hurry("..21<BS>");
    await eventually(rows, ["1 . | 3 4", "3 . | . .", ". . | 2 .", ". . | 2 ."]);
    assert.deepEqual(await wrongRows(), []);
  },
);
