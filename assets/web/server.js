// Requests to the computer. Their addresses are relative, which puts the token in each.

import { keptInTab } from "./storage.js";

/** Tells this page from other phones' pages, and lasts over a reload. */
export const page = Number((keptInTab.page ??= crypto.getRandomValues(new Uint32Array(1))[0]));

/** A connection that has died says nothing, so silence for longer than the server ever keeps counts as a fault. */
const PATIENCE_MS = 10_000;

class Denied extends Error {
  /**
   * @param {number} status
   * @param {string} words
   */
  constructor(status, words) {
    super(words);
    this.status = status;
  }
}

/**
 * @param {string} address
 * @param {Blob | object} body
 * @throws {Denied} If the server refuses. Any other error means that it was not reached.
 */
export async function post(address, body, patienceMs = PATIENCE_MS) {
  // The spare phones that get hung over a table stop at iOS 15, which has no `AbortSignal.timeout`.
  const patience = new AbortController();
  setTimeout(() => patience.abort(), patienceMs);
  const send = () => fetch(address, { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body), signal: patience.signal });
  // Safari does not send a POST again by itself when it finds that an idle connection has been closed.
  const response = await send().catch(send);
  if (!response.ok) throw new Denied(response.status, await response.text());
  return response;
}

/** @param {unknown} error */
export const explain = (error) =>
  error instanceof Denied ? error.message : "The computer cannot be reached. Check the Wi-Fi, and that Driftwink is running.";

/**
 * Whether asking again is of no use.
 * @param {unknown} error
 */
export const isFinal = (error) => error instanceof Denied && error.status === 403;
