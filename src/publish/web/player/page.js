// The page's data, its words, and the elements that every game uses.

/** @type {unknown} */
const parsedData = JSON.parse(document.getElementById("data")?.textContent ?? "");
export const data = /** @type {PageData} */ (parsedData);

/**
 * The exporter finds what to translate by looking for calls of this with a string in place.
 * @param {string} english
 * @param {(string | number)[]} parts
 */
export function say(english, ...parts) {
  const template = data.translations[english] ?? english;
  return template.replace(/\{(\d)\}/g, (_, index) => String(parts[Number(index)]));
}

/** @param {Puzzle} puzzle */
export function reveal(puzzle) {
  let state = parseInt(puzzle.id.slice(-8), 16);
  const bytes = Uint8Array.from(atob(puzzle.secret), (character) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return character.charCodeAt(0) ^ (state >>> 24);
  });
  /** @type {unknown} */
  const secret = JSON.parse(new TextDecoder().decode(bytes));
  return /** @type {Secret} */ (secret);
}

/**
 * A string among the children is always text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    made.setAttribute(name, value);
  }
  made.append(...children);
  return made;
}

/**
 * @param {string} label
 * @param {() => void} action
 */
export function button(label, action) {
  const made = element("button", { type: "button" }, label);
  made.addEventListener("click", action);
  // The keys should go on working in the grid after a click.
  made.addEventListener("mousedown", (event) => {
    event.preventDefault();
  });
  return made;
}

export const statusLine = element("p", { role: "status", class: "status" });

/** @param {string} text */
export function announce(text) {
  statusLine.textContent = text;
}
