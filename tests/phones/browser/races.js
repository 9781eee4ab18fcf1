// Two sides whose ships meet, and who do not wait for each other.

import assert from "node:assert/strict";

import { hears, pick, press, tapOnArrival, urls, withBrowser } from "./phone.js";

const cardIsInView = () => {
  const [card, words] = ["card", "words"].map((id) => document.getElementById(id).getBoundingClientRect());
  return card.height > 0 && card.top >= words.top - 1 && card.top < words.bottom - 100;
};

await withBrowser([], async (open) => {
  const [red, blue] = [await open(urls.player_url), await open(urls.player_url)];
  await press(red, "red");
  await press(blue, "blue");

  // Undo asks before it touches the other side, whose player is told even after a reload.
  await press(blue, "Coast all mine");
  await hears(blue, "B1’s marker");
  await press(red, "Undo");
  await press(red, "Undo it");
  await blue.getByText("Undone by red").waitFor();
  await blue.reload();
  await press(blue, "OK");
  await blue.getByText("Undone by red").waitFor({ state: "detached" });

  // An instruction and a card stay while the opponent moves, and Undo then takes back one's own move.
  await press(red, "Move R1");
  await press(red, "Coast");
  await hears(red, "R1’s marker");
  await pick(red, "R1");
  await red.waitForFunction(cardIsInView);
  await press(blue, "Coast all mine");
  await red.getByRole("button", { name: /Tick off Assault/ }).waitFor();
  assert.match(await red.innerText("#line"), /^R1’s marker/);
  assert.equal(await red.locator("#card strong").first().innerText(), "R1");
  await press(red, "Undo");
  await hears(red, "Tap a ship");
  await hears(blue, "B1’s marker");
  await press(red, "Coast all mine");
  await hears(blue, "Assault");

  // The button for less damage comes alive with the first hit, and takes no tap that was meant for more.
  const fightButton = (name) => red.locator("#fights").getByRole("button", { name });
  await fightButton("More damage to R1").scrollIntoViewIfNeeded();
  const before = await fightButton("More damage to R1").boundingBox();
  await Promise.all([red.evaluate(tapOnArrival, "Less damage to R1"), fightButton("More damage to R1").tap()]);
  await red.locator("#fights .stepper", { hasText: /R1.*1/ }).waitFor();
  const after = await fightButton("More damage to R1").boundingBox();
  // A page scrolls by whole pixels.
  assert(after.x === before.x && Math.abs(after.y - before.y) < 1, JSON.stringify([before, after]));
  await fightButton("More damage to R1").tap();
  await red.locator("#fights .stepper", { hasText: /R1.*2/ }).waitFor();

  // The turn does not end over an open fight unasked, and nothing takes the place of Settled.
  await press(blue, "End turn");
  await hears(blue, "Not settled yet");
  await press(red, "Settled");
  for (const page of [red, blue]) {
    await page.locator("#end-turn.primary").waitFor();
    assert.equal(await page.getByRole("button", { name: "End turn" }).count(), 1);
    assert.equal(await page.locator("#answers button").count(), 0);
  }
  await press(blue, "End turn");
  await hears(red, "Turn 2");
});
