// What has just happened. A notice passes by itself, unless it tells of a danger.

import { find, make, write } from "./page.js";
import { button } from "./panel.js";

/** @import { Panel, Remark } from "./wire" */

const OWN_NOTICE_SECS = 6;

const list = find("notices", HTMLElement);
/** @type {Map<string, HTMLElement> | null} The element of each notice in the last view, or `null` before the first. */
let known = null;

/** @param {Panel["notices"]} notices */
export function showNotices(notices) {
  const before = known;
  known = new Map();
  for (const [notice, dismiss] of notices) {
    const id = `${notice.serial} ${notice.text}`;
    const element = before?.get(id) ?? noticeElement(notice);
    known.set(id, element);
    // A button's key changes with the turn.
    const offered = element.querySelector("button");
    if (offered) offered.value = dismiss.key ?? "";
    if (before?.has(id)) continue;
    if (notice.secs === null) list.appendChild(element).append(button(dismiss));
    // What passed before the page was opened is no news.
    else if (before) showFor(element, notice.secs);
  }
  for (const [id, element] of before ?? []) if (!known.has(id)) element.remove();
}

/** @type {HTMLElement | undefined} */
let own;

/**
 * For what only this page knows, such as that a press did not get through.
 * @param {Remark} remark
 */
export function notify(remark) {
  own?.remove();
  own = noticeElement(remark);
  showFor(own, OWN_NOTICE_SECS);
}

/** @param {Remark} remark */
const noticeElement = ({ text, ink }) => write(make("p", "notice"), text, ink);

/**
 * @param {HTMLElement} element
 * @param {number} secs
 */
function showFor(element, secs) {
  list.append(element);
  setTimeout(() => element.remove(), 1000 * secs);
}
