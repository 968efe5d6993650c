// Runs the server's WebAssembly module in a worker, and answers what src/base/js.rs asks.

import { messageOf } from "../errors";
import type { FromWorker } from "./messages";

/** It gives bytes, nothing, or a value that is passed on as JSON. */
export type HostFunction = (text: string, bytes: Uint8Array<ArrayBuffer>) => unknown;

export interface Platform {
  instantiate(imports: WebAssembly.Imports): Promise<WebAssembly.Instance>;
  post(message: FromWorker): void;
  /** Delivers the messages that are waiting, where that can be done in the middle of a call. */
  poll?: () => void;
  /** `asset`, and those of src/project/disk/hosted.rs. */
  functions: Record<string, HostFunction>;
}

/** JavaScript Promise Integration, with which a module can wait for the event loop. */
const { Suspending, promising } = WebAssembly as {
  Suspending?: new (wait: () => Promise<unknown>) => WebAssembly.ImportValue;
  promising?: (call: () => number) => () => Promise<number>;
};

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

/** Unlike a timer, a message is not delayed. */
function nextTask(): () => Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return () =>
    new Promise((resolve) => {
      port1.onmessage = resolve;
      port2.postMessage(null);
    });
}

export class ServerModule {
  private readonly inbox: string[] = [];
  private batches = 0;
  private memory: WebAssembly.Memory | undefined;
  private run: (() => Promise<number> | number) | undefined;
  private isRunning = false;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private answer = new Uint8Array();
  private panic: string | undefined;
  private readonly functions: Partial<Record<string, HostFunction>>;

  constructor(private readonly platform: Platform) {
    this.functions = {
      ...platform.functions,
      receive: () => encoder.encode(this.inbox.shift()),
      send: (_, bytes) => {
        platform.post({ type: "message", text: decoder.decode(bytes) });
      },
      seed: () => crypto.getRandomValues(new Uint8Array(8)),
      panic: (text) => void (this.panic = text),
    };
    this.start().catch(this.crash);
  }

  deliver(texts: string[]): void {
    this.inbox.push(...texts);
    this.batches++;
    void this.work();
  }

  private async start(): Promise<void> {
    const { poll } = this.platform;
    const { exports } = await this.platform.instantiate({
      host: {
        now: () => performance.now(),
        pause: poll ?? (Suspending ? new Suspending(nextTask()) : () => undefined),
        call: (address: number) => this.call(address),
        fetch_answer: (address: number) => {
          new Uint8Array(this.buffer).set(this.answer, address >>> 0);
        },
      },
    });
    const run = exports.run as () => number;
    this.memory = exports.memory as WebAssembly.Memory;
    this.run = !poll && promising ? promising(run) : run;
    await this.work();
  }

  private get buffer(): ArrayBuffer {
    return this.memory?.buffer ?? new ArrayBuffer(0);
  }

  private async work(): Promise<void> {
    if (this.isRunning || !this.run) {
      return;
    }
    if (!this.platform.poll && !Suspending) {
      this.platform.post({ type: "taken", count: this.batches });
    }
    this.isRunning = true;
    clearTimeout(this.timer);
    try {
      const delay = await this.run();
      if (this.inbox.length > 0 || delay < Infinity) {
        this.timer = setTimeout(() => void this.work(), this.inbox.length > 0 ? 0 : delay);
      }
      this.isRunning = false;
    } catch (error) {
      this.crash(error);
    }
  }

  private readonly crash = (error: unknown): void => {
    // The first line of a panic says where it was.
    const cause = this.panic?.replace(/^.*\n/, "") ?? messageOf(error);
    this.platform.post({ type: "crash", cause });
  };

  private call(address: number): number {
    const places = new Uint32Array(this.buffer, address >>> 0, 6);
    const slice = (at: number) => new Uint8Array(this.buffer, places[at] ?? 0, places[at + 1]);
    try {
      const result = this.functions[decoder.decode(slice(0))]?.(decoder.decode(slice(2)), slice(4));
      this.answer =
        result instanceof Uint8Array
          ? (result as Uint8Array<ArrayBuffer>)
          : encoder.encode(JSON.stringify(result));
      return this.answer.length;
    } catch (error) {
      this.answer = encoder.encode(messageOf(error));
      return ~this.answer.length;
    }
  }
}
