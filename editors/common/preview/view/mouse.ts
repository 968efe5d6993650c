// What the mouse does on the board.

import type { Board } from "./board";

/** A drag takes a cell only this near its middle, so that it can cross a corner diagonally. */
const DRAG_RADIUS = 0.45;
/** In pixels. The outline of a cage is too thin to hit exactly. */
const NEAR_MISSES = [0, -3, 3];

function shapeAt(x: number, y: number, selector: string): SVGElement | undefined {
  const shapes = document.elementsFromPoint(x, y).filter((one) => one instanceof SVGElement);
  return shapes.find((shape) => shape.matches(selector));
}

function constraintAt({ x, y }: MouseEvent): number | undefined {
  const near = NEAR_MISSES.map((by) => shapeAt(x + by, y + by, "[data-constraint]"));
  const mark = near.find((shape) => shape !== undefined);
  return mark && Number(mark.dataset.constraint);
}

function isNearMiddle({ x, y }: MouseEvent, cell: SVGElement): boolean {
  const { left, top, width, height } = cell.getBoundingClientRect();
  return Math.hypot((x - left) / width - 0.5, (y - top) / height - 0.5) < DRAG_RADIUS;
}

export function listenToMouse(board: Board): void {
  let gesture: "click" | "drag" | undefined;

  board.element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) {
      return;
    }
    // A redraw replaces the shapes, so the drag must not depend on the one that it started on.
    board.element.setPointerCapture(event.pointerId);
    const adds = event.ctrlKey || event.metaKey || event.shiftKey;
    gesture = adds || event.altKey ? "drag" : "click";
    const cell = shapeAt(event.x, event.y, ".cell")?.dataset.cell;
    board.select((selection) => {
      if (event.altKey) {
        selection.startGroup();
      }
      if (cell === undefined) {
        selection.clear();
      } else if (adds) {
        selection.toggle(Number(cell));
      } else {
        selection.start(Number(cell));
      }
    });
  });

  board.element.addEventListener("pointermove", (event) => {
    const shape = gesture && shapeAt(event.x, event.y, ".cell");
    const cell = Number(shape?.dataset.cell);
    if (shape && cell !== board.selection.cursor && isNearMiddle(event, shape)) {
      gesture = "drag";
      board.select((selection) => {
        selection.extend(cell);
      });
    }
  });

  board.element.addEventListener("lostpointercapture", () => (gesture = undefined));

  board.element.addEventListener("pointerup", (event) => {
    // A digit lies on top of whatever is drawn in its cell.
    const cell = shapeAt(event.x, event.y, ".cell");
    const isOnDigit =
      cell && board.hasGiven(Number(cell.dataset.cell)) && isNearMiddle(event, cell);
    const mayPick = gesture === "click" && !board.task && !isOnDigit;
    const constraint = mayPick ? constraintAt(event) : undefined;
    if (constraint !== undefined) {
      board.pick(constraint);
    }
  });

  board.element.addEventListener("dblclick", () => {
    if (!board.task) {
      board.goToText();
    }
  });
}
