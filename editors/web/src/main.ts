// The page. The fragment of its address says what it shows: nothing, `draft=ID` or `text=…`.

import type { EditorView } from "@codemirror/view";
import { attempt, element, notify } from "./dom";
import * as drafts from "./drafts";
import { client } from "./server";
import { contentOf } from "./sharing";
import { listDrafts, setUpStart } from "./start";
import * as workbench from "./workbench";

function showStart(): void {
  workbench.close();
  listDrafts();
  [element("start").hidden, element("work").hidden] = [false, true];
}

function showDraft(id: string): EditorView {
  const draft = drafts.find(id);
  if (!draft) {
    throw new Error("That draft is not in this browser. To pass one on, choose Share");
  }
  [element("start").hidden, element("work").hidden] = [true, false];
  const view = workbench.show(draft);
  // On a tablet, that would cover half of the screen with a keyboard.
  if (!matchMedia("(pointer: coarse)").matches) {
    view.focus();
  }
  return view;
}

function begin(content: drafts.Content, way: "pushState" | "replaceState" = "pushState") {
  notify("");
  const id = drafts.add(content);
  history[way](null, "", `#draft=${id}`);
  return showDraft(id);
}

async function followAddress(): Promise<void> {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const [id, text] = [fragment.get("draft"), fragment.get("text")];
  notify("");
  showStart();
  if (id !== null) {
    showDraft(id);
  } else if (text !== null) {
    begin(await contentOf(text), "replaceState");
  }
}

setUpStart(begin);
addEventListener("hashchange", () => void attempt(followAddress));
void attempt(followAddress);

// What is only needed later is fetched once the server is running. Plain HTTP has no service workers.
void client.initializing.then(() =>
  "serviceWorker" in navigator ? navigator.serviceWorker.register("offline-worker.js") : undefined,
);
