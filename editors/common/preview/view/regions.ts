// Jigsaw regions while they are painted. They reach the text only when each has the right size.

import type { PreviewResult } from "../../protocol";
import type { Selection } from "./selection";

const SVG = "http://www.w3.org/2000/svg";
/** In degrees. Regions that follow each other get hues that are far apart. */
const HUE_STEP = 137.5;

export class Regions {
  /** The region of each cell, after each stroke. */
  private readonly strokes: number[][];
  private stroke: number | undefined;
  private readonly columns: number;

  /** A grid without boxes starts with its rows. */
  constructor({ cells, columns, regions }: PreviewResult) {
    const region = (cell: number) =>
      regions.length > 0
        ? regions.findIndex((one) => one.includes(cell))
        : Math.floor(cell / columns);
    this.strokes = [cells.map((_, cell) => region(cell))];
    this.columns = columns;
  }

  private get owners(): number[] {
    return this.strokes.at(-1) ?? [];
  }

  get groups(): number[][] {
    const groups: number[][] = [];
    this.owners.forEach((owner, cell) => (groups[owner] ??= []).push(cell));
    return groups;
  }

  /** The selected cells join the region of the first. No region loses its last cell. */
  paint({ cells: [first, ...others], stroke }: Selection): void {
    if (stroke === this.stroke) {
      this.undo();
    }
    const owners = [...this.owners];
    const owner = first === undefined ? undefined : owners[first];
    if (owner === undefined || others.length === 0) {
      return;
    }
    for (const cell of others) {
      if (owners.filter((one) => one === owners[cell]).length > 1) {
        owners[cell] = owner;
      }
    }
    this.strokes.push(owners);
    this.stroke = stroke;
  }

  undo(): void {
    this.strokes.splice(Math.max(1, this.strokes.length - 1));
    this.stroke = undefined;
  }

  status(): string {
    return this.groups.every(({ length }) => length === this.columns)
      ? "Every region has the right size."
      : "The numbers say how many cells a region has too many or too few.";
  }

  /** Covers the grid with the regions' colours, borders and sizes. */
  draw(cells: SVGRectElement[]): SVGElement {
    const layer = document.createElementNS(SVG, "g");
    layer.id = "regions";
    const add = (name: string, attributes: Record<string, string | number>) => {
      const shape = layer.appendChild(document.createElementNS(SVG, name));
      for (const [key, value] of Object.entries(attributes)) {
        shape.setAttribute(key, String(value));
      }
      return shape;
    };
    const { owners, groups, columns } = this;
    let borders = "";
    for (const [cell, target] of cells.entries()) {
      const [x, y, side] = [
        target.x.baseVal.value,
        target.y.baseVal.value,
        target.width.baseVal.value,
      ];
      const owner = owners[cell] ?? 0;
      add("rect", { x, y, width: side, height: side, fill: `hsl(${owner * HUE_STEP} 70% 82%)` });
      borders += cell % columns > 0 && owners[cell - 1] !== owner ? `M${x} ${y}v${side}` : "";
      borders += cell >= columns && owners[cell - columns] !== owner ? `M${x} ${y}h${side}` : "";
      const surplus = groups[owner]?.[0] === cell ? groups[owner].length - columns : 0;
      if (surplus !== 0) {
        const label = add("text", {
          x: x + side / 2,
          y: y + side * 0.65,
          "font-size": side * 0.45,
        });
        label.textContent = surplus > 0 ? `+${surplus}` : `−${-surplus}`;
      }
    }
    add("path", { d: borders });
    return layer;
  }
}
