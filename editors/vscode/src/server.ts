import * as vscode from "vscode";
import {
  CodeLensRequest,
  DidChangeConfigurationNotification,
  MessageType,
  ResponseError,
  ShowMessageNotification,
  type BaseLanguageClient,
  type LanguageClientOptions,
  type Middleware,
  type RequestParam,
  type RequestType,
  type ShowMessageParams,
} from "vscode-languageclient";
import type { HandedFile } from "../../common/wasm/messages";
import type { WasmServer } from "../../common/wasm/server";
import { PUZZLE_DOCUMENTS } from "./documents";
import { SECTION, SERVER_PATH_SETTING, serverSettings } from "./settings";

/** A client that has not been started yet, with what else its server needs. */
export interface Launch {
  name: string;
  client: BaseLanguageClient;
  wasm?: WasmServer;
  watcher?: vscode.Disposable;
}

/** It gives a text if the setting of the server's path is wrong. */
export type Launcher = (options: LanguageClientOptions) => Launch | string;

/** The protocol's code for a request that was understood, and cannot be met. */
const REQUEST_FAILED = -32803;
const ONE_LINE = 50;

/** VS Code cuts a message off after one short line, unless it has a button. */
function showWhole({ type, message }: ShowMessageParams): void {
  const { showErrorMessage, showWarningMessage, showInformationMessage } = vscode.window;
  const show = [showErrorMessage, showWarningMessage][type - 1] ?? showInformationMessage;
  void show(message, ...(message.length > ONE_LINE ? ["OK"] : []));
}

function adapt(client: BaseLanguageClient): void {
  client.onNotification(ShowMessageNotification.type, showWhole);
  client.registerFeature({
    fillClientCapabilities: (all) => (all.experimental = { puzzleCommands: true }),
    initialize: () => undefined,
    getState: () => ({ kind: "static" }),
    clear: () => undefined,
  });
  // A refusal is shown as the sentence that it is, and not as a failed request with a code.
  const usual = client.handleFailedRequest.bind(client);
  client.handleFailedRequest = (type, token, error, defaultValue, ...rest) => {
    if (error instanceof ResponseError && error.code === REQUEST_FAILED) {
      showWhole({ type: MessageType.Warning, message: `${error.message}.` });
      return defaultValue;
    }
    return usual(type, token, error, defaultValue, ...rest);
  };
}

/** The life of the one server in a window. */
export class Server {
  private running: Launch | undefined;
  /** Starts and stops take turns, so that two quick restarts cannot leave two servers. */
  private lastTurn = Promise.resolve();
  private readonly started = new vscode.EventEmitter<void>();
  readonly onDidStart = this.started.event;

  constructor(
    private readonly launch: Launcher,
    private readonly output: vscode.LogOutputChannel,
    private readonly middleware: Middleware,
  ) {}

  private get client(): BaseLanguageClient | undefined {
    return this.running?.client;
  }

  /** The path of a file as the server spells it. */
  pathOf(file: vscode.Uri): string {
    if (this.running?.wasm && file.scheme === "file" && file.authority) {
      throw new Error("only the installed program can write to a network share.");
    }
    return this.running?.wasm ? file.path : file.fsPath;
  }

  takeFiles(): HandedFile[] {
    return this.running?.wasm?.takeFiles() ?? [];
  }

  async restart(): Promise<void> {
    await Promise.all([this.stop(), this.takeTurn(() => this.start())]);
  }

  stop(): Promise<void> {
    return this.takeTurn(async () => {
      const old = this.running;
      this.running = undefined;
      old?.watcher?.dispose();
      await old?.client.dispose().finally(() => old.wasm?.stop());
    });
  }

  sendSettings(): Promise<void> {
    return this.takeTurn(async () => {
      await this.client?.sendNotification(DidChangeConfigurationNotification.type, {
        settings: { [SECTION]: serverSettings() },
      });
    });
  }

  refreshLenses(document: vscode.TextDocument): void {
    const lenses = this.client?.getFeature(CodeLensRequest.method).getProvider(document);
    lenses?.onDidChangeCodeLensEmitter.fire();
  }

  async request<Params, Result>(
    type: RequestType<Params, Result, unknown>,
    params: RequestParam<Params>,
    token?: vscode.CancellationToken,
  ): Promise<Result> {
    await this.lastTurn;
    if (!this.client?.isRunning()) {
      throw new Error('The server is not running. "Puzzle: Show Server Output" says why.');
    }
    return this.client.sendRequest(type, params, token);
  }

  private takeTurn(step: () => Promise<void>): Promise<void> {
    this.lastTurn = this.lastTurn.then(step).catch((error: unknown) => {
      this.output.error(String(error));
    });
    return this.lastTurn;
  }

  private async start(): Promise<void> {
    const launch = this.launch({
      documentSelector: PUZZLE_DOCUMENTS,
      initializationOptions: serverSettings,
      middleware: this.middleware,
      outputChannel: this.output,
    });
    if (typeof launch === "string") {
      void this.reportWrongPath(launch);
      return;
    }
    this.output.info(`Starting ${launch.name}`);
    this.running = launch;
    adapt(launch.client);
    await launch.client.start();
    this.started.fire();
  }

  private async reportWrongPath(message: string): Promise<void> {
    this.output.error(message);
    if (await vscode.window.showErrorMessage(message, "Open Settings")) {
      await vscode.commands.executeCommand("workbench.action.openSettings", SERVER_PATH_SETTING);
    }
  }
}
