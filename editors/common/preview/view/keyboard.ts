// What the keys do on the board.

import type { TextCommand } from "../messages";
import type { Board } from "./board";
import { editor } from "./host";
import type { Palette } from "./palette";

const ARROWS: Partial<Record<string, [number, number]>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

function hasControl(event: KeyboardEvent): boolean {
  return (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
}

function textCommand({ key, shiftKey }: KeyboardEvent): TextCommand | undefined {
  const commands: Partial<Record<string, TextCommand>> = shiftKey
    ? { z: "redo" }
    : { z: "undo", y: "redo", s: "save" };
  return commands[key.toLowerCase()];
}

/** Says whether the key meant anything. */
function press(event: KeyboardEvent, board: Board, palette: Palette): boolean {
  const { key, shiftKey, altKey } = event;
  const control = hasControl(event);
  const arrow = altKey ? undefined : ARROWS[key];
  if (arrow) {
    const cell = board.neighbour(...arrow);
    board.select((selection) => {
      if (control) {
        selection.cursor = cell;
      } else if (shiftKey) {
        if (selection.cells.length === 0) {
          selection.start(selection.cursor);
        }
        selection.extend(cell);
      } else {
        selection.start(cell);
      }
    });
  } else if (key === "Enter") {
    if (control) {
      board.goToText();
    } else if (board.task) {
      palette.commit();
    } else if (!board.edit()) {
      palette.focus();
    }
  } else if (control) {
    return false;
  } else if (key === "Escape" && board.task) {
    board.setTask(undefined);
  } else if (key === " " || key === "|" || key === "Escape") {
    board.select((selection) => {
      if (key === " ") {
        selection.toggle(selection.cursor);
      } else if (key === "|") {
        selection.startGroup();
      } else {
        selection.clear();
      }
    });
  } else if (key === "Delete" || key === "Backspace") {
    board.erase();
  } else if (/^.$/u.test(key) && !altKey) {
    board.type(key, event.timeStamp);
  } else {
    return false;
  }
  return true;
}

export function listenToKeys(board: Board, palette: Palette): void {
  // VS Code gives the focus to the page as a whole, as after an undo.
  window.addEventListener("focus", () => {
    if (document.activeElement === document.body) {
      board.element.focus();
    }
  });
  // After a click on a button or a check box, undo and save are still meant for the text.
  document.body.addEventListener("keydown", (event) => {
    const isInField = event.target instanceof HTMLInputElement && event.target.type === "text";
    const command = hasControl(event) ? textCommand(event) : undefined;
    if (command && (command === "save" || !isInField)) {
      event.preventDefault();
      event.stopPropagation();
      if (command !== "undo" || !board.undoStroke()) {
        editor.postMessage({ type: "command", command });
      }
    }
  });
  board.element.addEventListener("keydown", (event) => {
    if (press(event, board, palette)) {
      event.preventDefault();
      // VS Code would act on the key as well.
      event.stopPropagation();
    }
  });
}
