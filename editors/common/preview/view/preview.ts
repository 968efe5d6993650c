// The script of the preview's page: it shows what the server drew, and reports what the author does.

import { nextStage, type Layers, type ToPage } from "../messages";
import type { HintStage, PreviewResult } from "../../protocol";
import { Board } from "./board";
import { element, editor } from "./host";
import { listenToKeys } from "./keyboard";
import { listenToMouse } from "./mouse";
import { showPad } from "./pad";
import { Palette } from "./palette";
import { showPath, showSearch, showSuggestions } from "./path";

/** What the button offers after each stage. */
const HINT_OFFERS = {
  none: "Hint",
  technique: "Say where to look",
  place: "Give it away",
  step: "Hide the hint",
};

const board = new Board();
const palette = new Palette(board);
const candidates = element("candidates") as HTMLInputElement;
const trueCandidates = element("true-candidates") as HTMLInputElement;
const solution = element("solution") as HTMLInputElement;
const stepping = element("steps") as HTMLInputElement;
const step = element("step") as HTMLInputElement;
const stall = element("stall") as HTMLInputElement;
const band = element("band") as HTMLSelectElement;
let hint: HintStage | null = null;
/** Until the author chooses one, the band is the puzzle's own. */
let chosenBand: string | null = null;

function showDrawing(drawing: PreviewResult, layers: Layers): void {
  const isSudoku = drawing.kind === "sudoku";
  element("title").textContent = drawing.title;
  element("summary").textContent = drawing.summary;
  element("solution-name").textContent = isSudoku ? "Solution" : "Word paths";
  for (const id of [
    "candidates-label",
    "true-candidates-label",
    "steps-label",
    "stall-label",
    "hint",
  ]) {
    element(id).hidden = !isSudoku;
  }
  element("no-spoilers").hidden = drawing.spoilers;
  trueCandidates.disabled =
    solution.disabled =
    stepping.disabled =
    stall.disabled =
      !drawing.spoilers;
  candidates.checked = layers.candidates;
  trueCandidates.checked = layers.trueCandidates && drawing.spoilers;
  solution.checked = layers.solution && drawing.spoilers;
  stepping.checked = layers.step !== null && !layers.hint && drawing.spoilers && isSudoku;
  stall.checked =
    layers.stall && layers.step === null && !layers.hint && drawing.spoilers && isSudoku;
  element("aim").hidden = !stall.checked;
  band.value = drawing.band ?? "";
  chosenBand = layers.band;
  hint = layers.hint;
  element("hint").textContent = HINT_OFFERS[hint ?? "none"];
  element("hint").hidden ||= hint !== null && !drawing.steps;
  element("end-hint").hidden = hint === null || (hint === "step" && Boolean(drawing.steps));
  showStepper(drawing, layers.step ?? 0);
  showPath(drawing.path, stepping.checked ? step.valueAsNumber : null, showStep);
  showSuggestions(drawing, board);
  // Someone who follows the steps needs the room more than the palette.
  const isFollowing = drawing.stepText !== null && !stall.checked;
  element("tools").hidden = drawing.palette.length === 0 || isFollowing;

  element("undecided").hidden = !drawing.undecided;
  element("undecided").textContent = drawing.pending
    ? "The faint digits are still being checked…"
    : "The faint digits could not be decided within the time limit.";
  board.element.classList.toggle("stepping", isFollowing);
  board.show(drawing);
  palette.show(drawing.palette);
  showPad(board, isFollowing ? [] : drawing.symbols);
}

function showStepper({ steps, stepText }: PreviewResult, index: number): void {
  element("stepper").hidden = !stepping.checked && (steps ?? 0) < 2;
  step.max = String(Math.max((steps ?? 0) - 1, 0));
  // The slider clamps the index as the server does.
  step.valueAsNumber = index;
  element("step-number").textContent = steps ? `${step.valueAsNumber + 1} of ${steps}` : "";
  element("step-text").textContent = stall.checked ? "" : stepText;
  element("stall-text").textContent = stall.checked ? stepText : "";
  // A button that became disabled would lose the keyboard's focus.
  element("previous").ariaDisabled = String(step.value === step.min);
  element("next").ariaDisabled = String(step.value === step.max);
}

function goToStep(index: number): void {
  step.valueAsNumber = index;
  sendLayers();
}

/** From a stall it goes over to the steps. */
function showStep(index: number): void {
  hint = null;
  stall.checked = false;
  stepping.checked = true;
  step.max = String(Math.max(Number(step.max), index));
  goToStep(index);
}

function sendLayers({ suggest } = { suggest: false }): void {
  const layers = {
    candidates: candidates.checked,
    trueCandidates: trueCandidates.checked,
    solution: solution.checked,
    step: stepping.checked || hint ? step.valueAsNumber : null,
    hint,
    stall: stall.checked,
    band: chosenBand,
    suggest,
  };
  editor.postMessage({ type: "layers", layers });
}

for (const input of [candidates, trueCandidates, solution, step]) {
  input.addEventListener("input", () => {
    sendLayers();
  });
}

// A hint and the whole solve each have their own steps.
stepping.addEventListener("input", () => {
  hint = null;
  stall.checked = false;
  goToStep(0);
});

stall.addEventListener("input", () => {
  hint = chosenBand = null;
  stepping.checked = false;
  sendLayers();
});

band.addEventListener("input", () => {
  chosenBand = band.value;
  sendLayers();
});

element("suggest").addEventListener("click", () => {
  showSearch();
  sendLayers({ suggest: true });
});

element("hint").addEventListener("click", () => {
  step.valueAsNumber = hint ? step.valueAsNumber : 0;
  hint = nextStage(hint);
  stepping.checked = false;
  sendLayers();
});

element("end-hint").addEventListener("click", () => {
  hint = null;
  board.element.focus();
  sendLayers();
});

for (const [id, change] of Object.entries({ previous: -1, next: 1 })) {
  element(id).addEventListener("click", () => {
    goToStep(step.valueAsNumber + change);
  });
}

listenToMouse(board);
listenToKeys(board, palette);

window.addEventListener("message", ({ data: message, origin }: MessageEvent<ToPage>) => {
  if (origin !== window.origin) {
    return;
  }
  if (message.type === "cursor") {
    board.follow(message.cell);
    return;
  }
  if (message.type === "outcome") {
    element("refusal").textContent = message.refusal;
    palette.conclude(message.operation, message.refusal);
    return;
  }
  element("notice").hidden = message.type !== "notice";
  element("puzzle").hidden = message.type !== "drawing";
  if (message.type === "notice") {
    element("notice").textContent = message.text;
  } else {
    // VS Code hands this back to the extension when the window has been reloaded.
    editor.setState?.(message.layers);
    showDrawing(message.drawing, message.layers);
  }
});

editor.postMessage({ type: "ready" });
