import assert from "node:assert/strict";
import { eventually } from "../../common/test/user";
import { scenario, TABLET } from "./harness";

const PAIRS = "..34\n3412\n..43\n4321";

scenario("a list of words becomes a PDF, an image and a page to play on", async (visit) => {
  await visit.page.getByLabel("Title").fill("On the farm");
  await visit.page
    .getByLabel("Words, one on each line")
    .fill("tractor\n barn\n\nsheep, hay bale\n");
  await visit.press("Make the puzzle");
  await visit.expectVerdict(/4 of 4 words found/);
  await visit.preview.expectText("title", "On the farm");

  const [name, pdf] = await visit.download("Download PDF");
  assert.deepEqual([name, pdf.toString("latin1", 0, 5)], ["On the farm.pdf", "%PDF-"]);
  const [, png] = await visit.download("Other formats…", "PNG images");
  assert.equal(png.toString("latin1", 1, 4), "PNG");
  const [, page] = await visit.download("Other formats…", /^Page to play on/);
  assert.ok(page.includes("<title>On the farm</title>") && page.includes("<script"));
  const [saved, text] = await visit.download("Save");
  assert.equal(saved, "On the farm.wordgrid");
  assert.deepEqual(text.toString().split("\n"), await visit.lines());
});

scenario("each visit generates another sudoku, which has steps and hints", async (visit) => {
  const made: string[][] = [];
  while (made.length < 2) {
    await visit.page.goto(visit.address);
    await visit.press("Easy");
    await visit.expectVerdict(/unique.*easy/);
    made.push(await visit.lines());
  }
  assert.notDeepEqual(made[0], made[1]);
  await visit.preview.toggle("Steps").click();
  await visit.preview.frame.locator("#step-text", { hasText: /r\dc\d/ }).waitFor();
});

scenario(
  "a variant is set with a finger, and comes back from its link",
  async (visit) => {
    const { page, preview } = visit;
    await visit.press("4 by 4");
    await preview.drag([0, 1, 2, 3]);
    await preview.add("Thermometer");
    await visit.expectVerdict(/12 solutions/);
    await preview.toggle("True candidates").tap();
    await eventually(() => preview.textIn(4), "34");
    for (const [cell, digit] of Object.entries({ 4: "3", 6: "1", 8: "2", 10: "4" })) {
      await preview.cell(Number(cell)).tap();
      await preview.frame.getByRole("button", { name: digit, exact: true }).tap();
      await preview.frame.locator("#board > svg").waitFor();
    }
    await preview.cell(9).tap();
    await preview.frame.getByRole("button", { name: "1", exact: true }).tap();
    await visit.expectVerdict(/unique/);

    await visit.press("Share…");
    await visit.press(/solve in SudokuPad/);
    await visit.check(
      await page
        .getByRole("textbox", { name: "SudokuPad link" })
        .inputValue()
        .finally(() => visit.press("Close")),
    );
    await visit.expectVerdict(/unique/);
    assert.ok((await visit.lines()).includes("thermo: r1c1 r1c2 r1c3 r1c4"));
  },
  TABLET,
);

scenario("a mistake has a squiggle, a hover and a fix, and a name is completed", async (visit) => {
  const { page } = visit;
  await visit.check("S A I L\nX Q Z J\nwords: SOIL");
  await visit.expectSquiggles(1);
  await page.locator(".cm-lintRange-error").hover();
  await page.locator(".cm-tooltip", { hasText: "SOIL" }).waitFor();
  await page.locator("#problems button:not(.plain)", { hasText: "SAIL" }).click();
  await visit.expectVerdict(/1 of 1 word found/);

  await visit.check(PAIRS);
  await visit.moveCursor(4, 0);
  await page.keyboard.type("ther");
  await page
    .getByRole("option", { name: /^thermo/ })
    .first()
    .click();
  await eventually(async () => (await visit.lines())[4]?.startsWith("thermo:"), true);
});

scenario(
  "the keyboard alone is enough, and a draft is downloaded only on request",
  async (visit) => {
    const { page } = visit;
    const tabTo = async (name: string, key = "Tab") => {
      const target = page.getByRole("button", { name, exact: true });
      for (let tabs = 0; !(await target.evaluate((it) => it === document.activeElement)); tabs++) {
        assert.ok(tabs < 30, name);
        await page.keyboard.press(key);
      }
      await page.keyboard.press("Enter");
    };
    await tabTo("4 by 4");
    await visit.expectVerdict(/0 givens/);
    await page.keyboard.type("..343412..434321");
    await visit.expectVerdict(/2 solutions/);
    await tabTo("Download PDF", "Shift+Tab");
    await page.getByRole("dialog", { name: "This puzzle is not ready" }).waitFor();
    await page.keyboard.press("Escape");
    await page.locator(".cm-content").focus();
    await page.keyboard.press("Control+Home");
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Control+.");
    await page.getByRole("dialog", { name: "Fixes and actions" }).waitFor();
    await page.keyboard.press("Enter");
    await visit.expectVerdict(/unique/);
  },
);

scenario("a file is read in its own encoding, whether it is opened or dropped", async (visit) => {
  const { page } = visit;
  const buffer = Buffer.from(
    "\ufefftitle: Café\r\nC A F É\r\nX Q Z J\r\nwords: CAFÉ\r\n",
    "utf16le",
  );
  await page.locator("#file").setInputFiles({ name: "Café.txt", mimeType: "text/plain", buffer });
  await visit.expectVerdict(/1 of 1 word found/);
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "pairs.sudoku"));
    return transfer;
  }, PAIRS);
  await page.locator(".cm-content").dispatchEvent("drop", { dataTransfer });
  await visit.expectVerdict(/2 solutions/);
  await page.getByRole("link", { name: "Start" }).click();
  assert.deepEqual(await page.locator("#drafts a").allTextContents(), ["pairs", "Café"]);
});

scenario(
  "words on one line or below a heading are a list, and one more can be added",
  async (visit) => {
    for (const list of ["1. cat 2. dog 3. bird", "Spelling words:\ncat\ndog\nbird"]) {
      await visit.page.goto(`${visit.address}#`);
      await visit.page.getByLabel("Words, one on each line").fill(list);
      await visit.press("Make the puzzle");
      await visit.expectVerdict(/3 of 3 words found/);
    }
    await visit.page.keyboard.type("mango");
    await visit.page.keyboard.press("Control+s");
    await visit.page
      .locator("#problems button:not(.plain)", { hasText: /^(Place|Grow)/ })
      .first()
      .click();
    await visit.expectVerdict(/4 of 4 words found/);
  },
);

scenario("a hint can be closed, to get the palette back", async (visit) => {
  await visit.press("6 by 6");
  await visit.preview.cell(0).waitFor();
  await visit.preview.frame.getByRole("button", { name: "Hint" }).click();
  await visit.preview.frame.getByRole("button", { name: "Close the hint" }).click();
  await visit.preview.frame.getByRole("combobox", { name: "Constraint" }).waitFor();
});
