// The names of the constraints on the cursor's cell, each with its buttons.

import type { PreviewConstraint } from "../../protocol";
import { element, onSingleClick } from "./host";

export interface ConstraintActions {
  pick(index: number): void;
  edit(index: number): void;
  remove(index: number): void;
}

/** Those of the whole grid have no mark to click, and a faulty one should not need looking for. */
export function listConstraints(
  constraints: PreviewConstraint[],
  { cursor, picked }: { cursor: number; picked?: number },
  actions: ConstraintActions,
): void {
  const list = element("constraints");
  const listed = [...constraints.entries()].filter(
    ([index, { cells, faulty }]) =>
      faulty || index === picked || cells.length === 0 || cells.includes(cursor),
  );
  // Buttons that were made anew on every redraw would lose the keyboard's focus.
  const key = JSON.stringify(listed);
  if (list.dataset.key !== key) {
    list.dataset.key = key;
    list.replaceChildren(...listed.map(([index, constraint]) => item(index, constraint, actions)));
  }
  listed.forEach(([index], at) => list.children[at]?.classList.toggle("picked", index === picked));
}

function item(
  index: number,
  { name, kind, faulty }: PreviewConstraint,
  actions: ConstraintActions,
): HTMLElement {
  const made = document.createElement("li");
  made.classList.toggle("faulty", faulty);
  const add = (text: string, label: string, action: keyof ConstraintActions) => {
    const button = made.appendChild(document.createElement("button"));
    button.className = "quiet";
    button.textContent = text;
    button.title = button.ariaLabel = label;
    onSingleClick(button, () => {
      actions[action](index);
    });
  };
  add(faulty ? `⚠ ${name}` : name, faulty ? `${name} cannot be satisfied` : name, "pick");
  if (kind !== null) {
    add("Edit", `Edit: ${name}`, "edit");
  }
  add("×", `Remove: ${name}`, "remove");
  return made;
}
