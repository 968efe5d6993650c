// What the extension and the preview's page say to each other.

/** What is drawn over the givens. */
export interface Layers {
  candidates: boolean;
  trueCandidates: boolean;
  solution: boolean;
  /** Counts from 0; null while the stepper is off. */
  step: number | null;
}

export interface Constraint {
  name: string;
  /** A rule of the whole grid has none. */
  cells: number[];
}

export interface PaletteItem {
  name: string;
  label: string;
  heading: string;
  help: string;
  /** What to ask for, if it takes numbers. */
  numbers: string | null;
}

export interface Drawing {
  kind: "sudoku" | "wordgrid";
  /** Of the text that was drawn. */
  version: number;
  title: string;
  summary: string;
  svg: string;
  rows: number;
  columns: number;
  symbols: string[];
  constraints: Constraint[];
  palette: PaletteItem[];
  steps: number | null;
  stepText: string | null;
  spoilers: boolean;
  undecided: boolean;
  pending: boolean;
}

export type Operation =
  | { type: "set"; cells: number[]; symbol: string }
  | { type: "add"; name: string; numbers: string; groups: number[][] }
  | { type: "remove"; constraint: number };

/** The commands that the page passes on to the text. */
export type TextCommand = "undo" | "redo" | "save";

export type ToPage =
  | { type: "drawing"; drawing: Drawing; layers: Layers }
  | { type: "notice"; text: string }
  | { type: "cursor"; cell: number | null }
  | { type: "outcome"; operation: Operation; refusal: string | null };

export type FromPage =
  | { type: "ready" }
  | { type: "layers"; layers: Layers }
  | { type: "reveal"; what: "cell" | "constraint"; index: number; takeFocus: boolean }
  // The index of a constraint holds only for one version of the text.
  | { type: "operation"; operation: Operation; version?: number }
  | { type: "command"; command: TextCommand };
