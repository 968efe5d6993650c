// Prints the page's table of docs/performance.md. docs/contributing/benchmarks.md has its options.

import { readdirSync, readFileSync } from "node:fs";
import * as path from "node:path";
import { parseArgs } from "node:util";
import { deflateSync, gzipSync } from "node:zlib";
import { chromium, type Browser, type Page } from "playwright-core";
import { requiredVariable } from "../../common/test/environment";
import { CHECKOUT } from "../../common/wasm/files";
import { DIST, serve } from "../scripts/serve";
import { inBrowser, nativeServer, solveTime } from "./solving";

const LOADS = 7;
/** Quicker puzzles mostly measure the messages. */
const SLOW_MS = 20;

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
}

function megabytes(isWanted: (name: string) => boolean): string {
  const files = readdirSync(DIST).filter(isWanted);
  const sizes = files.map((name) => gzipSync(readFileSync(path.join(DIST, name))).length);
  return `${(sizes.reduce((sum, size) => sum + size) / 1e6).toFixed(1)} MB`;
}

/** Notes when each key is pressed, and when the first squiggle after it is in the page. */
const WATCH = `
  window.delays = [];
  let since = 0;
  addEventListener("keydown", ({ key, timeStamp }) => (since = key.length === 1 ? timeStamp : NaN), true);
  new MutationObserver(() => {
    if (since >= 0 && document.querySelector(".cm-lintRange-error")) {
      delays.push(performance.now() - since);
      since = NaN;
    }
  }).observe(document, { childList: true, subtree: true });`;

async function visit(browser: Browser, site: string, example: string): Promise<Page> {
  const text = readFileSync(path.join(CHECKOUT, "examples", example), "utf8");
  const packed = deflateSync(JSON.stringify({ name: "", language: "sudoku", text }));
  const page = await browser.newPage({ bypassCSP: true });
  await page.addInitScript(WATCH);
  await page.goto(`${site}#text=${packed.toString("base64url")}`);
  return page;
}

async function delays(page: Page, count: number): Promise<number[]> {
  await page.waitForFunction(`delays.length >= ${count}`);
  return page.evaluate<number[]>("delays");
}

async function firstSquiggle(browser: Browser, site: string): Promise<number> {
  const times = [];
  for (let load = 0; load < LOADS; load++) {
    const page = await visit(browser, site, "mistake.sudoku");
    times.push(...(await delays(page, 1)));
    await page.close();
  }
  return median(times);
}

/** Types a repeated digit into each empty cell in turn, and takes it back. */
async function edits(browser: Browser, site: string): Promise<number[]> {
  const page = await visit(browser, site, "classic.sudoku");
  const cells = page.frameLocator("#preview").locator(".cell");
  const lines = await page.locator(".cm-line").filter({ hasText: "|" }).allTextContents();
  const rows = lines.slice(0, 9).map((line) => line.match(/[1-9.]/g) ?? []);
  let count = 0;
  for (const [cell, symbol] of rows.flat().entries()) {
    const repeated = rows[Math.floor(cell / 9)]?.find((it) => it !== ".");
    if (symbol === "." && repeated) {
      await cells.nth(cell).dblclick();
      await page.locator(".cm-focused").waitFor();
      await page.waitForTimeout(200);
      await page.keyboard.press(repeated);
      await delays(page, ++count);
      await page.keyboard.press("Control+z");
      await page.locator(".cm-lintRange-error").first().waitFor({ state: "detached" });
    }
  }
  return (await delays(page, count)).toSorted((a, b) => a - b);
}

function reportRatios(what: string, pairs: [number, number][]): void {
  const mean = (all: number[]) =>
    Math.exp(all.reduce((sum, it) => sum + Math.log(it), 0) / all.length);
  const ratios = pairs.map(([own, other]) => own / other);
  const figures = `${mean(ratios).toFixed(2)}, at worst ${Math.max(...ratios).toFixed(2)}`;
  console.log(`| Solving ${pairs.length} variants, against ${what} | ${figures} |`);
}

async function solving(browser: Browser, site: string, files: string[], peer?: string) {
  const [page, peerPage] = [await browser.newPage(), await browser.newPage()];
  await page.goto(`${site}icon.svg`);
  const peerSite = peer === undefined ? undefined : await serve(peer);
  await peerPage.goto(peerSite ? `${peerSite.url}peer.js` : "about:blank");
  const [wasm, native] = [await inBrowser(page, site), nativeServer()];
  const [ofNative, ofPeer]: [[number, number][], [number, number][]] = [[], []];
  for (const file of files) {
    const text = readFileSync(file, "utf8");
    const title = JSON.stringify(/^title: (.*)/m.exec(text)?.[1] ?? "");
    const [own, other] = [await solveTime(wasm, text), await solveTime(native, text)];
    const asked = `import("/peer.js").then((peer) => peer.milliseconds(${title}))`;
    const peers = peerSite ? await peerPage.evaluate<number | undefined>(asked) : undefined;
    if (other >= SLOW_MS) {
      ofNative.push([own, other]);
    }
    if (peers !== undefined && peers >= SLOW_MS) {
      ofPeer.push([own, peers]);
    }
  }
  reportRatios("the native server on one core", ofNative);
  if (peerSite) {
    reportRatios("the peer in the same browser", ofPeer);
  }
}

async function main(): Promise<void> {
  const options = { peer: { type: "string" } } as const;
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const { url } = await serve(DIST);
  const browser = await chromium.launch({ executablePath: requiredVariable("CHROMIUM") });
  const isCode = (name: string) => /\.(wasm|js|css|html)$/.test(name);
  console.log(`| Code, with gzip | ${megabytes(isCode)} |`);
  console.log(`| All else | ${megabytes((name) => !isCode(name))} |`);
  console.log(`| First squiggle | ${(await firstSquiggle(browser, url)).toFixed(0)} ms |`);
  const times = await edits(browser, url);
  const [usual, worst] = [median(times), times.at(-1)].map((it) => it?.toFixed(1));
  console.log(`| From a key to its squiggle | ${usual ?? ""} ms, at worst ${worst ?? ""} ms |`);
  if (positionals.length > 0) {
    await solving(browser, url, positionals, values.peer);
  }
  await browser.close();
}

// The servers would keep it running.
void main().then(() => process.exit());
