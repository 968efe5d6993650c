// The page's elements, and its line to the editor.

import type { FromPage, Layers } from "../messages";

interface Editor {
  postMessage(message: FromPage): void;
  setState?(layers: Layers): void;
}

declare const acquireVsCodeApi: (() => Editor) | undefined;

/** Outside VS Code, this page is a frame of our own web page. */
export const editor: Editor =
  typeof acquireVsCodeApi === "function"
    ? acquireVsCodeApi()
    : {
        postMessage(message) {
          parent.postMessage(message, location.origin);
        },
      };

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
