// A draft in the fragment of an address, which a browser never sends to the host.

import { isContent, type Content } from "./drafts";
import { button, make, showDialog } from "./dom";

export const MAX_BYTES = 16 << 20;
const FORMAT = "deflate";

export function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export async function addressOf({ name, language, text }: Content): Promise<string> {
  const json = new Blob([JSON.stringify({ name, language, text })]);
  const packed = new Response(json.stream().pipeThrough(new CompressionStream(FORMAT)));
  const base64 = toBase64(new Uint8Array(await packed.arrayBuffer()));
  const safe = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(`#text=${safe}`, location.href).href;
}

function limited(): TransformStream<Uint8Array, Uint8Array> {
  let total = 0;
  return new TransformStream({
    transform(chunk, controller) {
      total += chunk.length;
      if (total > MAX_BYTES) {
        throw new RangeError();
      }
      controller.enqueue(chunk);
    },
  });
}

async function unpack(fragment: string): Promise<unknown> {
  const binary = atob(fragment.replaceAll("-", "+").replaceAll("_", "/"));
  const packed = new Blob([Uint8Array.from(binary, (byte) => byte.charCodeAt(0))]);
  const json = packed.stream().pipeThrough(new DecompressionStream(FORMAT)).pipeThrough(limited());
  return new Response(json).json();
}

export async function contentOf(fragment: string): Promise<Content> {
  const content = await unpack(fragment).catch(() => undefined);
  if (!isContent(content)) {
    throw new Error("This address is damaged or cut short, or holds more than 16 MiB of text");
  }
  return content;
}

export function showLink(title: string, explanation: string, link: string): void {
  const text = make("input", { type: "text", readOnly: true, value: link, ariaLabel: title });
  const copy = button("Copy", async () => {
    text.select();
    await navigator.clipboard.writeText(link);
    copy.textContent = "Copied";
  });
  const open = make("a", { href: link, target: "_blank", rel: "noreferrer" }, "Open in a new tab");
  showDialog(
    title,
    make("p", {}, explanation),
    text,
    make("div", { className: "row" }, copy, open),
  );
}
