// VS Code as a local web server, with the packaged extension installed.

import { execFileSync, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import * as path from "node:path";
import { createInterface } from "node:readline";
import { requiredVariable } from "../../../common/test/environment";

const VSIX = path.resolve(__dirname, "..", "..", "puzzle-ls.vsix");

/** conda-forge's wrapper script would start whichever Node.js is first on PATH, not its own. */
function launcher(): [string, ...string[]] {
  const wrapper = requiredVariable("CODE_SERVER");
  const prefix = path.resolve(wrapper, "..", "..");
  const entry = path.join(prefix, "share", "code-server", "out", "node", "entry.js");
  return existsSync(entry) ? [path.join(prefix, "bin", "node"), entry] : [wrapper];
}

export class CodeServer {
  private child: ChildProcess | undefined;
  readonly userData: string;
  readonly extensions: string;
  /** A folder at the front of its PATH. */
  readonly bin: string;

  constructor(private readonly home: string) {
    this.userData = path.join(home, "user-data");
    this.extensions = path.join(home, "extensions");
    this.bin = path.join(home, "bin");
    // Extensions get the PATH of a login shell, which the system's profile may have reset.
    writeFileSync(path.join(home, ".profile"), 'export PATH="$HOME/bin:/usr/bin:/bin"\n');
  }

  installExtension(): void {
    execFileSync(...this.call(["--install-extension", VSIX]));
  }

  /** Gives the address that it listens on. */
  async start(): Promise<URL> {
    const [command, args, options] = this.call([
      "--bind-addr=127.0.0.1:0",
      "--auth=none",
      "--disable-telemetry",
      "--disable-update-check",
      "--disable-workspace-trust",
      "--disable-getting-started-override",
      "--disable-proxy",
    ]);
    const child = spawn(command, args, { ...options, detached: true, stdio: "pipe" });
    this.child = child;
    // Being detached, it does not get the terminal's Ctrl-C.
    process.once("SIGINT", this.kill).once("SIGTERM", this.kill);
    let log = "";
    child.stderr.on("data", (chunk: Buffer) => (log += chunk.toString()));
    for await (const line of createInterface(child.stdout)) {
      log += `${line}\n`;
      const address = /listening on (http:\S+)/.exec(line)?.[1];
      if (address) {
        child.stdout.resume();
        return new URL(address);
      }
    }
    throw new Error(`code-server did not start:\n${log}`);
  }

  async stop(): Promise<void> {
    process.off("SIGINT", this.kill).off("SIGTERM", this.kill);
    if (this.child?.exitCode === null && this.child.signalCode === null) {
      this.kill();
      await once(this.child, "exit");
    }
  }

  /** Ends its process group, which holds the extension host and the language server too. */
  private readonly kill = (): void => {
    if (this.child?.pid !== undefined) {
      process.kill(-this.child.pid, "SIGKILL");
    }
  };

  private call(args: string[]): [string, string[], { env: NodeJS.ProcessEnv }] {
    const [command, ...script] = launcher();
    const folders = [`--user-data-dir=${this.userData}`, `--extensions-dir=${this.extensions}`];
    const env = {
      HOME: this.home,
      PATH: "/usr/bin:/bin",
      SHELL: "/bin/sh",
      EXTENSIONS_GALLERY: "{}",
    };
    return [command, [...script, ...folders, ...args], { env }];
  }
}
