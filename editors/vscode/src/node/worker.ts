// The WebAssembly server's thread in Node.js.

import { readFileSync } from "node:fs";
import { parentPort, receiveMessageOnPort } from "node:worker_threads";
import { MODULE, type ToWorker } from "../../../common/wasm/messages";
import { ServerModule, type Platform } from "../../../common/wasm/module";
import { DISK } from "./disk";

let server: ServerModule | undefined;

function platform(folder: string): Platform {
  return {
    instantiate: async (imports) =>
      (await WebAssembly.instantiate(readFileSync(folder + MODULE), imports)).instance,
    post: (message) => parentPort?.postMessage(message),
    poll() {
      for (let next; (next = parentPort && receiveMessageOnPort(parentPort));) {
        receive(next.message as ToWorker);
      }
    },
    functions: { ...DISK, asset: (name) => readFileSync(folder + name) },
  };
}

function receive(message: ToWorker): void {
  if (message.type === "start") {
    server = new ServerModule(platform(message.source as string));
  } else {
    server?.deliver(message.texts);
  }
}

parentPort?.on("message", receive);
