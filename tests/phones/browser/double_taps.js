// The second half of a double tap presses nothing that the first has brought.

import assert from "node:assert/strict";

import { hears, press, tapOnArrival, urls, withBrowser } from "./phone.js";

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
  await hears(red, "R2’s marker");
  assert.equal(acts.length, 3);

  // A question's answers are held too.
  await Promise.all([red.evaluate(tapOnArrival, "Confirm and end turn"), press(red, "End turn")]);
  await hears(red, "B1 has not moved");
  assert.equal(acts.length, 4);

  // So is a button that the opponent's tap brings.
  await Promise.all([red.evaluate(tapOnArrival, "End it anyway"), press(blue, "Move B1")]);
  await red.locator("#answers button:not([aria-disabled])").first().waitFor();
  assert.equal(acts.length, 4);
  await press(blue, "Coast");
  await hears(blue, "B1’s marker");
});
