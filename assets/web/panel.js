// The words and buttons of a player's screen. A button carries its key, and the page listens for all of them at once.

import { css, find, make, write } from "./page.js";

/** @import { Button, Card, Panel, Remark, Rgba, ShipRow, Side } from "./wire" */

/** @type {Map<string, string>} What each list was last filled from. */
const filledFrom = new Map();
/** @type {string | undefined} */
let shipShown;

/**
 * @param {Panel | null} panel `null` while no game is open.
 * @param {string | null} side
 */
export function showPanel(panel, side) {
  const line = panel?.line ?? { tone: "plain", text: "No game is open" };
  const isNewLine = find("line", HTMLElement).textContent !== line.text;
  write(find("line", HTMLElement), line.text, line.tone);
  write(find("detail", HTMLElement), panel?.detail ?? "Start one at the computer, and it will appear here.");
  write(find("turn", HTMLElement), `Turn ${panel?.turn}${side === null ? "" : ` · ${side}`}`).hidden = !panel;
  write(find("camera-state", HTMLElement), panel?.camera?.text ?? "", panel?.camera?.tone).hidden = !panel?.camera;
  find("open-ships", HTMLButtonElement).disabled = !panel;
  offer("undo", panel?.undo);
  offer("redo", panel?.redo);
  offer("end-turn", panel?.end_turn);
  fill("answers", panel?.answers, (answers) => answers.map((answer, index) => button(answer, index ? "" : "primary")));
  fill("fights", panel?.fights, (fights) => fights.map((fight) => button(fight, "row")));
  fill("ships", panel?.ships, (ships) => ships.map(shipRow));
  fill("sides", panel?.sides, sideChoices);
  fill("card", panel?.card, card).hidden = !panel?.card;
  // A new instruction comes first. Otherwise a ship that has just been picked is what the player wants to read.
  if (isNewLine || (shipShown && !panel?.card)) find("words", HTMLElement).scrollTop = 0;
  else if (panel?.card?.name !== shipShown) find("card", HTMLElement).scrollIntoView();
  shipShown = panel?.card?.name;
}

/**
 * Leaves a list alone unless it has changed, so that no button is replaced under a finger.
 * @template T
 * @param {string} id
 * @param {T | null | undefined} data
 * @param {(data: T) => HTMLElement[]} build
 */
function fill(id, data, build) {
  const [element, json] = [find(id, HTMLElement), JSON.stringify(data)];
  if (filledFrom.get(id) !== json) element.replaceChildren(...(data ? build(data) : []));
  filledFrom.set(id, json);
  return element;
}

/**
 * @param {string} id
 * @param {Button | null | undefined} offered
 */
function offer(id, offered) {
  Object.assign(find(id, HTMLButtonElement), { disabled: !offered, value: offered?.key ?? "" });
}

/**
 * @param {Button} offered
 * @param {(Node | string)[]} content
 */
function button({ label, key, ticked }, className = "", content = [label]) {
  const element = make("button", className, ...content);
  if (ticked !== null) element.setAttribute("aria-pressed", String(ticked));
  return Object.assign(element, { value: key });
}

/** @param {Rgba} colour */
function dot(colour) {
  const element = make("span", "dot");
  element.style.background = css(colour);
  return element;
}

/** @param {Remark} remark */
const remark = ({ text, tone }, tag = "span") => write(make(tag, ""), text, tone);

/** @param {ShipRow} ship */
function shipRow({ choose, colour, speed, state }) {
  return button(choose, "row", [dot(colour), make("span", "", choose.label), make("span", "aside", speed), remark(state)]);
}

/** @param {Side[]} sides */
function sideChoices(sides) {
  const choices = sides.map(({ name, colour }) => {
    const choice = make("button", "row", dot(colour), make("span", "", name));
    choice.dataset.side = name;
    return choice;
  });
  return [...choices, make("button", "", "Just watch")];
}

/** @param {Card} ship */
function card({ name, colour, speed, warnings, shots, facts, buttons }) {
  const shotRows = shots.flatMap(({ target, figures, verdict, tone, why }) => [
    make("p", "row", make("strong", "", target), make("span", "aside", figures), remark({ text: verdict, tone })),
    ...(why ? [make("p", "aside small", why)] : []),
  ]);
  return [
    make("p", "row", dot(colour), make("strong", "", name), make("span", "aside", speed)),
    ...warnings.map((warning) => remark(warning, "p")),
    ...(shots.length ? [make("h3", "", "Shots"), ...shotRows] : []),
    ...buttons.map((row) => make("div", "buttons", ...row.map((each) => button(each)))),
    make("dl", "", ...facts.flatMap(([term, value]) => [make("dt", "", term), make("dd", "", value)])),
  ];
}
