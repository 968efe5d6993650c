// The server in its worker, as a client sees it. A worker that crashes or does not listen is replaced,
// and the new one is told all that the old one knew.

import type {
  DidChangeTextDocumentParams,
  DidOpenTextDocumentParams,
} from "vscode-languageserver-protocol";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { FromWorker, HandedFile, ToWorker } from "./messages";

/** A worker that cannot be interrupted may keep a message waiting for so long. */
const PATIENCE_MS = 400;
/** After so many crashes over one text, it is not tried again unasked. */
const MAX_CRASHES = 2;
const INTERNAL_ERROR = -32603;
const CANCELLED = -32800;
const OWN_ID = "restart";

export interface Message {
  jsonrpc: string;
  id?: number | string | null;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: unknown;
}

export interface Thread {
  post(message: ToWorker): void;
  end(): void;
}

export type StartThread = (receive: (message: FromWorker) => void) => Thread;

/** For a browser. `folder` has the worker's script and the module. */
export function webWorker(folder: string): StartThread {
  return (receive) => {
    const worker = new Worker(`${folder}browser-worker.js`);
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      receive(data);
    };
    worker.onerror = ({ message }) => {
      receive({ type: "crash", cause: message || "its script could not be fetched" });
    };
    worker.postMessage({ type: "start", folder } satisfies ToWorker);
    return { post: worker.postMessage.bind(worker), end: worker.terminate.bind(worker) };
  };
}

export class WasmServer {
  onMessage: (message: Message) => void = () => undefined;
  /** It is told the cause when restarting does not help. */
  onFailure: (cause: string) => void = () => undefined;
  private thread: Thread | undefined;
  /** The last of each kind of message that sets the server up. */
  private readonly setUp = new Map<string, Message>();
  private readonly documents = new Map<string, TextDocument>();
  private readonly unanswered = new Map<Message["id"], Message>();
  private readonly files: HandedFile[] = [];
  private batches = { sent: 0, taken: undefined as number | undefined };
  private watchdog: ReturnType<typeof setTimeout> | undefined;
  private crashes = 0;

  constructor(private readonly startThread: StartThread) {
    this.start();
  }

  send(message: Message): void {
    if (!this.thread) {
      this.start();
    }
    this.remember(message);
    this.post([message]);
  }

  /** Those that a worker without a disk has exported since the last call. */
  takeFiles(): HandedFile[] {
    return this.files.splice(0);
  }

  stop(): void {
    this.thread?.end();
    this.thread = undefined;
    this.stopWatching();
  }

  private remember(message: Message): void {
    const { id, method, params } = message;
    if (method !== undefined && id !== undefined) {
      this.unanswered.set(id, message);
    }
    switch (method) {
      case "initialize":
      case "initialized":
      case "workspace/didChangeConfiguration":
        this.setUp.set(method, message);
        break;
      case "textDocument/didOpen": {
        const { uri, languageId, version, text } = (params as DidOpenTextDocumentParams)
          .textDocument;
        this.documents.set(uri, TextDocument.create(uri, languageId, version, text));
        this.crashes = 0;
        break;
      }
      case "textDocument/didChange": {
        const { textDocument, contentChanges } = params as DidChangeTextDocumentParams;
        const document = this.documents.get(textDocument.uri);
        if (document) {
          TextDocument.update(document, contentChanges, textDocument.version);
        }
        this.crashes = 0;
        break;
      }
      case "textDocument/didClose":
        this.documents.delete((params as DidOpenTextDocumentParams).textDocument.uri);
        break;
      // A new worker must not take up what is no longer wanted.
      case "$/cancelRequest": {
        const error = { code: CANCELLED, message: "Cancelled" };
        this.pass({ jsonrpc: "2.0", id: (params as Message).id, error });
        break;
      }
    }
  }

  private start(): void {
    this.stop();
    const thread: Thread = this.startThread((message) => {
      if (thread === this.thread) {
        this.receive(message);
      }
    });
    this.thread = thread;
    this.batches = { sent: 0, taken: undefined };
    const setUp = [...this.setUp.values()].filter(({ id }) => !this.unanswered.has(id));
    const opened = [...this.documents.values()].map((document) => {
      const { uri, languageId, version } = document;
      const textDocument = { uri, languageId, version, text: document.getText() };
      return { jsonrpc: "2.0", method: "textDocument/didOpen", params: { textDocument } };
    });
    const again = setUp.map((it) => (it.id === undefined ? it : { ...it, id: OWN_ID }));
    this.post([...again, ...opened, ...this.unanswered.values()]);
  }

  private post(messages: Message[]): void {
    this.thread?.post({ type: "messages", texts: messages.map((it) => JSON.stringify(it)) });
    this.batches.sent++;
    this.watch();
  }

  private watch(): void {
    if (this.batches.taken !== undefined && this.batches.taken < this.batches.sent) {
      this.watchdog ??= setTimeout(this.start.bind(this), PATIENCE_MS);
    }
  }

  private stopWatching(): void {
    clearTimeout(this.watchdog);
    this.watchdog = undefined;
  }

  private receive(news: FromWorker): void {
    switch (news.type) {
      case "message":
        this.pass(JSON.parse(news.text) as Message);
        break;
      case "taken":
        this.batches.taken = news.count;
        this.stopWatching();
        this.watch();
        break;
      case "file":
        this.files.push(news.file);
        break;
      case "crash":
        this.recover(news.cause);
        break;
    }
  }

  private pass(message: Message): void {
    if (message.method !== undefined || this.unanswered.delete(message.id)) {
      this.onMessage(message);
    }
  }

  /** A request is made again once. After that, it may well be the cause. */
  private recover(cause: string): void {
    if (++this.crashes < MAX_CRASHES) {
      this.start();
      return;
    }
    this.stop();
    const error = { code: INTERNAL_ERROR, message: `The checker has stopped: ${cause}` };
    for (const id of this.unanswered.keys()) {
      this.pass({ jsonrpc: "2.0", id, error });
    }
    this.onFailure(cause);
  }
}
