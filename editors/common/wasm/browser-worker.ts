// The server's worker in a browser. It has no disk, and hands over the files that it would write.

import { MODULE, type FromWorker, type HandedFile, type Source, type ToWorker } from "./messages";
import { ServerModule, type Platform } from "./module";

function post(message: FromWorker): void {
  postMessage(message);
}

function missing(): never {
  throw new Error("a browser has no such file");
}

/** The server is in the middle of a call, and cannot wait for a promise. */
function download(address: string): Uint8Array | undefined {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? new Uint8Array(request.response as ArrayBuffer) : undefined;
}

function platform(source: Source): Platform {
  const staged: HandedFile[] = [];
  return {
    async instantiate(imports) {
      const { body, ok } =
        typeof source === "string" ? await fetch(source + MODULE) : new Response(source[MODULE]);
      if (!ok) {
        throw new Error(`${MODULE} could not be fetched`);
      }
      // Not every host knows the type of such a file.
      const typed = new Response(body, { headers: { "Content-Type": "application/wasm" } });
      return (await WebAssembly.instantiateStreaming(typed, imports)).instance;
    },
    post,
    functions: {
      asset(name) {
        const bytes = typeof source === "string" ? download(source + name) : source[name];
        if (!bytes) {
          throw new Error(`${name} could not be fetched`);
        }
        return bytes;
      },
      status: missing,
      linkStatus: missing,
      real: missing,
      read: missing,
      list: missing,
      makeFolder: () => undefined,
      stage: (path, bytes) => staged.push({ path, bytes: bytes.slice() }),
      commit() {
        for (const file of staged.splice(0)) {
          post({ type: "file", file });
        }
      },
    },
  };
}

let server: ServerModule | undefined;

onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if (data.type === "start") {
    server = new ServerModule(platform(data.source));
  } else {
    server?.deliver(data.texts);
  }
};
