// An exported page, open in a real browser of a phone's size.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

const { CHROMIUM, PUZZLE_LS_BINARY } = process.env;
assert.ok(CHROMIUM && PUZZLE_LS_BINARY, "run these tests with editors/test player");
const browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu"] });
after(() => browser.close());

class Phone {
  constructor(page, file) {
    this.page = page;
    this.file = file;
  }

  cell(index) {
    return this.page.getByRole("gridcell").nth(index);
  }

  async tap(...cells) {
    for (const cell of cells) {
      await this.cell(cell).tap();
    }
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).tap();
  }

  /** A finger moves from the middle of each cell to that of the next, over whatever lies between. */
  async swipe(...cells) {
    const boxes = await Promise.all(cells.map((cell) => this.cell(cell).boundingBox()));
    const points = boxes.map((it) => ({ x: it.x + it.width / 2, y: it.y + it.height / 2 }));
    const session = await this.page.context().newCDPSession(this.page);
    const touch = (type, ...touchPoints) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", points[0]);
    for (const [index, to] of points.slice(1).entries()) {
      const from = points[index];
      for (const share of [0.25, 0.5, 0.75, 1]) {
        await touch("touchMove", {
          x: from.x + share * (to.x - from.x),
          y: from.y + share * (to.y - from.y),
        });
      }
    }
    await touch("touchEnd");
  }

  shows(text) {
    return this.page.getByText(text).first().waitFor();
  }

  /** What a screen reader says for a cell. */
  spoken(index) {
    return this.cell(index).getAttribute("aria-label");
  }

  async expectAccessible() {
    await this.page.evaluate(axe.source);
    const { violations } = await this.page.evaluate(() =>
      globalThis.axe.run({ runOnly: ["wcag2a", "wcag2aa"] }),
    );
    assert.deepEqual(
      violations.map((it) => `${it.id}: ${it.nodes[0].html}`),
      [],
    );
  }
}

/** Any request, error or sideways scrolling fails the test. */
export function playing(name, files, body) {
  test(name, async (context) => {
    const folder = mkdtempSync(path.join(tmpdir(), "puzzle-ls-"));
    context.after(() => rmSync(folder, { recursive: true }));
    Object.entries(files).forEach(([file, text]) => writeFileSync(path.join(folder, file), text));
    const file = path.join(folder, "play.html");
    execFileSync(PUZZLE_LS_BINARY, ["export", "--to", "web", "--output", file, folder], {
      stdio: "pipe",
    });

    const page = await browser.newPage({
      viewport: { width: 360, height: 640 },
      hasTouch: true,
      isMobile: true,
    });
    const [address, troubles] = [pathToFileURL(file).href, []];
    page.on("request", (request) => request.url() === address || troubles.push(request.url()));
    page.on("pageerror", (error) => troubles.push(error.message));
    page.setDefaultTimeout(Number(process.env.PUZZLE_LS_PATIENCE_MS ?? 30_000));
    await page.goto(address);
    await body(new Phone(page, file));
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    assert.deepEqual(troubles, []);
    await page.close();
  });
}
