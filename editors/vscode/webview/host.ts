// The page's elements, and its line to the extension.

import type { FromPage, Layers } from "../src/preview/messages";

declare function acquireVsCodeApi(): {
  postMessage(message: FromPage): void;
  setState(layers: Layers): void;
};

export const extension = acquireVsCodeApi();

export function element(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) {
    throw new Error(`the page has no #${id}`);
  }
  return found;
}

/** The second click of a double click is not meant for whatever the first has put in its place. */
export function onSingleClick(target: HTMLElement, action: () => void): void {
  target.addEventListener("click", ({ detail }) => {
    if (detail <= 1) {
      action();
    }
  });
}
