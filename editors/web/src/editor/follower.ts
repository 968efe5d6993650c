import type { Extension } from "@codemirror/state";
import { ViewPlugin, type EditorView, type ViewUpdate } from "@codemirror/view";

/** It joins the keys of a quick typist, and lets the diagnostics go first. */
const DELAY_MS = 40;

/**
 * Runs `refresh` at the start and after each update that calls for it. The next such update aborts it.
 * What it asks of the server fails only because it is out of date.
 */
export function follower(
  isDue: (update: ViewUpdate) => boolean,
  refresh: (view: EditorView, signal: AbortSignal) => Promise<void>,
): Extension {
  return ViewPlugin.define((view) => {
    let stop: () => void;
    const start = () => {
      const controller = new AbortController();
      const run = () => void refresh(view, controller.signal).catch(() => undefined);
      const timer = setTimeout(run, DELAY_MS);
      stop = () => {
        clearTimeout(timer);
        controller.abort();
      };
    };
    start();
    return {
      update(update) {
        if (isDue(update)) {
          stop();
          start();
        }
      },
      destroy() {
        stop();
      },
    };
  });
}
