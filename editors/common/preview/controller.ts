// Decides what the preview shows, and when, in whichever editor it stands beside.

import type { Position, Range } from "vscode-languageserver-protocol";
import type { Replacement } from "../difference";
import { messageOf } from "../errors";
import type { HintStage, Operation, PreviewParams, PreviewResult } from "../protocol";
import { nextStage, type FromPage, type Layers, type TextCommand, type ToPage } from "./messages";

/** One keystroke fires several events. The wait joins them, and lets the edit go out first. */
const REDRAW_DELAY_MS = 20;

/** A quick drawing comes first. If its summary is only a guess, a patient one follows. */
type Pace = "quick" | "patient";

const NO_LAYERS: Layers = {
  candidates: false,
  trueCandidates: false,
  solution: false,
  step: null,
  hint: null,
  stall: false,
  band: null,
  suggest: false,
};

/** The text, which is the preview's only state. */
export interface PreviewedText {
  uri: string;
  cursor: Position;
  offsetAt(position: Position): number;
  positionAt(offset: number): Position;
  select(range: Range, takeFocus: boolean): Promise<void> | void;
  /** Makes one edit, which one undo takes back. Throws the reason if there is none. */
  operate(operation: Operation, version: number | undefined): Promise<void>;
  run(command: TextCommand): Promise<void> | void;
}

export interface PreviewHost {
  text(): PreviewedText | undefined;
  request(params: PreviewParams, signal: AbortSignal): Promise<PreviewResult | null>;
  post(message: ToPage): void;
  complain(message: string): void;
}

function compare(one: Position, other: Position): number {
  return one.line - other.line || one.character - other.character;
}

export class PreviewController {
  private layers: Layers;
  private shown: PreviewResult | null = null;
  /** Where the first cell of the last puzzle shown is now. It tells that puzzle from others. */
  private firstCell: number | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private request: AbortController | undefined;
  /** Messages take turns, so that each gesture works on the text that the last one left. */
  private lastTurn = Promise.resolve();

  constructor(
    private readonly host: PreviewHost,
    layers?: Partial<Layers>,
  ) {
    this.layers = { ...NO_LAYERS, ...layers };
  }

  receive(message: FromPage): void {
    this.lastTurn = this.lastTurn
      .then(() => this.carryOut(message))
      .catch((error: unknown) => {
        this.host.complain(messageOf(error));
      });
  }

  /** Without a stage, it tells a little more each time. */
  showHint(stage?: HintStage): void {
    const { hint, step } = this.layers;
    this.layers = { ...this.layers, hint: stage ?? nextStage(hint) ?? hint, step: hint && step };
    // The hint is for the puzzle under the cursor, whichever was drawn last.
    this.firstCell = undefined;
    this.redrawSoon();
  }

  onOtherText(): void {
    this.shown = null;
    this.firstCell = undefined;
    this.leaveSteps();
  }

  /** The last of the changes comes first. */
  onEdit(changes: readonly Replacement[]): void {
    for (const { rangeOffset, rangeLength, text } of changes) {
      if (this.firstCell !== undefined && rangeOffset + rangeLength <= this.firstCell) {
        this.firstCell += text.length - rangeLength;
      }
    }
    if (changes.length > 0 && this.layers.hint) {
      // The solver has moved on.
      this.leaveSteps();
    }
    // A search for clues after every key would hold up the board.
    this.layers = { ...this.layers, suggest: this.layers.suggest && changes.length === 0 };
    this.redrawSoon();
  }

  onCursor(): void {
    const [cursor, range] = [this.host.text()?.cursor, this.shown?.range];
    // The end of one puzzle may be the start of the next. A redraw under way is for the old cursor.
    const isInside =
      cursor && range && compare(range.start, cursor) <= 0 && compare(cursor, range.end) < 0;
    if (isInside && !this.request) {
      this.markCursor();
    } else {
      this.redrawSoon();
    }
  }

  redrawSoon(pace: Pace = "quick"): void {
    this.cancelRedraw();
    const request = new AbortController();
    this.request = request;
    this.timer = setTimeout(() => void this.redraw(pace, request.signal), REDRAW_DELAY_MS);
  }

  cancelRedraw(): void {
    clearTimeout(this.timer);
    this.request?.abort();
    this.request = undefined;
  }

  private leaveSteps(): void {
    this.layers = { ...this.layers, step: null, hint: null };
  }

  private async carryOut(message: FromPage): Promise<void> {
    const text = this.host.text();
    switch (message.type) {
      // VS Code loads the page again each time that it comes into view.
      case "ready":
        this.redrawSoon();
        break;
      case "layers":
        this.layers = message.layers;
        this.redrawSoon();
        break;
      case "reveal": {
        const { what, index, takeFocus } = message;
        const range =
          what === "cell" ? this.shown?.cells[index] : this.shown?.constraints[index]?.range;
        if (range) {
          await text?.select(range, takeFocus);
        }
        break;
      }
      case "operation":
        if (text) {
          const { operation, version } = message;
          const refusal = await text.operate(operation, version).then(() => null, messageOf);
          this.host.post({ type: "outcome", operation, refusal });
        }
        break;
      case "command":
        await text?.run(message.command);
        break;
    }
  }

  private async redraw(pace: Pace, signal: AbortSignal): Promise<void> {
    const answer = await this.askServer(pace, signal).catch(messageOf);
    if (signal.aborted) {
      return;
    }
    this.request = undefined;
    if (typeof answer === "string") {
      this.shown = null;
      this.host.post({ type: "notice", text: answer });
      return;
    }
    const [text, { start }] = [this.host.text(), answer.cells[0] ?? answer.range];
    const previous = this.firstCell === undefined ? start : text?.positionAt(this.firstCell);
    const samePuzzle = previous?.line === start.line;
    this.firstCell = text?.offsetAt(start);
    this.shown = answer;
    if ((this.layers.step !== null || this.layers.hint) && !samePuzzle) {
      // The step belonged to the puzzle that the cursor has left.
      this.leaveSteps();
      this.redrawSoon();
      return;
    }
    this.host.post({ type: "drawing", drawing: answer, layers: this.layers });
    this.markCursor();
    if (answer.pending) {
      this.redrawSoon();
    } else if (answer.hasty) {
      this.redrawSoon("patient");
    }
  }

  /** Gives the puzzle under the cursor, or the reason why there is none. */
  private async askServer(pace: Pace, signal: AbortSignal): Promise<PreviewResult | string> {
    const text = this.host.text();
    if (!text) {
      return "Open a sudoku or a word grid to see it here.";
    }
    const place = { textDocument: { uri: text.uri }, position: text.cursor };
    const params = { ...place, ...this.layers, patient: pace === "patient" };
    return (await this.host.request(params, signal)) ?? "There is no puzzle at the cursor.";
  }

  private markCursor(): void {
    const cursor = this.host.text()?.cursor;
    const isAtCursor = ({ start, end }: Range) =>
      cursor && compare(start, cursor) <= 0 && compare(cursor, end) <= 0;
    // In a packed row the cursor touches two cells; the one after it wins.
    const cell = this.shown?.cells.findLastIndex(isAtCursor) ?? -1;
    this.host.post({ type: "cursor", cell: cell < 0 ? null : cell });
  }
}
