// A player's screen with no camera, in a game whose names look like markup.

import assert from "node:assert/strict";

import { hears, isPainted, move, press, urls, withBrowser } from "./phone.js";

const [SHIP, SIDE] = ["<img src=x onerror=alert(1)>", "<b>red</b>"];

/** The buttons that are cut off, or too small for a thumb. */
const awkwardButtons = () =>
  [...document.querySelectorAll(".bar button, #answers button")]
    .filter((button) => {
      const { left, right, bottom, width, height } = button.getBoundingClientRect();
      const isCut = left < 0 || right > innerWidth || bottom > innerHeight || button.scrollWidth > button.clientWidth;
      return isCut || Math.min(width, height) < 44;
    })
    .map((button) => button.textContent);

await withBrowser([], async (open) => {
  const red = await open(urls.player_url, () => {
    speechSynthesis.speak = ({ text }) => (window.spoken = text);
  });
  await press(red, SIDE);
  await hears(red, "Tap a ship");
  for (const [width, height, colorScheme] of [[640, 360, "dark"], [360, 640, "light"]]) {
    await red.setViewportSize({ width, height });
    await red.emulateMedia({ colorScheme });
    await red.locator(`html[data-theme=${colorScheme}]`).waitFor();
    await isPainted(red, "table");
    assert.deepEqual(await red.evaluate(awkwardButtons), []);
  }

  const fingers = await red.context().newCDPSession(red);
  const pinch = (type, span) =>
    fingers.send("Input.dispatchTouchEvent", { type, touchPoints: span ? [{ x: 180 - span, y: 180 }, { x: 180 + span, y: 180 }] : [] });
  const zoomed = red.waitForRequest((request) => request.postDataJSON()?.viewport?.px_per_mm > 0.5);
  for (const [type, span] of [["touchStart", 20], ["touchMove", 60], ["touchMove", 140], ["touchEnd"]]) await pinch(type, span);
  await zoomed;
  await press(red, "Whole table");

  await press(red, "More");
  await red.getByLabel("Speak each instruction").check();
  await press(red, "Close");
  await move(red, SHIP);
  await hears(red, `${SHIP}’s marker`);
  await red.waitForFunction((ship) => window.spoken.startsWith(`${ship}’s marker`), SHIP);
  assert.equal(await red.locator("img, b").count(), 0);
  await assert.rejects(red.evaluate(() => (document.body.innerHTML = "<i>markup</i>")), /TrustedHTML/);

  await red.reload();
  await hears(red, `${SHIP}’s marker`);
  assert.equal(await red.innerText("#turn"), `Turn 1 · ${SIDE}`);

  const blue = await open(urls.player_url);
  await press(blue, "blue");
  await red.context().setOffline(true);
  await red.getByText("The computer cannot be reached").waitFor();
  await press(blue, "Coast all mine");
  await hears(blue, "B1’s marker");
  await red.context().setOffline(false);
  await red.getByText("the last ship").waitFor();
  await press(red, "Coast all mine");
  await blue.getByText("Then fire").waitFor();
});
