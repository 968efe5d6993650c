import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import * as path from "node:path";
import { eventually } from "../../common/test/user";
import { DIST } from "../scripts/serve";
import { scenario, type Visit } from "./harness";

const PAIRS = "..34\n3412\n..43\n4321";
/** Whether it has a solution takes far longer to find out than the time limit allows. */
const ENDLESS = `rules: anti-knight, anti-king, non-consecutive, diagonal\nbox: 4x4\n${`${".".repeat(16)}\n`.repeat(16)}`;

scenario(
  "work survives a reload and a second tab, and a shared address takes nothing away",
  async (visit) => {
    const hostile = "title: <img src=x onerror=\"document.title='broken'\">";
    await visit.check(`${hostile}\n${PAIRS}`);
    await visit.press("Share…");
    await visit.press(/As a draft/);
    const shared = await visit.page.getByRole("textbox", { name: "Address" }).inputValue();
    await visit.press("Close");
    await visit.moveCursor(1, 0);
    await visit.page.keyboard.type("1");
    await visit.expectVerdict(/unique/);
    await visit.page.reload();
    await visit.expectVerdict(/unique/);

    const second = await visit.otherTab(visit.page.url());
    await second.expectVerdict(/unique/);
    await second.moveCursor(1, 0);
    await second.page.keyboard.type("2");
    await eventually(async () => (await visit.lines())[1], "2.34");

    const third = await visit.otherTab(shared);
    await third.expectVerdict(/2 solutions/);
    await third.preview.expectText("title", hostile.slice("title: ".length));
    assert.notEqual(await third.page.title(), "broken");
    assert.equal((await visit.lines())[1], "2.34");
    await third.page.goto(shared.slice(0, -9));
    await third.page.getByRole("alert").filter({ hasText: "cut short" }).waitFor();
    assert.equal(await third.page.locator("#drafts a").count(), 2);
  },
);

scenario("after one visit it works without a network", async (visit) => {
  await visit.page.evaluate(() => navigator.serviceWorker.ready);
  await visit.page.context().setOffline(true);
  await visit.page.reload();
  await visit.page.getByLabel("Words, one on each line").fill("tractor\nbarn\nsheep");
  await visit.press("Make the puzzle");
  await visit.expectVerdict(/3 of 3 words found/);
  assert.equal((await visit.download("Download PDF"))[0], "Word search.pdf");
});

/** Puts some lines ahead of the worker's script. */
async function tamper({ page }: Visit, lines: string): Promise<void> {
  const body = lines + readFileSync(path.join(DIST, "browser-worker.js"), "utf8");
  await page.route("**/browser-worker.js", (route) =>
    route.fulfill({ body, contentType: "text/javascript" }),
  );
  await page.reload();
}

function clockAt(speed: number): string {
  return `{ const now = performance.now.bind(performance); performance.now = () => now() * ${speed}; }`;
}

for (const [browser, lines] of Object.entries({
  "a browser that can suspend a module": "",
  "one that cannot": "delete WebAssembly.Suspending; delete WebAssembly.promising;",
})) {
  scenario(
    `an edit abandons a search, in ${browser}`,
    async (visit) => {
      // With this clock, no time limit is ever reached.
      await tamper(visit, `${lines} ${clockAt(1 / 20)}`);
      await visit.check(ENDLESS);
      await visit.page.waitForTimeout(3000);
      assert.equal(await visit.page.locator(".lens").count(), 0);
      await visit.moveCursor(2, 0);
      await visit.page.keyboard.type("11");
      await visit.expectSquiggles(2);
    },
    { serviceWorkers: "block" },
  );

  scenario(
    `a search that is left alone ends, in ${browser}`,
    async (visit) => {
      await tamper(visit, `${lines} ${clockAt(4)}`);
      await visit.check(ENDLESS);
      await visit.page.locator("#problems", { hasText: "undecided" }).waitFor();
    },
    { serviceWorkers: "block" },
  );
}

scenario(
  "an export that takes long holds up no edit",
  async (visit) => {
    await tamper(visit, clockAt(1 / 20));
    await visit.check(ENDLESS);
    await visit.press("Download PDF");
    await visit.moveCursor(2, 0);
    await visit.page.keyboard.type("11");
    await visit.expectSquiggles(2);
    assert.equal(await visit.page.locator("#download-pdf").getAttribute("aria-busy"), "true");
  },
  { serviceWorkers: "block" },
);

scenario(
  "a crash restarts the server, and one that comes back is reported",
  async (visit) => {
    await visit.check(PAIRS);
    await visit.expectVerdict(/2 solutions/);
    await visit.page
      .workers()[0]
      ?.evaluate("performance.now = () => { throw new Error('broken') }; 0");
    await visit.moveCursor(0, 0);
    await visit.page.keyboard.type("1");
    await visit.expectVerdict(/unique/);

    await visit.page.route("**/*.ttf", (route) => route.abort());
    await visit.press("Download PDF");
    await visit.page.getByRole("alert").filter({ hasText: "could not be fetched" }).waitFor();
    await visit.page.locator("#problems", { hasText: "undecided" }).waitFor();
    await eventually(() => Promise.resolve(visit.page.workers().length), 0);
    await visit.page.unroute("**/*.ttf");
    await visit.download("Download PDF");
    assert.equal((await visit.lines())[0], "1.34");
  },
  { serviceWorkers: "block" },
);
