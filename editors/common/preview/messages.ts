// What an editor and the preview's page say to each other.

import type { HintStage, Operation, PreviewParams, PreviewResult } from "../protocol";

/** What is drawn over the givens. The step is null while there is neither a hint nor a stepper. */
export type Layers = Required<
  Omit<PreviewParams, "textDocument" | "position" | "format" | "patient">
>;

/** The commands that the page passes on to the text. */
export type TextCommand = "undo" | "redo" | "save";

export type ToPage =
  | { type: "drawing"; drawing: PreviewResult; layers: Layers }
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

/** The stage that gives away a little more. There is none after the last. */
export function nextStage(stage: HintStage | null): HintStage | null {
  const stages: HintStage[] = ["technique", "place", "step"];
  return stages[stage ? stages.indexOf(stage) + 1 : 0] ?? null;
}
