// The language client, and its line to the server in the worker.

import { LSPClient, serverDiagnostics } from "@codemirror/lsp-client";
import DOMPurify from "dompurify";
import type * as lsp from "vscode-languageserver-protocol";
import { WORKER_SCRIPT } from "../../common/wasm/messages";
import { WasmServer, webWorker, type Message } from "../../common/wasm/server";
import { notify, remark } from "./dom";

/** The server has its own time limits. This is the longest that a timer can take. */
const NO_TIMEOUT_MS = 2 ** 31 - 1;

const CAPABILITIES: lsp.ClientCapabilities = {
  textDocument: {
    codeAction: {
      codeActionLiteralSupport: { codeActionKind: { valueSet: ["quickfix", "refactor"] } },
      resolveSupport: { properties: ["edit"] },
    },
  },
  window: { showDocument: { support: true } },
  experimental: { puzzleCommands: true },
};

export const wasm = new WasmServer(webWorker(WORKER_SCRIPT, new URL(".", location.href).href));

wasm.onFailure = (cause) => {
  notify(`The checker has stopped: ${cause}. Your text is safe. Reload the page to try again`);
};

export const client = new LSPClient({
  timeout: NO_TIMEOUT_MS,
  sanitizeHTML: (html) => DOMPurify.sanitize(html, { FORBID_TAGS: ["a", "img", "style", "form"] }),
  extensions: [serverDiagnostics(), { clientCapabilities: CAPABILITIES }],
  notificationHandlers: {
    "window/showMessage"(_, { message }: lsp.ShowMessageParams) {
      remark(message);
      return true;
    },
  },
});

/** CodeMirror's client would refuse every request from the server. */
const answers = new Map<string | undefined, (params: never) => unknown>();

export function answer(method: string, handler: (params: never) => unknown): void {
  answers.set(method, handler);
}

/** The server sees every edit so far before it sees the request. */
export async function request<Result>(
  method: string,
  params: object,
  signal?: AbortSignal,
): Promise<Result> {
  client.sync();
  signal?.addEventListener("abort", () => {
    client.cancelRequest(params);
  });
  return client.request<object, Result>(method, params);
}

client.connect({
  send(text) {
    wasm.send(JSON.parse(text) as Message);
  },
  subscribe(receive) {
    wasm.onMessage = (message) => {
      const handler = answers.get(message.method);
      if (handler) {
        wasm.send({ jsonrpc: "2.0", id: message.id, result: handler(message.params as never) });
      } else {
        receive(JSON.stringify(message));
      }
    };
  },
  unsubscribe: () => undefined,
});
