// What the extension and the preview's page say to each other.

/** What is drawn over the givens. */
export interface Layers {
  candidates: boolean;
  solution: boolean;
  /** Counts from 0; null while the stepper is off. */
  step: number | null;
}

export interface Drawing {
  kind: "sudoku" | "wordgrid";
  title: string;
  summary: string;
  svg: string;
  steps: number | null;
  stepText: string | null;
  spoilers: boolean;
}

export type ToPage =
  | { type: "drawing"; drawing: Drawing; layers: Layers }
  | { type: "notice"; text: string }
  | { type: "cursor"; cell: number | null };

export type FromPage =
  { type: "ready" } | { type: "layers"; layers: Layers } | { type: "reveal"; cell: number };
