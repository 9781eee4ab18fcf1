// Two phones play the built-in battle, with nobody at the computer.

import { hears, pick, press, tapHex, urls, withBrowser } from "./phone.js";

const TABLE_MM = [1219.2, 914.4];

await withBrowser([], async (open) => {
  const [red, blue] = [await open(urls.player_url), await open(urls.player_url)];
  const turnIs = (number) => Promise.all([red, blue].map((page) => page.locator("#turn", { hasText: `Turn ${number}` }).waitFor()));
  await press(red, "red");
  await press(blue, "blue");

  await pick(blue, "Sabres");
  await tapHex(blue, [-6, -3], TABLE_MM);
  await Promise.all([press(blue, "Move here"), press(red, "Coast all mine")]);
  await hears(blue, "Sabres");
  await pick(blue, "Carrier");
  await press(blue, "Launch fighters…");
  await hears(blue, "which way F1 flies");
  await tapHex(blue, [-12, -4], TABLE_MM);
  await press(blue, "Launch");
  await blue.locator("#ships button", { hasText: "F1" }).waitFor({ state: "attached" });
  await press(blue, "Coast");
  await press(blue, "Coast all mine");
  await red.locator("#end-turn.primary").waitFor();
  await press(red, "End turn");
  await turnIs(2);

  await Promise.all([press(red, "Coast all mine"), press(blue, "Coast all mine")]);
  await hears(red, "Dart → Sabres");
  await press(blue, "Damage to Sabres");
  await blue.getByRole("textbox").fill("2");
  await press(blue, "Save");
  await blue.locator("#fights .stepper", { hasText: /Sabres.*2/ }).waitFor();
  await press(red, "Destroy Dart");
  await pick(blue, "Sabres");
  await press(blue, "Lose a model");
  await blue.getByText("3 models").waitFor();
  await press(red, "Settled");
  await red.locator("#end-turn.primary").waitFor();
  await press(red, "End turn");
  await turnIs(3);

  await press(blue, "More");
  await press(blue, "History");
  await blue.locator("#history p", { hasText: "F1" }).first().waitFor();
});
