// What a user does and sees in a VS Code window. Lines and columns count from 1.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { Locator, Page } from "playwright-core";
import { eventually, hurry, poll, TIMEOUT_MS } from "../../../common/test/user";

const POP_UP_WAIT_MS = 1000;

interface Character {
  line: number;
  column: number;
  text: string;
  colour: string;
  x: number;
  y: number;
}

export class Workbench {
  readonly editor: Locator;
  readonly hoverBox: Locator;
  readonly lenses: Locator;

  private constructor(readonly page: Page) {
    this.editor = page.locator(".editor-instance .monaco-editor").first();
    this.hoverBox = page.locator(".monaco-editor .monaco-hover:not(.hidden)");
    this.lenses = this.editor.locator(".codelens-decoration > *");
  }

  static async load(page: Page, address: URL): Promise<Workbench> {
    page.setDefaultTimeout(TIMEOUT_MS);
    await page.goto(address.href);
    const workbench = new Workbench(page);
    await workbench.editor.locator(".view-line").first().waitFor();
    return workbench;
  }

  async runCommand(title: string): Promise<void> {
    await this.page.keyboard.press("F1");
    await this.pick(title, ">");
  }

  /** Chooses from the list that is open at the top of the window. */
  async pick(label: string, prefix = "", suffix = ""): Promise<void> {
    const list = this.page.locator(".quick-input-widget");
    await list.locator("input[type=text]").fill(prefix + label + suffix);
    await list.getByText(label, { exact: true }).first().click();
  }

  async saveAs(suggested: string): Promise<void> {
    const dialog = this.page.locator(".quick-input-widget");
    await eventually(() => dialog.locator("input[type=text]").inputValue(), suggested);
    await dialog.getByRole("button", { name: "OK" }).click();
  }

  /** Opens a file of the workspace, with the cursor at a place in it. */
  async openAt(file: string, line: number, column: number): Promise<void> {
    await this.page.keyboard.press("Control+p");
    await this.pick(file, "", `:${line}:${column}`);
    await this.page.locator(".tab.active", { hasText: file }).waitFor();
    await this.expectCursor(line, column);
    await this.page.locator(".editor-instance .monaco-editor.focused").waitFor();
  }

  /** In the explorer, and without bringing the file to the front. The extension stays. */
  async rename(file: string, name: string): Promise<void> {
    const explorer = this.page.locator(".explorer-folders-view");
    const field = explorer.locator("input");
    await eventually(async () => {
      await explorer.getByRole("treeitem", { name: file, exact: true }).click({ button: "right" });
      // The menu ignores the mouse for a moment after it has opened.
      await this.page.getByRole("menuitem", { name: /Rename/ }).click({ delay: 300 });
      return poll(() => field.count(), 1, POP_UP_WAIT_MS);
    }, 1);
    await field.fill(file.replace(/^[^.]*/, name));
    await field.press("Enter");
  }

  hurry(keys: string): Promise<void> {
    return hurry(this.page, keys);
  }

  /** From now on, keeps each line that is ever drawn and matches. */
  async watchLines(pattern: RegExp): Promise<() => Promise<string[]>> {
    const seen = await this.editor.locator(".view-lines").evaluateHandle((lines, pattern) => {
      const matches: string[] = [];
      new MutationObserver(() => {
        const texts = [...lines.children].map((one) => one.textContent.replaceAll("\u00a0", " "));
        matches.push(...texts.filter((text) => pattern.test(text)));
      }).observe(lines, { childList: true, subtree: true });
      return matches;
    }, pattern);
    return () => seen.jsonValue();
  }

  /** Selects text by its position and types over it. */
  async replace(line: number, column: number, length: number, text: string): Promise<void> {
    await this.moveCursor(line, column);
    for (let selected = 0; selected < length; selected++) {
      await this.page.keyboard.press("Shift+ArrowRight");
    }
    await this.page.keyboard.type(text);
  }

  /** By a command, since a code lens that arrives between aiming and clicking moves the text. */
  async moveCursor(line: number, column: number): Promise<void> {
    const place = `Ln ${line}, Col ${column}`;
    // Keys are lost until the editor has taken the focus, and nothing shows when that is.
    await eventually(async () => {
      await this.page.locator(".tabs-container .tab.active").first().click();
      await this.page.keyboard.press("Control+g");
      const input = this.page.locator(".quick-input-widget input[type=text]");
      const offer = this.page.locator(".quick-input-list", { hasText: `line ${line}` });
      const briefly = { timeout: 3 * POP_UP_WAIT_MS };
      try {
        await input.fill(`:${line}:${column}`, briefly);
        await offer.waitFor(briefly);
        await input.press("Enter", briefly);
      } catch (error) {
        // The box closes if the focus arrives late.
        return String(error);
      }
      await input.waitFor({ state: "hidden" });
      return poll(() => this.cursor(), place, POP_UP_WAIT_MS);
    }, place);
  }

  async expectCursor(line: number, column: number): Promise<void> {
    await eventually(() => this.cursor(), `Ln ${line}, Col ${column}`);
  }

  /** The status bar names the cell that the next key goes to. */
  async expectCell(name: RegExp): Promise<void> {
    await this.page.locator('[id="puzzle-ls.puzzle-ls.cell"]', { hasText: name }).waitFor();
  }

  private async cursor(): Promise<string | undefined> {
    const status = await this.page.locator('[id="status.editor.selection"]').innerText();
    return /Ln \d+, Col \d+/.exec(status)?.[0];
  }

  /** Rests the mouse on a character until a hover shows all the parts. */
  async expectHover(line: number, column: number, parts: string[]): Promise<void> {
    await eventually(async () => {
      const text = (await this.hoverBox.allInnerTexts()).join("\n");
      if (parts.every((part) => text.includes(part))) {
        return parts;
      }
      // A redraw can close the hover, and only a new approach opens it again.
      await this.page.mouse.move(0, 0);
      const { x, y } = await this.characterAt(line, column);
      await this.page.mouse.move(x, y, { steps: 5 });
      await sleep(POP_UP_WAIT_MS);
      return [text];
    }, parts);
  }

  async expectLenses(expected: RegExp[]): Promise<void> {
    await eventually(async () => {
      const texts = (await this.lenses.allInnerTexts()).map((text) => text.replace(/\s/g, " "));
      return texts.map((text, index) => (expected[index]?.test(text) ? expected[index] : text));
    }, expected);
  }

  /** For a lens that goes away. A click is lost if VS Code redraws the lens beneath it. */
  async clickLens(title: string): Promise<void> {
    const lens = this.lenses.filter({ hasText: new RegExp(title.replaceAll(" ", "\\s")) });
    await eventually(async () => {
      await lens.click({ timeout: POP_UP_WAIT_MS }).catch(() => undefined);
      return poll(() => lens.count(), 0, 5 * POP_UP_WAIT_MS);
    }, 0);
  }

  /** Chooses from the quick fixes at the cursor. */
  async quickFix(title: RegExp): Promise<void> {
    const fix = this.page.locator(".action-widget .monaco-list-row", { hasText: title });
    await eventually(async () => {
      await this.page.keyboard.press("Control+.");
      return poll(() => fix.count(), 1, POP_UP_WAIT_MS);
    }, 1);
    // The menu ignores clicks until the mouse has moved over it.
    await fix.hover({ force: true });
    await fix.click();
  }

  /** An action's command is lost if VS Code refreshes the actions while their menu is open. */
  async quickFixUntil(title: RegExp, outcome: Locator): Promise<void> {
    await eventually(async () => {
      await this.quickFix(title);
      const shown = outcome.waitFor({ timeout: 5 * POP_UP_WAIT_MS }).then(() => true);
      return shown.catch(() => this.page.locator(".notification-toast").allInnerTexts());
    }, true);
  }

  notification(text: string): Locator {
    return this.page.locator(".notification-toast", { hasText: text });
  }

  /** Each is written "LINE:COLUMN TEXT", where TEXT is what the red squiggle is under. */
  async expectErrors(expected: string[]): Promise<void> {
    await eventually(() => this.underlinedErrors(), expected);
    // Doubled diagnostics would draw one squiggle, but the status bar counts them.
    await eventually(async () => {
      const label = await this.page.locator('[id="status.problems"]').getAttribute("aria-label");
      return Number(/Errors: (\d+)/.exec(label ?? "")?.[1] ?? 0);
    }, expected.length);
  }

  async characterAt(line: number, column: number): Promise<Character> {
    const found = (await this.characters()).find((c) => c.line === line && c.column === column);
    assert.ok(found, `no character at ${line}:${column}`);
    return found;
  }

  async lineText(line: number): Promise<string> {
    const characters = (await this.characters()).filter((c) => c.line === line);
    return characters.map((c) => c.text).join("");
  }

  async lines(): Promise<string[]> {
    const [characters, count] = [
      await this.characters(),
      await this.editor.locator(".view-line").count(),
    ];
    const text = (line: number) => characters.filter((c) => c.line === line).map((c) => c.text);
    return Array.from({ length: count }, (_, index) => text(index + 1).join(""));
  }

  private async underlinedErrors(): Promise<string[]> {
    const characters = await this.characters();
    const boxes = await this.editor
      .locator(".squiggly-error")
      .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON() as DOMRect));
    const errors = boxes.map(({ left, right, top, bottom }) => {
      const above = characters.filter(({ x, y }) => left < x && x < right && top < y && y < bottom);
      const text = above.map((c) => c.text).join("");
      return above[0] ? `${above[0].line}:${above[0].column} ${text}` : "under no text";
    });
    return errors.sort();
  }

  /** Every character as it is drawn, with its centre. The whole file must fit in the window. */
  private characters(): Promise<Character[]> {
    return this.editor.locator(".view-line").evaluateAll((lines) => {
      lines.sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top);
      return lines.flatMap((line, index) => {
        const characters: Character[] = [];
        const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
        for (let node = walker.nextNode(); node?.parentElement; node = walker.nextNode()) {
          const text = (node.textContent ?? "").replaceAll("\u00a0", " ");
          for (let offset = 0; offset < text.length; offset++) {
            const range = new Range();
            range.setStart(node, offset);
            range.setEnd(node, offset + 1);
            const box = range.getBoundingClientRect();
            characters.push({
              line: index + 1,
              column: characters.length + 1,
              text: text.charAt(offset),
              colour: getComputedStyle(node.parentElement).color,
              x: box.x + box.width / 2,
              y: box.y + box.height / 2,
            });
          }
        }
        return characters;
      });
    });
  }
}
