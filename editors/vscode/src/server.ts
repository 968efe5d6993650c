import * as vscode from "vscode";
import {
  CodeLensRequest,
  DidChangeConfigurationNotification,
  LanguageClient,
  MessageType,
  ResponseError,
  ShowMessageNotification,
  TransportKind,
  type InitializeParams,
  type MessageSignature,
  type Middleware,
  type RequestParam,
  type RequestType,
  type ShowMessageParams,
} from "vscode-languageclient/node";
import { PUZZLE_DOCUMENTS } from "./documents";
import { findProgram } from "./program";
import { configuredServerPath, SECTION, SERVER_PATH_SETTING, serverSettings } from "./settings";

/** The protocol's code for a request that was understood, and cannot be met. */
const REQUEST_FAILED = -32803;
const ONE_LINE = 50;

/** VS Code cuts a message off after one short line, unless it has a button. */
function showWhole({ type, message }: ShowMessageParams): void {
  const { showErrorMessage, showWarningMessage, showInformationMessage } = vscode.window;
  const show = [showErrorMessage, showWarningMessage][type - 1] ?? showInformationMessage;
  void show(message, ...(message.length > ONE_LINE ? ["OK"] : []));
}

/** Shows a refusal as the sentence that it is, and not as a failed request with a code. */
class PuzzleClient extends LanguageClient {
  protected override fillInitializeParams(params: InitializeParams): void {
    super.fillInitializeParams(params);
    params.capabilities.experimental = { puzzleCommands: true };
  }

  override handleFailedRequest<T>(
    type: MessageSignature,
    token: vscode.CancellationToken | undefined,
    error: unknown,
    defaultValue: T,
    showNotification?: boolean,
  ): T {
    if (error instanceof ResponseError && error.code === REQUEST_FAILED) {
      showWhole({ type: MessageType.Warning, message: `${error.message}.` });
      return defaultValue;
    }
    return super.handleFailedRequest(type, token, error, defaultValue, showNotification);
  }
}

/** The life of the one server process in a window. */
export class Server {
  private client: LanguageClient | undefined;
  /** Starts and stops take turns, so that two quick restarts cannot leave two servers. */
  private lastTurn = Promise.resolve();
  private readonly started = new vscode.EventEmitter<string>();
  /** It gives the path of the program. */
  readonly onDidStart = this.started.event;

  constructor(
    private readonly bundleFolder: string,
    private readonly output: vscode.LogOutputChannel,
    private readonly middleware: Middleware,
  ) {}

  async restart(): Promise<void> {
    await Promise.all([this.stop(), this.takeTurn(() => this.start())]);
  }

  stop(): Promise<void> {
    return this.takeTurn(async () => {
      const client = this.client;
      this.client = undefined;
      await client?.dispose();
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
    const configured = configuredServerPath();
    const command = findProgram(configured, this.bundleFolder);
    if (command === undefined) {
      void this.reportMissingProgram(configured);
      return;
    }
    this.output.info(`Starting ${command}`);
    this.client = new PuzzleClient(
      SECTION,
      "puzzle-ls",
      { command, transport: TransportKind.stdio },
      {
        documentSelector: PUZZLE_DOCUMENTS,
        initializationOptions: serverSettings,
        middleware: this.middleware,
        outputChannel: this.output,
      },
    );
    this.client.onNotification(ShowMessageNotification.type, showWhole);
    await this.client.start();
    this.started.fire(command);
  }

  private async reportMissingProgram(configured: string): Promise<void> {
    const message = configured
      ? `${SERVER_PATH_SETTING} is "${configured}", which is not the absolute path of a program. ` +
        "Correct the setting, or clear it to use the bundled server."
      : 'The puzzle-ls program was not found. Run "cargo install --locked --path ." in its ' +
        `source folder and then "Puzzle: Restart Server", or set ${SERVER_PATH_SETTING}.`;
    this.output.error(message);
    if (await vscode.window.showErrorMessage(message, "Open Settings")) {
      await vscode.commands.executeCommand("workbench.action.openSettings", SERVER_PATH_SETTING);
    }
  }
}
