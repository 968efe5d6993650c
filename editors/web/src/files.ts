// Files on their way in and out.

import type { EditorView } from "@codemirror/view";
import { messageOf } from "../../common/errors";
import { canForce, FORMS, type Form } from "../../common/exports";
import {
  PRINT,
  READ,
  type PrintParams,
  type PrintResult,
  type ReadResult,
} from "../../common/protocol";
import { choice, make, notify, showDialog } from "./dom";
import type { Content } from "./drafts";
import { identify } from "./editor/text";
import { request, wasm } from "./server";
import { MAX_BYTES, toBase64 } from "./sharing";

const EXTENSION = /\.[^.]*$/;
/** A browser needs the address for a moment after the click. */
const DOWNLOAD_MS = 60_000;

export async function read(file: File): Promise<Content> {
  if (file.size > MAX_BYTES) {
    throw new Error(`${file.name} is larger than the limit of 16 MiB`);
  }
  const params = { name: file.name, content: toBase64(new Uint8Array(await file.arrayBuffer())) };
  const content = await request<ReadResult>(READ.method, params);
  return { ...content, name: file.name.replace(EXTENSION, "") };
}

function download(name: string, content: BlobPart): void {
  // Without a type, a browser may add an extension of its own.
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, DOWNLOAD_MS);
}

function fileName(name: string): string {
  return name.replace(/[\p{Cc}\\/:*?"<>|{}]/gu, " ").trim() || "puzzle";
}

export function save({ name, language, text }: Content): void {
  download(`${fileName(name)}.${language}`, text);
}

export async function exportAs(
  view: EditorView,
  name: string,
  form: Form,
  more: Partial<PrintParams> = {},
): Promise<void> {
  const output = `/${fileName(name)}${form.suffix ?? ""}.${form.extensions[0] ?? ""}`;
  const params = { textDocument: identify(view), output, ...form.params, ...more };
  try {
    const { warnings } = await request<PrintResult>(PRINT.method, params);
    for (const { path, bytes } of wasm.takeFiles()) {
      download(path.slice(1), bytes);
    }
    notify(warnings.join(" "));
  } catch (error) {
    if (!canForce(error)) {
      throw error;
    }
    const insist = choice("Download it anyway", () =>
      exportAs(view, name, form, { ...more, force: true }),
    );
    showDialog(
      "This puzzle is not ready",
      make("p", {}, `${messageOf(error)}. Any fixes are listed below the text.`),
      insist,
    );
  }
}

export function showFormats(view: EditorView, name: string): void {
  const counts = [1, 2, 4, 6].map((count) => make("option", {}, String(count)));
  const perPage = make("select", {}, ...counts);
  const choices = FORMS.map((form) => {
    const layout = () => (form.hasPages ? { perPage: Number(perPage.value) } : {});
    const made = choice(form.label, () => exportAs(view, name, form, layout()));
    made.append(make("div", { className: "aside" }, form.description ?? ""));
    return made;
  });
  showDialog("Download", ...choices, make("label", {}, "Puzzles on a page ", perPage));
}
