// Made from src/lsp/protocol/mod.rs by `UPDATE_EXPECT=1 cargo test`.

import * as lsp from "vscode-languageserver-protocol";

export const PREVIEW = new lsp.RequestType<PreviewParams, PreviewResult | null, unknown>("puzzle-ls/preview");
export const EDIT = new lsp.RequestType<EditParams, lsp.TextEdit[] | null, unknown>("puzzle-ls/edit");
export const FORMS = new lsp.RequestType<FormsParams, FormsResult | null, unknown>("puzzle-ls/forms");
export const PRINT = new lsp.RequestType<PrintParams, PrintResult | null, unknown>("puzzle-ls/print");
export const READ = new lsp.RequestType<ReadParams, ReadResult | null, unknown>("puzzle-ls/read");

export const SHOW_HINT = "puzzle-ls.showHint";
export const PLACE_CURSOR = "puzzle-ls.placeCursor";

export type HintStage = "technique" | "place" | "step";

export type Operation =
  | { cells: number[], symbol: string, type: "set" }
  | { groups: number[][], name: string, numbers: string, type: "add" }
  | { constraint: number, groups: number[][], numbers: string, type: "change" }
  | { drawing: number, line: string, type: "treat" }
  | { constraint: number, type: "remove" }
  | { band: string, title: string, type: "follow" };

export interface PreviewParams {
  textDocument: lsp.TextDocumentIdentifier;
  position: lsp.Position;
  candidates?: boolean;
  trueCandidates?: boolean;
  solution?: boolean;
  /** The logical step to draw, counted from 0. One that is too high means the last. */
  step?: number | null;
  /** With a hint, the steps are those that lead to the next digit. */
  hint?: HintStage | null;
  /** Whether to draw the board on which the steps of a band run out. */
  stall?: boolean;
  /** That band, if it is not the one that the puzzle is meant to have. */
  band?: string | null;
  /** Whether to look for clues to add or remove, for that band. */
  suggest?: boolean;
  /** Whether the summary and the unused clues may take the whole time limit. */
  patient?: boolean;
  format?: "svg" | "text";
}

export interface PreviewResult {
  /** Of the text that was drawn. */
  version: number;
  kind: "sudoku" | "wordgrid";
  title: string;
  summary: string;
  svg?: string;
  board?: PreviewBoard;
  rows: number;
  columns: number;
  symbols: string[];
  range: lsp.Range;
  cells: lsp.Range[];
  /** The cells of a sudoku that have a digit in the text. */
  givens: number[];
  /** The cells of each box or jigsaw region. */
  regions: number[][];
  constraints: PreviewConstraint[];
  palette: PaletteEntry[];
  steps: number | null;
  stepText: string | null;
  /** The cells that the step marks. Those that it changes come first. */
  stepCells: number[];
  /** The shape of the steps, with a step or a stall. */
  path: PreviewPath | null;
  /** The band of a stall and of the suggestions. A word grid has none. */
  band: string | null;
  suggestions: PreviewSuggestion[];
  /** Why there are no suggestions, if they were asked for. */
  noSuggestion: string | null;
  spoilers: boolean;
  undecided: boolean;
  pending: boolean;
  /** Whether a patient request would have more to say. */
  hasty: boolean;
}

export interface PreviewPath {
  /** Of each step, in order. */
  bands: string[];
  techniques: string[];
  /** The index of the step that opens the puzzle up. */
  breakIn: number | null;
  /** The bands as lines of text. */
  chart: string[];
  /** Sentences on the break-in, the hardest step and the clues that are never needed. */
  words: string[];
}

export interface PreviewSuggestion {
  title: string;
  operation: Operation;
  /** The drawing with the change made. */
  svg: string | null;
  /** Those of the clues that come or go. */
  cells: number[];
}

export interface PreviewBoard {
  /** Runs of text, each with its role. */
  lines: [string, string][][];
  /** The line and the screen column of the middle of each. */
  cells: [number, number][];
}

export interface PreviewConstraint {
  name: string;
  /** A rule that comes from the settings has none. */
  range: lsp.Range | null;
  /** A rule of the whole grid has none. */
  cells: number[];
  /** The same cells, as an operation takes them. */
  groups: number[][];
  /** The name of its entry in the palette, if it can be changed. */
  kind: string | null;
  numbers: string;
  /** Whether it is broken, or shares the blame for there being no solution. */
  faulty: boolean;
}

export interface PaletteEntry {
  name: string;
  label: string;
  heading: string;
  help: string;
  /** What to ask for, if it takes numbers. */
  numbers: string | null;
}

export interface EditParams {
  textDocument: lsp.TextDocumentIdentifier;
  /** The version of the text that the operation was meant for. */
  version: number;
  position: lsp.Position;
  operation: Operation;
}

export interface FormsParams {
  textDocument: lsp.TextDocumentIdentifier;
  position: lsp.Position;
}

export interface FormsResult {
  version: number;
  /** The part of the text that was looked at. */
  range: lsp.Range;
  forms: Form[];
}

export interface Form {
  columns: number;
  cells: lsp.Range[];
  holes: number[];
  /** A word grid takes any letter, and lists none. */
  symbols: string[];
  /** How the grid writes an empty cell. */
  blank: string;
  /** The keys that stand for one. */
  blankKeys: string[];
  lowerCase: boolean;
}

export interface PrintParams {
  /** A document, a file that is not open, or a folder. */
  textDocument: lsp.TextDocumentIdentifier;
  /** Whether to export the project that it belongs to, or else its folder. */
  wholeProject?: boolean;
  /** One of the names that `export --to` takes. */
  to?: string | null;
  /** The absolute path to write to. Without one, the result has the HTML. */
  output?: string | null;
  perPage?: number | null;
  worksheet?: boolean;
  /** Whether an image shows the answer. */
  solution?: boolean;
  /** Whether an image has the words below its grid. */
  wordList?: boolean;
  force?: boolean;
}

export interface PrintResult {
  html?: string;
  /** The paths that were written. */
  files: string[];
  warnings: string[];
}

export interface ReadParams {
  /** If its extension names no language, the text decides. */
  name: string;
  /** The bytes of the file, in Base64. */
  content: string;
}

export interface ReadResult {
  text: string;
  language: "sudoku" | "wordgrid";
}

export interface PrintObjection {
  canForce: boolean;
}
