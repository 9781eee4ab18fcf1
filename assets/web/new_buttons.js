// A button takes no tap until it has been in its place long enough to be read. Otherwise the second half of a double
// tap, or a tap that the opponent's move has just overtaken, would press what nobody meant.

const READING_MS = 450;

/** @type {WeakMap<HTMLButtonElement, number>} */
const readyAt = new WeakMap();

/**
 * Makes a change to the page, and holds back each button that it brings, moves or uncovers.
 * @param {() => void} change
 */
export function holdingNewButtons(change) {
  const before = buttonsInReach();
  change();
  for (const { button, meaning, place } of buttonsInReach()) {
    const same = before.find((old) => old.meaning === meaning && covers(old.place, place));
    hold(button, same ? (readyAt.get(same.button) ?? 0) : performance.now() + READING_MS);
  }
}

/** @param {HTMLButtonElement} button */
export const isHeld = (button) => button.hasAttribute("aria-disabled");

function buttonsInReach() {
  const buttons = [...(document.querySelector("dialog[open]") ?? document).querySelectorAll("button")];
  return buttons
    .filter((button) => !button.disabled)
    .map((button) => ({ button, meaning: meaningOf(button), place: button.getBoundingClientRect() }));
}

/**
 * A name of its own outlasts a change of key, so that "More damage" can be tapped as fast as a thumb goes.
 * @param {HTMLButtonElement} button
 */
const meaningOf = (button) => button.getAttribute("aria-label") ?? (button.value || button.textContent);

/**
 * @param {DOMRect} old
 * @param {DOMRect} now
 */
function covers(old, { x, y, width, height }) {
  const [middleX, middleY] = [x + width / 2, y + height / 2];
  return old.left <= middleX && middleX <= old.right && old.top <= middleY && middleY <= old.bottom;
}

/**
 * @param {HTMLButtonElement} button
 * @param {number} until
 */
function hold(button, until) {
  readyAt.set(button, until);
  const waitMs = until - performance.now();
  if (waitMs <= 0) return button.removeAttribute("aria-disabled");
  button.setAttribute("aria-disabled", "true");
  setTimeout(() => readyAt.get(button) === until && button.removeAttribute("aria-disabled"), waitMs);
}
