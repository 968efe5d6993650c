// The script of the preview's page: it shows what the server drew, and reports clicks.

import type { Drawing, FromPage, Layers, ToPage } from "../src/preview/messages";

declare function acquireVsCodeApi(): {
  postMessage(message: FromPage): void;
  setState(layers: Layers): void;
};
const extension = acquireVsCodeApi();

function element(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) {
    throw new Error(`the page has no #${id}`);
  }
  return found;
}

const board = element("board");
const candidates = element("candidates") as HTMLInputElement;
const solution = element("solution") as HTMLInputElement;
const stepping = element("steps") as HTMLInputElement;
const step = element("step") as HTMLInputElement;

function showDrawing(drawing: Drawing, layers: Layers): void {
  const isSudoku = drawing.kind === "sudoku";
  element("title").textContent = drawing.title;
  element("summary").textContent = drawing.summary;
  element("solution-name").textContent = isSudoku ? "Solution" : "Word paths";
  element("candidates-label").hidden = element("steps-label").hidden = !isSudoku;
  element("no-spoilers").hidden = drawing.spoilers;
  solution.disabled = stepping.disabled = !drawing.spoilers;
  candidates.checked = layers.candidates;
  solution.checked = layers.solution && drawing.spoilers;
  stepping.checked = layers.step !== null && drawing.spoilers && isSudoku;
  showStepper(drawing, layers.step ?? 0);

  const svg = new DOMParser().parseFromString(drawing.svg, "text/html").querySelector("svg");
  board.replaceChildren(...(svg ? [svg] : []));
}

function showStepper({ steps, stepText }: Drawing, index: number): void {
  element("stepper").hidden = !stepping.checked;
  step.max = String(Math.max((steps ?? 0) - 1, 0));
  // The slider clamps the index as the server does.
  step.valueAsNumber = index;
  element("step-number").textContent = steps ? `${step.valueAsNumber + 1} of ${steps}` : "";
  element("step-text").textContent = stepText ?? "There are no logical steps to show.";
  // A button that became disabled would lose the keyboard's focus.
  element("previous").ariaDisabled = String(step.value === step.min);
  element("next").ariaDisabled = String(step.value === step.max);
}

function markCursor(cell: number | null): void {
  board.querySelector(".cursor")?.classList.remove("cursor");
  if (cell !== null) {
    board.querySelector(`.cell[data-cell="${cell}"]`)?.classList.add("cursor");
  }
}

function sendLayers(): void {
  const layers = {
    candidates: candidates.checked,
    solution: solution.checked,
    step: stepping.checked ? step.valueAsNumber : null,
  };
  extension.postMessage({ type: "layers", layers });
}

for (const input of [candidates, solution, stepping, step]) {
  input.addEventListener("input", sendLayers);
}

for (const [id, change] of Object.entries({ previous: -1, next: 1 })) {
  element(id).addEventListener("click", () => {
    step.valueAsNumber += change;
    sendLayers();
  });
}

board.addEventListener("click", ({ target }) => {
  const cell = target instanceof SVGElement ? target.dataset.cell : undefined;
  if (cell !== undefined) {
    extension.postMessage({ type: "reveal", cell: Number(cell) });
  }
});

window.addEventListener("message", ({ data: message }: MessageEvent<ToPage>) => {
  if (message.type === "cursor") {
    markCursor(message.cell);
    return;
  }
  element("notice").hidden = message.type !== "notice";
  element("puzzle").hidden = message.type !== "drawing";
  if (message.type === "notice") {
    element("notice").textContent = message.text;
  } else {
    // VS Code hands this back to the extension when the window has been reloaded.
    extension.setState(message.layers);
    showDrawing(message.drawing, message.layers);
  }
});

extension.postMessage({ type: "ready" });
