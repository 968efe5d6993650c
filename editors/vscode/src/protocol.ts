// The server's own requests, which docs/editors.md describes.

import { RequestType } from "vscode-languageclient/node";
import type { Position, Range, TextDocumentIdentifier } from "vscode-languageclient/node";
import type { Drawing, Layers } from "./preview/messages";

interface PreviewParams extends Layers {
  textDocument: TextDocumentIdentifier;
  position: Position;
}

export interface PreviewResult extends Drawing {
  range: Range;
  cells: Range[];
}

interface PrintParams {
  textDocument: TextDocumentIdentifier;
  perPage: 1 | 2 | 4 | 6;
  force: boolean;
}

export type PerPage = PrintParams["perPage"];

export const PREVIEW = new RequestType<PreviewParams, PreviewResult | null, unknown>(
  "puzzle-ls/preview",
);

export const PRINT = new RequestType<PrintParams, { html: string }, unknown>("puzzle-ls/print");
