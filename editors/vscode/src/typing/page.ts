import * as vscode from "vscode";
import { toRange } from "../documents";
import { FORMS } from "../../../common/protocol";
import type { Server } from "../server";
import { Grid, type Caret, type Key } from "../../../common/grid";

/** The text as the keys so far leave it, and the grids in one part of it. */
export class Page {
  private readonly lines: string[];
  private readonly lineEnd: string;
  private grids: Grid[] = [];
  /** It is there once the server has answered. */
  range: vscode.Range | undefined;
  readonly ready: Promise<void>;
  /** Whether a key has been typed outside the grids, whose places are then not known. */
  isOrdinary = false;

  constructor(server: Server, { document, selection }: vscode.TextEditor) {
    this.lineEnd = document.eol === vscode.EndOfLine.LF ? "\n" : "\r\n";
    this.lines = document.getText().split(this.lineEnd);
    const { line, character } = selection.active;
    const { version } = document;
    const params = {
      textDocument: { uri: document.uri.toString() },
      position: { line, character },
    };
    this.ready = server.request(FORMS, params).then(
      (answer) => {
        if (answer?.version === version) {
          this.grids = answer.forms.map((form) => new Grid(form, this.lines));
          this.range = toRange(answer.range);
        }
      },
      // Without a server, keys do what they do in any text.
      () => undefined,
    );
  }

  get text(): string {
    return this.lines.join(this.lineEnd);
  }

  positionAt(offset: number): vscode.Position {
    const ahead = this.text.slice(0, offset).split(this.lineEnd);
    return new vscode.Position(ahead.length - 1, ahead.at(-1)?.length ?? 0);
  }

  /** Gives nothing unless every cursor is in a grid. */
  carets(cursors: readonly vscode.Range[]): Caret[] | undefined {
    const caret = ({ start, end }: vscode.Range) =>
      this.grids.map((grid) => grid.caretAt(start, end)).find(Boolean);
    const carets = cursors.map(caret);
    return carets.every((one) => one !== undefined) ? carets : undefined;
  }

  /** Types as in any text, and gives the new cursor. */
  typeOrdinary({ line, character }: vscode.Position, key: Key): vscode.Position {
    this.grids = [];
    this.isOrdinary = true;
    const old = this.lines[line] ?? "";
    const ahead = old.slice(0, character);
    const behind = old.slice(character).replace(key === "Delete" ? /^./u : "", "");
    const typed = { Enter: [ahead, ""], Backspace: [ahead.replace(/.$/u, "")], Delete: [ahead] };
    const lines = key in typed ? typed[key as keyof typeof typed] : [ahead + key];
    const last = lines.pop() ?? "";
    this.lines.splice(line, 1, ...lines, last + behind);
    return new vscode.Position(line + lines.length, last.length);
  }
}
