// Times one request of the same server, natively and in a browser.

import { spawn } from "node:child_process";
import type { Page } from "playwright-core";
import * as rpc from "vscode-languageserver-protocol/node";
import { PRINT } from "../../common/protocol";
import { requiredVariable } from "../../common/test/environment";

const RUNS = 3;

/** Sends a message. For a request, it gives the milliseconds until the answer. */
type Server = (method: string, params: object, isRequest: boolean) => Promise<number>;

function initialized(server: Server): Server {
  const initializationOptions = { timeLimit: 60 };
  const ready = server("initialize", { capabilities: {}, initializationOptions }, true);
  return async (...message) => ready.then(() => server(...message));
}

export function nativeServer(): Server {
  const child = spawn("taskset", ["-c", "0", requiredVariable("PUZZLE_LS_BINARY")]);
  const connection = rpc.createProtocolConnection(child.stdout, child.stdin);
  connection.listen();
  return initialized(async (method, params, isRequest) => {
    const start = performance.now();
    await (isRequest
      ? connection.sendRequest(method, params)
      : connection.sendNotification(method, params));
    return performance.now() - start;
  });
}

const CLIENT = `(folder) => {
  const worker = new Worker(folder + "browser-worker.js");
  worker.postMessage({ type: "start", source: folder });
  window.send = (method, params, isRequest) => new Promise((resolve, reject) => {
    const start = performance.now();
    worker.onmessage = ({ data }) => {
      const { id, error } = JSON.parse(data.text ?? "{}");
      if (error || data.cause) reject(new Error(error?.message ?? data.cause));
      if (id === 1) resolve(performance.now() - start);
    };
    const message = { jsonrpc: "2.0", id: isRequest ? 1 : undefined, method, params };
    worker.postMessage({ type: "messages", texts: [JSON.stringify(message)] });
    if (!isRequest) resolve(0);
  });
}`;

export async function inBrowser(page: Page, site: string): Promise<Server> {
  await page.evaluate(`(${CLIENT})(${JSON.stringify(site)})`);
  return initialized((...message) => page.evaluate(`send(...${JSON.stringify(message)})`));
}

/** An export checks its puzzle afresh, with no cache and no rating. */
export async function solveTime(server: Server, text: string): Promise<number> {
  const textDocument = { uri: "untitled:puzzle", languageId: "sudoku", version: 1, text };
  await server("textDocument/didOpen", { textDocument }, false);
  // The first check must not share the core with those that are timed.
  await server("textDocument/codeLens", { textDocument }, true);
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    const params = { textDocument, to: "sudokupad", output: "/dev/null", force: true };
    times.push(await server(PRINT.method, params, true));
  }
  await server("textDocument/didClose", { textDocument }, false);
  return Math.min(...times);
}
