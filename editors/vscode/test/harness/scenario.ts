// A test in a VS Code of its own, with a copy of the fixtures as its workspace.

import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { test } from "node:test";
import { chromium, type Browser } from "playwright-core";
import { platformName } from "../../src/node/program";
import { CodeServer } from "./code-server";
import { requiredVariable } from "../../../common/test/environment";
import { Workbench } from "./workbench";

const FIXTURES = path.resolve(__dirname, "..", "..", "..", "fixtures");
const SCENARIO_TIMEOUT_MS = 300_000;

const QUIET_WINDOW = {
  "chat.disableAIFeatures": true,
  "editor.fontSize": 16,
  "editor.hover.above": false,
  "editor.minimap.enabled": false,
  "files.autoSave": "off",
  // Errors are counted in the status bar, which would include those of the other fixtures.
  "puzzle-ls.checkWorkspace": false,
  // Without this, a window that is given a file to open forgets its other editors on a reload.
  "window.restoreWindows": "preserve",
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

type Settings = Record<string, unknown>;

function writeSettings(folder: string, settings: Settings): void {
  mkdirSync(folder, { recursive: true });
  writeFileSync(path.join(folder, "settings.json"), JSON.stringify(settings));
}

export class Installation {
  readonly home = mkdtempSync(path.join(tmpdir(), "puzzle-ls-"));
  readonly codeServer = new CodeServer(this.home);
  readonly workspace = path.join(this.home, "puzzles");
  private browser: Browser | undefined;

  setUp(): void {
    cpSync(FIXTURES, this.workspace, { recursive: true });
    this.setUserSettings({});
    const installed = path.join(requiredVariable("EXTENSIONS_HOME"), "extensions");
    cpSync(installed, this.codeServer.extensions, { recursive: true });
  }

  /** The folder of the extension's own native server. The portable package has none. */
  get bundledProgram(): string {
    const { extensions } = this.codeServer;
    const installed = readdirSync(extensions).find((name) => name.startsWith("puzzle-ls."));
    return path.join(extensions, installed ?? "", "dist", platformName());
  }

  setUserSettings(settings: Settings): void {
    writeSettings(path.join(this.codeServer.userData, "User"), { ...QUIET_WINDOW, ...settings });
  }

  writeFile(name: string, text: string): void {
    writeFileSync(path.join(this.workspace, name), text);
  }

  /** Stands in for Vim emulation in its Insert mode: it owns `type`, and passes each key on. */
  installKeymap(): void {
    const folder = path.join(this.codeServer.extensions, "test.keymap-1.0.0");
    cpSync(path.join(__dirname, "keymap"), folder, { recursive: true });
    // Without its list, VS Code looks at the folders.
    rmSync(path.join(this.codeServer.extensions, "extensions.json"));
  }

  setMachineSettings(settings: Settings): void {
    writeSettings(path.join(this.codeServer.userData, "Machine"), settings);
  }

  setWorkspaceSettings(settings: Settings): void {
    writeSettings(path.join(this.workspace, ".vscode"), settings);
  }

  async open(fixture: string): Promise<Workbench> {
    const address = await this.codeServer.start();
    const file = `vscode-remote://${address.host}${path.join(this.workspace, fixture)}`;
    address.searchParams.set("folder", this.workspace);
    address.searchParams.set("payload", JSON.stringify([["openFile", file]]));

    this.browser = await chromium.launch({
      executablePath: requiredVariable("CHROMIUM"),
      args: ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    });
    const page = await this.browser.newPage({
      viewport: { width: 1200, height: 800 },
      // Without a GPU every pixel takes time, and only the manual's picture needs so many.
      deviceScaleFactor: process.env.PUZZLE_LS_SCREENSHOT ? 2 : 1,
    });
    return Workbench.load(page, address);
  }

  /** Keeps a picture of the window, which explains most failures. Says where it is. */
  async photograph(): Promise<string> {
    const file = `${this.home}.png`;
    const page = this.browser?.contexts()[0]?.pages()[0];
    const picture = await page?.screenshot({ path: file }).catch(() => undefined);
    return picture ? `The window at the failure: ${file}` : "There was no window to photograph.";
  }

  async tearDown(): Promise<void> {
    await this.browser?.close();
    await this.codeServer.stop();
    rmSync(this.home, { recursive: true, maxRetries: 5 });
  }
}

async function attempt(body: (vscode: Installation) => Promise<void>): Promise<void> {
  const vscode = new Installation();
  try {
    vscode.setUp();
    await body(vscode);
  } catch (cause) {
    throw new Error(`${String(cause)}\n${await vscode.photograph()}`, { cause });
  } finally {
    await vscode.tearDown();
  }
}

/** On a busy machine VS Code itself can lose the focus, so a failure is printed and tried once more. */
export function scenario(name: string, body: (vscode: Installation) => Promise<void>): void {
  void test(name, { timeout: 2 * SCENARIO_TIMEOUT_MS }, (context) =>
    attempt(body).catch((error: unknown) => {
      context.diagnostic(`The first attempt failed: ${String(error)}`);
      return attempt(body);
    }),
  );
}
