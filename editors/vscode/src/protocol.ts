// The server's own requests, which docs/editors.md describes.

import { RequestType } from "vscode-languageclient/node";
import type { Position, Range, TextDocumentIdentifier, TextEdit } from "vscode-languageclient/node";
import type { Constraint, Drawing, Layers, Operation } from "./preview/messages";

interface PreviewParams extends Layers {
  textDocument: TextDocumentIdentifier;
  position: Position;
}

export interface PreviewResult extends Drawing {
  range: Range;
  cells: Range[];
  constraints: (Constraint & { range: Range | null })[];
}

interface EditParams {
  textDocument: TextDocumentIdentifier;
  version: number;
  position: Position;
  operation: Operation;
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

export const EDIT = new RequestType<EditParams, TextEdit[] | null, unknown>("puzzle-ls/edit");

export interface Sheet {
  html: string;
  /** An older server sends none. */
  warnings?: string[];
}

export const PRINT = new RequestType<PrintParams, Sheet, unknown>("puzzle-ls/print");
