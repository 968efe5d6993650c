// The shape of the solve as a row of bars, and the clues that are suggested for it.

import type { PreviewPath, PreviewResult } from "../../protocol";
import type { Board } from "./board";
import { editor, element, onSingleClick } from "./host";

const BANDS = ["easy", "medium", "hard", "expert", "extreme"];

function made(tag: string, className: string, text = ""): HTMLElement {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/** A click on a bar goes to its step. */
export function showPath(
  path: PreviewPath | null,
  current: number | null,
  goTo: (step: number) => void,
): void {
  element("path").hidden = !path?.bands.length;
  if (!path) {
    return;
  }
  const bars = path.bands.map((band, index) => {
    const bar = made("span", `bar ${band}`);
    bar.title = `Step ${index + 1}: ${path.techniques[index] ?? ""}, ${band}`;
    bar.classList.toggle("current", index === current);
    bar.classList.toggle("break-in", index === path.breakIn);
    bar.addEventListener("click", () => {
      goTo(index);
    });
    return bar;
  });
  const counts = BANDS.flatMap((band) => {
    const count = path.bands.filter((other) => other === band).length;
    return count > 0 ? [made("span", `count ${band}`, `${count} ${band}`)] : [];
  });
  element("bars").replaceChildren(...bars);
  element("bars").ariaLabel = "The difficulty of each step";
  const mark = path.breakIn === null ? [] : [made("span", "", "▾ the break-in")];
  element("key").replaceChildren(...counts, ...mark);
  element("path-words").textContent = path.words.join(" ");
}

/** The board shows a suggestion for as long as it has the mouse or the focus. */
export function showSuggestions(
  { suggestions, noSuggestion, version }: PreviewResult,
  board: Board,
): void {
  // Buttons that were made anew on every redraw would lose the keyboard's focus.
  const key = JSON.stringify([suggestions, noSuggestion, version]);
  if (element("suggestions").dataset.key === key) {
    return;
  }
  board.sketch(undefined);
  const items = suggestions.map(({ title, operation }, index) => {
    const item = made("li", "");
    const button = item.appendChild(made("button", "quiet"));
    // What stands between backticks is a line of the puzzle.
    button.append(...title.split("`").map((part, at) => made(at % 2 ? "code" : "span", "", part)));
    onSingleClick(button, () => {
      editor.postMessage({ type: "operation", operation, version });
    });
    const sketches = { mouseenter: index, focus: index, mouseleave: undefined, blur: undefined };
    for (const [event, sketched] of Object.entries(sketches)) {
      button.addEventListener(event, () => {
        board.sketch(sketched);
      });
    }
    return item;
  });
  element("suggestions").dataset.key = key;
  element("suggestions").replaceChildren(
    ...(noSuggestion ? [made("li", "", noSuggestion)] : items),
  );
}

export function showSearch(): void {
  delete element("suggestions").dataset.key;
  element("suggestions").replaceChildren(made("li", "", "Looking for clues…"));
}
