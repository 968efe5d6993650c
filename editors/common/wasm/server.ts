// The server in its worker, as a client sees it. A worker that crashes or does not listen is replaced,
// and the new one is told all that the old one knew.

import type {
  DidChangeTextDocumentParams,
  DidOpenTextDocumentParams,
  PublishDiagnosticsParams,
} from "vscode-languageserver-protocol";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { FromWorker, HandedFile, Source, ToWorker } from "./messages";

/** A worker that cannot be interrupted may keep a message waiting for so long. */
const PATIENCE_MS = 400;
/** After so many crashes over one text, it is not tried again unasked. */
const MAX_CRASHES = 2;
/** The messages that only a deed of the user's leads to. Others may come from the server's own answers. */
const DEEDS = /^(textDocument\/did(Open|Change|Close)|puzzle-ls\/(forms|edit|print|read))$/;
const INTERNAL_ERROR = -32603;
const CANCELLED = -32800;
const WARNING = 2;
const DIAGNOSTICS = "textDocument/publishDiagnostics";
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

export function webWorker(script: string, source: Source): StartThread {
  return (receive) => {
    const worker = new Worker(script);
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      receive(data);
    };
    worker.onerror = ({ message }) => {
      receive({ type: "crash", cause: message || "its script could not be fetched" });
    };
    worker.postMessage({ type: "start", source } satisfies ToWorker);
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
  /** What the client shows, and a new worker would not take away. */
  private readonly toUndo = new Map<unknown, Message>();
  private batches = { sent: 0, urgent: 0, taken: undefined as number | undefined };
  private watchdog: ReturnType<typeof setTimeout> | undefined;
  /** Both are counted from the user's last deed. */
  private crashes = 0;
  private interruptions = 0;
  private failure = "";

  constructor(private readonly startThread: StartThread) {
    this.start();
  }

  send(message: Message): void {
    const isDeed = DEEDS.test(message.method ?? "");
    if (isDeed) {
      this.crashes = this.interruptions = 0;
    }
    this.remember(message);
    if (this.thread) {
      this.post([message]);
      // The requests that follow an edit get one chance. More would keep a search from ever ending.
      if (isDeed || (this.interruptions === 0 && this.unanswered.has(message.id))) {
        this.batches.urgent = this.batches.sent;
        this.watch();
      }
    } else if (isDeed) {
      this.start();
    } else {
      this.refuseAll();
    }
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
        break;
      }
      case "textDocument/didChange": {
        const { textDocument, contentChanges } = params as DidChangeTextDocumentParams;
        const document = this.documents.get(textDocument.uri);
        if (document) {
          TextDocument.update(document, contentChanges, textDocument.version);
        }
        break;
      }
      case "textDocument/didClose":
        this.documents.delete((params as DidOpenTextDocumentParams).textDocument.uri);
        break;
      case "puzzle-ls/print":
        // These are of an export that was cancelled.
        this.takeFiles();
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
    this.batches = { sent: 0, urgent: 0, taken: undefined };
    this.toUndo.forEach((message) => {
      this.pass(message);
    });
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
  }

  private watch(): void {
    if (this.batches.taken !== undefined && this.batches.taken < this.batches.urgent) {
      this.watchdog ??= setTimeout(() => {
        this.interruptions++;
        this.start();
      }, PATIENCE_MS);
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
      this.noteUndoing(message);
      this.onMessage(message);
    }
  }

  /** For progress that has not ended, and for the problems of files that are not open. */
  private noteUndoing(message: Message): void {
    const note = (key: unknown, isShown: boolean, params: object) =>
      isShown ? this.toUndo.set(key, { ...message, params }) : this.toUndo.delete(key);
    if (message.method === "$/progress") {
      const { token, value } = message.params as { token: string; value: { kind: string } };
      note(token, value.kind !== "end", { token, value: { kind: "end" } });
    } else if (message.method === DIAGNOSTICS) {
      const { uri, diagnostics } = message.params as PublishDiagnosticsParams;
      note(uri, diagnostics.length > 0 && !this.documents.has(uri), { uri, diagnostics: [] });
    }
  }

  /** A request is made again once. After that, it may well be the cause. */
  private recover(cause: string): void {
    if (++this.crashes < MAX_CRASHES) {
      this.start();
      return;
    }
    this.stop();
    this.failure = `The checker has stopped: ${cause}`;
    this.refuseAll();
    // The old diagnostics would be stale, and none at all would look like a verdict.
    const start = { line: 0, character: 0 };
    const message = `undecided: the checker has stopped: ${cause}`;
    const diagnostics = [{ range: { start, end: start }, severity: WARNING, message }];
    for (const uri of this.documents.keys()) {
      this.pass({ jsonrpc: "2.0", method: DIAGNOSTICS, params: { uri, diagnostics } });
    }
    this.onFailure(cause);
  }

  private refuseAll(): void {
    const error = { code: INTERNAL_ERROR, message: this.failure };
    for (const id of this.unanswered.keys()) {
      this.pass({ jsonrpc: "2.0", id, error });
    }
  }
}
