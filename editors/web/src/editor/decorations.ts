// The colours of the text, and the verdict or the button above each puzzle.

import { StateEffect, StateField, type Extension, type Range } from "@codemirror/state";
import { Decoration, EditorView, WidgetType, type DecorationSet } from "@codemirror/view";
import type { CodeLens, Command, SemanticTokens } from "vscode-languageserver-protocol";
import { button, make } from "../dom";
import { client, request } from "../server";
import { execute } from "./actions";
import { follower } from "./follower";
import { identify, offsetAt, rangeOf } from "./text";

/** An old verdict may stand for so long, so that a quick one does not flicker. */
const STALE_MS = 250;
const CHECKING: Command = { title: "Checking…", command: "" };

type Show = (decorations: Range<Decoration>[]) => void;

/** Decorations that move with the text until `refresh` replaces them. */
function layer(
  refresh: (view: EditorView, signal: AbortSignal, show: Show, old: DecorationSet) => Promise<void>,
): Extension {
  const replace = StateEffect.define<DecorationSet>();
  const field = StateField.define({
    create: () => Decoration.none,
    update: (old, { effects, changes }) =>
      effects.find((it) => it.is(replace))?.value ?? old.map(changes),
    provide: (own) => EditorView.decorations.from(own),
  });
  const followText = follower(
    ({ docChanged, viewportMoved }) => docChanged || viewportMoved,
    (view, signal) => {
      const show: Show = (all) => {
        if (!signal.aborted) {
          view.dispatch({ effects: replace.of(Decoration.set(all, true)) });
        }
      };
      return refresh(view, signal, show, view.state.field(field));
    },
  );
  return [field, followText];
}

export const colours = layer(async (view, signal, show) => {
  const { doc } = view.state;
  const params = { textDocument: identify(view), range: rangeOf(doc, view.viewport) };
  const tokens = await request<SemanticTokens>("textDocument/semanticTokens/range", params, signal);
  const names = client.serverCapabilities?.semanticTokensProvider?.legend.tokenTypes ?? [];
  const marks = [];
  for (let [at, line, character] = [0, 0, 0]; at < tokens.data.length; at += 5) {
    const [down = 0, right = 0, length = 1, type = 0] = tokens.data.slice(at, at + 4);
    [line, character] = [line + down, (down > 0 ? 0 : character) + right];
    const from = offsetAt(doc, { line, character });
    marks.push(Decoration.mark({ class: `token-${names[type] ?? ""}` }).range(from, from + length));
  }
  show(marks);
});

class Lens extends WidgetType {
  constructor(private readonly command: Command) {
    super();
  }

  override eq(other: Lens): boolean {
    return JSON.stringify(other.command) === JSON.stringify(this.command);
  }

  toDOM(view: EditorView): HTMLElement {
    const { title, command } = this.command;
    const content = command ? button(title, () => execute(view, this.command), "primary") : title;
    return make("div", { className: "lens" }, content);
  }
}

function above(lineStart: number, command: Command): Range<Decoration> {
  return Decoration.widget({ widget: new Lens(command), block: true, side: -1 }).range(lineStart);
}

export const lenses = layer(async (view, signal, show, old) => {
  const { doc } = view.state;
  const stale = setTimeout(() => {
    const places: Range<Decoration>[] = [];
    old.between(0, doc.length, (from) => void places.push(above(doc.lineAt(from).from, CHECKING)));
    show(places);
  }, STALE_MS);
  const params = { textDocument: identify(view) };
  const all = await request<CodeLens[]>("textDocument/codeLens", params, signal);
  clearTimeout(stale);
  const startOf = ({ range }: CodeLens) => offsetAt(doc, { ...range.start, character: 0 });
  const { from, to } = view.viewport;
  const near = all.filter((lens) => from <= startOf(lens) && startOf(lens) <= to);
  const showNear = () => {
    show(near.map((lens) => above(startOf(lens), lens.command ?? CHECKING)));
  };
  showNear();
  const resolve = async (lens: CodeLens) => {
    lens.command = (await request<CodeLens>("codeLens/resolve", lens, signal)).command;
    showNear();
  };
  await Promise.all(near.filter(({ command }) => !command).map(resolve));
});
