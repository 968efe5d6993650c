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
