// A client of the WebAssembly server.

import * as vscode from "vscode";
import {
  AbstractMessageReader,
  AbstractMessageWriter,
  BaseLanguageClient,
  type DataCallback,
  type LanguageClientOptions,
  type Message,
  type MessageTransports,
} from "vscode-languageclient";
import { WasmServer, type StartThread } from "../../common/wasm/server";
import type { Launch } from "./server";
import { SECTION } from "./settings";

class Reader extends AbstractMessageReader {
  constructor(private readonly server: WasmServer) {
    super();
  }

  listen(callback: DataCallback): vscode.Disposable {
    this.server.onMessage = callback;
    return new vscode.Disposable(() => (this.server.onMessage = () => undefined));
  }
}

class Writer extends AbstractMessageWriter {
  constructor(private readonly server: WasmServer) {
    super();
  }

  write(message: Message): Promise<void> {
    this.server.send(message);
    return Promise.resolve();
  }

  end(): void {
    this.server.stop();
  }
}

class WasmClient extends BaseLanguageClient {
  constructor(
    private readonly wasm: WasmServer,
    options: LanguageClientOptions,
  ) {
    super(SECTION, SECTION, options);
  }

  protected createMessageTransports(): Promise<MessageTransports> {
    return Promise.resolve({ reader: new Reader(this.wasm), writer: new Writer(this.wasm) });
  }
}

export function launchWasm(startThread: StartThread, options: LanguageClientOptions): Launch {
  const wasm = new WasmServer(startThread);
  wasm.onFailure = (cause) => options.outputChannel?.appendLine(`The server has stopped: ${cause}`);
  // This server cannot watch the disk. Any file may be a dictionary, and a folder can come and go.
  const fileEvents = vscode.workspace.createFileSystemWatcher("**");
  const client = new WasmClient(wasm, { ...options, synchronize: { fileEvents } });
  return { name: "the WebAssembly server", client, wasm, watcher: fileEvents };
}
