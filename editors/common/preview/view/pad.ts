// Buttons for the digits, where there is no keyboard.

import type { Board } from "./board";
import { element } from "./host";

let shown = "";

export function showPad(board: Board, symbols: string[]): void {
  if (symbols.join(" ") === shown) {
    return;
  }
  shown = symbols.join(" ");
  const button = (label: string, symbol: string) => {
    const made = Object.assign(document.createElement("button"), { textContent: label });
    made.className = "quiet";
    made.addEventListener("click", () => {
      if (symbol) {
        // No time counts as so long ago that two digits never make one number.
        board.type(symbol, NaN);
      } else {
        board.erase();
      }
    });
    return made;
  };
  const digits = symbols.map((symbol) => button(symbol, symbol));
  element("pad").replaceChildren(...(symbols.length > 0 ? [...digits, button("Erase", "")] : []));
}
