// What a user does and sees in the preview.

import type { FrameLocator, Locator, Page } from "playwright-core";
import { eventually } from "./user";

export class Preview {
  constructor(readonly frame: FrameLocator) {}

  /** Presses the button in VS Code's title bar. */
  static async open({ page }: { page: Page }): Promise<Preview> {
    await page.getByRole("button", { name: "Open Preview to the Side" }).click();
    const preview = new Preview(page.frameLocator("iframe.webview").frameLocator("#active-frame"));
    await preview.cell(0).waitFor();
    return preview;
  }

  cell(index: number): Locator {
    return this.frame.locator(`.cell[data-cell="${index}"]`);
  }

  toggle(name: string): Locator {
    return this.frame.getByRole("checkbox", { name, exact: true });
  }

  /** Drags the mouse through the middles of the cells. */
  async drag(cells: number[]): Promise<void> {
    const { mouse } = this.cell(0).page();
    for (const [index, cell] of cells.entries()) {
      await mouse.move(...(await this.pointIn(cell, 0.5, 0.5)), { steps: 6 });
      if (index === 0) {
        await mouse.down();
      }
    }
    await mouse.up();
  }

  /** The point that lies these shares of a cell from its left and its top. */
  async pointIn(cell: number, across: number, down: number): Promise<[number, number]> {
    // A redraw may replace the cell while it is being measured.
    let box = await this.cell(cell).boundingBox();
    while (!box) {
      box = await this.cell(cell).boundingBox();
    }
    return [box.x + across * box.width, box.y + down * box.height];
  }

  /** Chooses from the palette for the selected cells. */
  async add(label: string, numbers?: string): Promise<void> {
    await this.frame.getByRole("combobox", { name: "Constraint" }).selectOption({ label });
    if (numbers !== undefined) {
      await this.frame.getByRole("textbox", { name: "Numbers" }).fill(numbers);
    }
    await this.frame.getByRole("button", { name: "Add", exact: true }).click();
  }

  async expectText(id: string, expected: string): Promise<void> {
    await eventually(() => this.frame.locator(`#${id}`).innerText(), expected);
  }

  async expectDrawn(layer: "error" | "solved" | "marks", drawn: boolean): Promise<void> {
    const parts = this.frame.locator(`svg .${layer}:not(g:empty)`);
    await eventually(async () => (await parts.count()) > 0, drawn);
  }

  /** The text that is drawn inside a cell. */
  textIn(index: number): Promise<string> {
    return this.frame.locator("#board").evaluate((board, index) => {
      const cell = board.querySelector(`.cell[data-cell="${index}"]`)?.getBoundingClientRect();
      const inside = [...board.querySelectorAll("text")].filter((text) => {
        const box = text.getBoundingClientRect();
        const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
        return cell && cell.left < x && x < cell.right && cell.top < y && y < cell.bottom;
      });
      return inside.map((text) => text.textContent).join("");
    }, index);
  }
}
