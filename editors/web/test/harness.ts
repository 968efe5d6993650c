// A visit to the built site, which is served from a folder below the root.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import * as path from "node:path";
import { after, before, test } from "node:test";
import { chromium, type Browser, type BrowserContextOptions, type Page } from "playwright-core";
import { requiredVariable } from "../../common/test/environment";
import { Preview } from "../../common/test/preview";
import { eventually, TIMEOUT_MS } from "../../common/test/user";
import { DIST, serve } from "../scripts/serve";

export const TABLET = { viewport: { width: 820, height: 1180 }, hasTouch: true, isMobile: true };

let browser: Browser;
let site: Awaited<ReturnType<typeof serve>>;

before(async () => {
  site = await serve(path.dirname(DIST));
  browser = await chromium.launch({
    executablePath: requiredVariable("CHROMIUM"),
    args: ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
});

after(async () => {
  await browser.close();
  site.server.close();
  site.server.closeAllConnections();
});

export class Visit {
  readonly preview: Preview;
  readonly address = `${site.url}dist/`;

  constructor(readonly page: Page) {
    this.preview = new Preview(page.frameLocator("#preview"));
  }

  async press(name: string | RegExp): Promise<void> {
    await this.page.getByRole("button", { name, exact: true }).first().click();
  }

  /** Goes to the first screen, and pastes the text there. */
  async check(text: string): Promise<void> {
    await this.page.goto(`${this.address}#`);
    await this.page.getByLabel("Paste a grid").fill(text);
    await this.press("Check it");
    await this.page.locator(".cm-line").first().waitFor();
  }

  /** Lines and columns count from 0. */
  async moveCursor(line: number, column: number): Promise<void> {
    await this.page.locator(".cm-content").focus();
    await this.page.keyboard.press("Control+Home");
    // In a grid the arrow keys go from cell to cell, and with Shift they do not.
    const lengths = (await this.lines()).slice(0, line).map(({ length }) => length + 1);
    const offset = lengths.reduce((sum, length) => sum + length, column);
    for (let step = 0; step < offset; step++) {
      await this.page.keyboard.press("Shift+ArrowRight");
    }
    await this.page.keyboard.press("Escape");
  }

  lines(): Promise<string[]> {
    return this.page.locator(".cm-line").allTextContents();
  }

  async expectVerdict(pattern: RegExp): Promise<void> {
    await this.page.locator(".lens", { hasText: pattern }).first().waitFor();
  }

  async expectSquiggles(count: number): Promise<void> {
    await eventually(() => this.page.locator(".cm-lintRange-error").count(), count);
  }

  /** Gives the name and the bytes of what the buttons download. */
  async download(...buttons: (string | RegExp)[]): Promise<[string, Buffer]> {
    const started = this.page.waitForEvent("download");
    for (const name of buttons) {
      await this.press(name);
    }
    const file = await started;
    return [file.suggestedFilename(), readFileSync(await file.path())];
  }

  async otherTab(address: string): Promise<Visit> {
    const other = new Visit(await this.page.context().newPage());
    await other.page.goto(address);
    return other;
  }
}

/** Each also fails if the page throws, or asks anything of another site. */
export function scenario(
  name: string,
  body: (visit: Visit) => Promise<void>,
  options: BrowserContextOptions = {},
): void {
  void test(name, async (test) => {
    const context = await browser.newContext({
      viewport: { width: 1200, height: 800 },
      ...options,
    });
    test.after(() => context.close());
    context.setDefaultTimeout(TIMEOUT_MS);
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("request", (request) => {
      if (request.method() !== "GET" || !request.url().includes(site.url)) {
        faults.push(request.url());
      }
    });
    const visit = new Visit(await context.newPage());
    await visit.page.goto(visit.address);
    await body(visit);
    assert.deepEqual(faults, []);
  });
}
