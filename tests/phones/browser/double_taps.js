// The second half of a double tap presses nothing that the first has brought.

import assert from "node:assert/strict";

import { hears, press, urls, withBrowser } from "./phone.js";

/** Taps a button with this label in the instant that it appears, however slow the machine is. */
const tapOnArrival = (label) =>
  new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      const button = [...document.querySelectorAll("#answers button")].find((each) => each.textContent === label);
      if (!button) return;
      observer.disconnect();
      resolve(button.click());
    });
    observer.observe(document.body, { childList: true, subtree: true });
  });

await withBrowser([], async (open) => {
  const [red, blue] = [await open(urls.player_url), await open(urls.player_url)];
  const acts = [];
  red.on("request", (request) => request.url().endsWith("/act") && acts.push(request));
  await press(red, "red");
  await press(blue, "blue");
  await press(red, "Move R1");
  await hears(red, "Tap where R1 moves");

  await Promise.all([red.evaluate(tapOnArrival, "Coast all mine"), press(red, "Coast")]);
  await press(red, "Coast all mine");
  await hears(blue, "R2’s marker");
  assert.equal(acts.length, 3);

  // The opponent's tap brings a button too.
  await Promise.all([red.evaluate(tapOnArrival, "End turn"), press(blue, "Coast all mine")]);
  await red.locator("#answers button:not([aria-disabled])").waitFor();
  assert.equal(acts.length, 3);
});
