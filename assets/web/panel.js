// The words and buttons of a player's screen. A button carries its key, and the page listens for all of them at once.

import { find, make, write } from "./page.js";
import { entryButton } from "./typing.js";

/** @import { Button, Card, Damage, FightRow, FiringCell, Livery, Panel, Remark, RosterRow, Shooter } from "./wire" */

/** @type {Map<string, string>} What each list was last filled from. */
const filledFrom = new Map();
/** @type {string | undefined} */
let cardWanted;

/** A finger that counts damage comes back to the same button within this time. */
const COUNTING_MS = 2000;
/** @type {{ list: Element | null | undefined, at: number }} The list whose stepper was last pressed. */
let counting = { list: null, at: 0 };
find("words", HTMLElement).addEventListener("pointerdown", ({ target }) => {
  const stepper = target instanceof Element ? target.closest(".stepper") : null;
  counting = { list: stepper?.closest("#fights, #card"), at: performance.now() };
});

/** @param {Panel | null} panel `null` while no game is open. */
export function showPanel(panel) {
  const held = performance.now() - counting.at < COUNTING_MS ? counting.list : null;
  const heldTop = held?.getBoundingClientRect().top ?? 0;
  const side = panel?.side ?? null;
  const line = panel?.line ?? { ink: "plain", text: "No game is open" };
  const isNewLine = find("line", HTMLElement).textContent !== line.text;
  write(find("line", HTMLElement), line.text, line.ink);
  write(find("detail", HTMLElement), panel?.detail ?? "Start one at the computer, and it will appear here.");
  write(find("turn", HTMLElement), `Turn ${panel?.turn}${side === null ? "" : ` · ${side}`}`).hidden = !panel;
  write(find("camera-state", HTMLElement), panel?.camera?.text ?? "", panel?.camera?.ink).hidden = !panel?.camera;
  find("open-ships", HTMLButtonElement).disabled = !panel;
  offer("undo", panel?.undo);
  offer("redo", panel?.redo);
  offer("end-turn", panel?.end_turn);
  offer("finish", panel?.finish);
  const main = panel?.main_button;
  find("end-turn", HTMLElement).classList.toggle("primary", main === panel?.end_turn.label && Boolean(panel));
  fill("answers", panel && { answers: panel.answers, main }, ({ answers }) => answers.map((each) => button(each, each.label === main ? "primary" : "")));
  fill("history", panel?.history, (turns) => turns.flatMap(([turn, lines]) => [make("h3", "", `Turn ${turn}`), ...lines.map((text) => make("p", "", text))]));
  fill("fights", panel?.fights, (fights) => fights.flatMap(fightRows));
  fill("links", panel?.links, (links) => links.map(([label, address]) => link(label, `${address}?side=${encodeURIComponent(side ?? "")}`)));
  fill("shooters", panel?.shooters, (shooters) => (shooters.length ? [make("h3", "", "Fire with"), ...shooters.map(shooterButton)] : []));
  fill("ships", panel?.ships, (ships) => ships.map(rosterRow));
  fill("sides", panel?.sides, sideChoices);
  fill("card", panel?.card, card).hidden = !panel?.card;
  // A card that the player has asked for comes into view, and stays there whatever the large line says meanwhile.
  const wanted = panel?.card_is_wanted ? panel.card?.name : undefined;
  const words = find("words", HTMLElement);
  // The words above a stepper may change their length, and it must not move from under the finger.
  if (held?.hasChildNodes()) words.scrollTop += held.getBoundingClientRect().top - heldTop;
  else if (wanted === undefined && (isNewLine || cardWanted !== undefined)) words.scrollTop = 0;
  else if (wanted !== cardWanted) find("card", HTMLElement).scrollIntoView();
  cardWanted = wanted;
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
 * @param {Button | undefined} offered
 */
function offer(id, offered) {
  Object.assign(find(id, HTMLButtonElement), { disabled: !offered?.key, value: offered?.key ?? "" });
}

/**
 * @param {Button} offered
 * @param {(Node | string)[]} content
 */
export function button({ label, name, key, ticked }, className = "", content = [label]) {
  const element = make("button", className, ...content);
  if (ticked !== null) element.setAttribute("aria-pressed", String(ticked));
  if (name !== label) element.setAttribute("aria-label", name);
  return Object.assign(element, { disabled: key === null, value: key ?? "" });
}

/** @param {Button[]} offered */
const buttons = (offered) => make("div", "buttons", ...offered.map((each) => button(each)));

/** @param {Livery} livery */
const dot = ({ ink }) => write(make("span", "dot"), "", ink);

/** @param {Remark} remark */
const remark = ({ text, ink }, tag = "span") => write(make(tag, ""), text, ink);

/** @param {RosterRow} ship */
function rosterRow({ choose, livery, speed, state, is_lost }) {
  const name = make("span", is_lost ? "lost" : "", choose.label);
  return button(choose, "row", [dot(livery), name, make("span", "aside", speed), remark(state)]);
}

/**
 * @param {string} label
 * @param {string} href
 */
const link = (label, href) => Object.assign(make("a", "link", label), { href, target: "_blank" });

/** @param {Shooter} shooter */
const shooterButton = ({ look, has_fired }) => button(look, has_fired ? "spent" : "", [has_fired ? `✓ ${look.label}` : look.label]);

/** @param {FiringCell} shot */
function shotRows({ point, figures, verdict, why, declare, fire }) {
  const row = button(point, "row", [make("strong", "", point.label), make("span", "aside", figures), remark(verdict)]);
  const controls = [...(declare ? [button(declare)] : []), ...(fire ? [entryButton(fire, fire.set.label)] : [])];
  return [make("div", "shot", row, ...controls), ...(why ? [make("p", "aside small", why)] : [])];
}

/** @param {Panel["sides"]} sides */
function sideChoices(sides) {
  const choices = sides.map(([name, livery]) => {
    const choice = make("button", "row", dot(livery), make("span", "", name));
    choice.dataset.side = name;
    return choice;
  });
  return [...choices, make("button", "", "Just watch")];
}

/**
 * @param {string} caption
 * @param {Damage} damage
 * @param {Button} last
 */
function damageRow(caption, { less, total, more, typed }, last) {
  return make("div", "stepper", make("span", "aside", caption), button(less), entryButton(typed, remark(total)), button(more), button(last));
}

/**
 * A phone has room only for the ships that its player can do something about.
 * @param {FightRow} fight
 */
function fightRows({ tick, ships }) {
  const own = tick.ticked ? [] : ships.filter((ship) => ship.destroy.key !== null);
  return [button(tick, "row"), ...own.map(({ name, damage, destroy }) => damageRow(name, damage, destroy))];
}

/** @param {Card} ship */
function card({ name, livery, summary, actions, rare_actions, record, warnings, weapons, shots, facts }) {
  return [
    make("p", "row", dot(livery), make("strong", "", name), make("span", "aside", summary)),
    ...warnings.map((warning) => remark(warning, "p")),
    ...(shots.length ? [make("h3", "", "Shots"), buttons(weapons), ...shots.flatMap(shotRows)] : []),
    buttons(actions),
    ...(record ? [damageRow("Damage", record.damage, record.fired)] : []),
    ...(record ? [make("div", "buttons", entryButton(record.note, record.note.value || "Write a note…"))] : []),
    make("dl", "", ...facts.flatMap(([term, value]) => [make("dt", "", term), make("dd", "", value)])),
    buttons(rare_actions),
  ];
}
