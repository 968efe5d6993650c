// The page's elements, its notice and its dialog. Text only ever goes in as text.

import { messageOf } from "../../common/errors";

export function element(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) {
    throw new Error(`the page has no #${id}`);
  }
  return found;
}

export function field(id: string): HTMLInputElement {
  return element(id) as HTMLInputElement;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

let isRemark = false;

/** An empty text takes the notice away. */
export function notify(text: string): void {
  element("notice-text").textContent = text.replace(/[^.?!]$/, "$&.");
  element("notice").hidden = !text;
  isRemark = false;
}

/** A notice about the text as it is now. */
export function remark(text: string): void {
  notify(text);
  isRemark = true;
}

export function dropRemark(): void {
  if (isRemark) {
    notify("");
  }
}

export type Action = () => unknown;

/** Whatever goes wrong becomes a notice. */
export async function attempt(action: Action): Promise<void> {
  try {
    await action();
  } catch (error) {
    notify(messageOf(error));
  }
}

/** A second click does nothing while the first is being carried out. */
export function onClick<Target extends HTMLElement>(target: Target, action: Action): Target {
  target.addEventListener("click", () => {
    if (target.ariaBusy !== "true") {
      target.ariaBusy = "true";
      void attempt(action).then(() => (target.ariaBusy = null));
    }
  });
  return target;
}

export function button(label: string, action: Action, className = ""): HTMLButtonElement {
  return onClick(make("button", { type: "button", className }, label), action);
}

const dialog = element("dialog") as HTMLDialogElement;

export function showDialog(title: string, ...content: Node[]): void {
  dialog.close();
  element("dialog-title").textContent = title;
  element("dialog-body").replaceChildren(...content);
  dialog.showModal();
}

/** A button that closes the dialog. */
export function choice(label: string, action: Action): HTMLButtonElement {
  return button(label, () => {
    dialog.close();
    return action();
  });
}

dialog.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const all: Element[] = [...dialog.querySelectorAll("button")];
  const at = all.indexOf(event.target as Element);
  if (step && at >= 0) {
    event.preventDefault();
    (all.at((at + step) % all.length) as HTMLElement).focus();
  }
});

onClick(element("dismiss"), () => {
  notify("");
});
