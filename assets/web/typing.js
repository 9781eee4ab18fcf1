// The sheet in which damage or a note is typed. Nothing that the game does meanwhile disturbs it.

import { find, make, write } from "./page.js";

/** @import { Act, Entry } from "./wire" */

const sheet = find("typing-sheet", HTMLDialogElement);
const field = find("typed", HTMLInputElement);
let key = "";

/**
 * A button that opens the sheet.
 * @param {Entry} entry
 * @param {Node | string} content
 */
export function entryButton({ value, is_number, set }, content) {
  const element = make("button", "", content);
  element.setAttribute("aria-label", set.name);
  element.toggleAttribute("disabled", set.key === null);
  element.addEventListener("click", () => {
    key = set.key ?? "";
    write(find("typing-title", HTMLElement), set.name);
    Object.assign(field, { value, inputMode: is_number ? "numeric" : "text" });
    sheet.showModal();
    field.select();
  });
  return element;
}

/** @param {(act: Act) => void} send */
export function whenTyped(send) {
  find("typing", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    sheet.close();
    send({ type: { key, text: field.value } });
  });
}
