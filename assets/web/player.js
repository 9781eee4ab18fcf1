// A player's screen: keeps its view up to date, and sends what is tapped and pressed.

import { showMagnifier } from "./magnifier.js";
import { holdingNewButtons, isHeld } from "./new_buttons.js";
import { notify, showNotices } from "./notices.js";
import { applyTheme, find, followPhonesTheme, pause, showTrouble, stayAwake, write } from "./page.js";
import { showPanel } from "./panel.js";
import { explain, isFinal, page, post } from "./server.js";
import { keptOnPhone } from "./storage.js";
import { Table } from "./table.js";
import { whenTyped } from "./typing.js";

/** @import { Act, ActReply, ActRequest, GameView, ViewRequest } from "./wire" */

const RETRY_MS = 1000;
/** While the table is dragged, new paint is asked for no more often than this. */
const BETWEEN_ASKINGS_MS = 80;
const REST_MS = 30;
const NO_CONTENT = 204;

/** @type {GameView | null} */
let view = null;
/** @type {string | null} The server's tag for `view`. */
let seen = null;
let newestPoll = 0;
let askingTimer = 0;
let isActing = false;
let spoken = "";

const table = new Table(find("table", HTMLCanvasElement), askAgainSoon, act);
const [sidesSheet, shipsSheet, moreSheet, historySheet] = ["sides", "ships", "more", "history"].map((name) => find(`${name}-sheet`, HTMLDialogElement));

/** @returns {string | null} */
const chosenSide = () => JSON.parse(keptOnPhone.side ?? "null");

/** Only this phone knows it, so nobody else can have the side that it holds. */
const phoneNumber = () => Number((keptOnPhone.phone ??= crypto.getRandomValues(new Uint16Array(3)).reduce((sum, part) => sum * 65536 + part, 0)));

/** Asks for one view after another, until it is called again with something new to say. */
async function poll() {
  const thisPoll = ++newestPoll;
  while (thisPoll === newestPoll) {
    const settings = { is_light: applyTheme() === "light", wants_picture: keptOnPhone.backdrop !== "map", wants_history: historySheet.open };
    try {
      /** @type {ViewRequest} */
      const asked = { page, side: chosenSide(), phone: phoneNumber(), seen, viewport: table.viewport, ...settings };
      const response = await post("view", asked);
      const next = response.status === NO_CONTENT ? view : await response.json();
      if (thisPoll !== newestPoll) return;
      seen = response.headers.get("etag") ?? seen;
      showTrouble(null);
      show(next);
      // A copy of this tab has the same number, and each would end the other's wait without rest.
      if (response.status === NO_CONTENT) await pause(REST_MS);
    } catch (error) {
      if (thisPoll !== newestPoll) return;
      seen = null;
      showTrouble(explain(error));
      if (isFinal(error)) return shutOut();
      await pause(RETRY_MS);
    }
  }
}

function askAgainSoon() {
  find("fit", HTMLElement).hidden = table.isFitted;
  askingTimer ||= setTimeout(() => {
    askingTimer = 0;
    void poll();
  }, BETWEEN_ASKINGS_MS);
}

/** @param {GameView | null} next */
function show(next) {
  view = next;
  holdingNewButtons(() => {
    if (next) showNotices(next.panel.notices);
    find("unsaved", HTMLElement).hidden = !next?.is_unsaved;
    showPanel(next?.panel ?? null);
  });
  table.show(view?.drawing ?? null);
  find("fit", HTMLElement).hidden = table.isFitted;
  showMagnifier(view?.drawing.magnifier ?? null);
  const sides = view?.panel.sides.map(([name]) => name) ?? [];
  const side = chosenSide();
  const refusal = view?.seat_refusal;
  write(find("seat-refusal", HTMLElement), refusal?.why ?? "").hidden = !refusal;
  if (refusal && !refusal.must_choose) {
    notify({ ink: "warning", text: refusal.why });
    prefer("side", JSON.stringify(view?.panel.side));
  }
  const mustChoose = keptOnPhone.side === undefined || refusal?.must_choose || (side !== null && !sides.includes(side));
  if (mustChoose && sides.length && !sidesSheet.open) open(sidesSheet);
  speak();
}

/** A game that no longer moves must not be mistaken for the present one. */
function shutOut() {
  show(null);
  write(find("line", HTMLElement), "Not connected");
  write(find("detail", HTMLElement), "Scan the code under Use phones, at the computer.");
  sidesSheet.close();
}

/**
 * One at a time, so that a double tap does not press twice.
 * @param {Act} act
 */
async function act(act) {
  if (!view || isActing) return;
  isActing = true;
  try {
    /** @type {ActRequest} */
    const asked = { page, revision: view.revision, act };
    /** @type {ActReply} */
    const { refusal } = await (await post("act", asked)).json();
    if (refusal) notify({ ink: "warning", text: refusal });
  } catch (error) {
    notify({ ink: "danger", text: explain(error) });
  }
  isActing = false;
}

function speak() {
  const line = keptOnPhone.speak === "true" ? (view?.panel.line.text ?? "") : "";
  if (line === spoken || !window.speechSynthesis) return;
  spoken = line;
  speechSynthesis.cancel();
  if (line) speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(line), { lang: "en" }));
}

/** @param {HTMLDialogElement} sheet */
function open(sheet) {
  holdingNewButtons(() => sheet.showModal());
  // Otherwise its first button would look chosen.
  sheet.focus();
}

/**
 * @param {string} id
 * @param {"click" | "change"} type
 * @param {(target: HTMLElement) => void} listener
 */
function on(id, type, listener) {
  find(id, HTMLElement).addEventListener(type, (event) => listener(/** @type {HTMLElement} */ (event.target)));
}

/**
 * @param {string} name
 * @param {string} value
 */
function prefer(name, value) {
  keptOnPhone[name] = value;
  void poll();
}

/** @param {Event} event */
function stopIfTooSoon(event) {
  const button = event.target instanceof Element && event.target.closest("button");
  if (button && isHeld(button)) event.stopPropagation();
}

/** An iPhone drops all that a page says, until it has said something during a tap. */
function unlockSpeech() {
  if (keptOnPhone.speak === "true") window.speechSynthesis?.speak(new SpeechSynthesisUtterance(""));
}

document.addEventListener("click", stopIfTooSoon, { capture: true });
document.addEventListener("click", unlockSpeech, { once: true });
document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const button = target.closest("button");
  if (button?.value) void act({ press: button.value });
  // A tap outside a sheet counts as one on the sheet itself.
  if (button || (target instanceof HTMLDialogElement && target !== sidesSheet)) {
    holdingNewButtons(() => target.closest("dialog")?.close());
  }
});
on("sides", "click", (target) => {
  const choice = target.closest("button");
  if (!choice) return;
  keptOnPhone.turns = 0;
  // A number that has been released can hold no side again.
  if (view?.seat_refusal?.must_choose) delete keptOnPhone.phone;
  prefer("side", JSON.stringify(choice.dataset.side ?? null));
});
on("open-ships", "click", () => open(shipsSheet));
on("open-more", "click", () => open(moreSheet));
on("open-history", "click", () => {
  open(historySheet);
  void poll();
});
whenTyped(act);
on("change-side", "click", () => view && open(sidesSheet));
on("turn-view", "click", () => table.turn());
on("fit", "click", () => table.fit());

const [speaks, showsPicture] = ["speak", "show-picture"].map((id) => find(id, HTMLInputElement));
const theme = find("theme", HTMLSelectElement);
speaks.checked = keptOnPhone.speak === "true";
showsPicture.checked = keptOnPhone.backdrop !== "map";
theme.value = keptOnPhone.theme ?? "";
on("speak", "change", () => {
  keptOnPhone.speak = String(speaks.checked);
  speak();
});
on("show-picture", "change", () => prefer("backdrop", showsPicture.checked ? "picture" : "map"));
on("theme", "change", () => prefer("theme", theme.value));

followPhonesTheme(poll);
addEventListener("online", poll);
document.addEventListener("visibilitychange", () => document.hidden || poll());
stayAwake();
void poll();
