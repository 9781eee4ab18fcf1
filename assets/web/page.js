// What both pages need of the browser. Text only ever enters a page as text.

import { keptOnPhone } from "./storage.js";

/** @import { Ink } from "./wire" */

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no ${id}.`);
  return found;
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * Leaves unchanged words alone, since a screen reader would say them again.
 * @param {HTMLElement} element
 * @param {string} text
 * @param {Ink} [ink]
 */
export function write(element, text, ink) {
  if (element.textContent !== text) element.textContent = text;
  if (ink) element.dataset.ink = ink;
  return element;
}

/** @param {number[]} colour */
export const css = ([red, green, blue, alpha]) => `rgb(${red} ${green} ${blue} / ${alpha / 255})`;

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {string | null} text Why nothing can be done just now, or `null` once it can. */
export function showTrouble(text) {
  write(find("trouble", HTMLElement), text ?? "").hidden = text === null;
}

const phoneIsLight = matchMedia("(prefers-color-scheme: light)");

/** @returns {"dark" | "light"} */
export function applyTheme() {
  const isLight = keptOnPhone.theme ? keptOnPhone.theme === "light" : phoneIsLight.matches;
  return (document.documentElement.dataset.theme = isLight ? "light" : "dark");
}

/** @param {() => void} changed */
export function followPhonesTheme(changed) {
  phoneIsLight.addEventListener("change", changed);
}

/** The lock is lost whenever the page is hidden. A phone that is saving power refuses it, and simply sleeps. */
export function stayAwake() {
  const lock = () => void navigator.wakeLock?.request().catch(() => {});
  document.addEventListener("visibilitychange", lock);
  document.addEventListener("click", lock, { once: true });
  lock();
}
