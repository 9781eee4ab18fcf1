// Two phones play with secret orders, while a third watches.

import assert from "node:assert/strict";

import { hears, move, pick, press, urls, withBrowser } from "./phone.js";

/** Every answer that a page gets from now on, and a way to have it ask afresh. */
function listenTo(page) {
  const answers = [];
  page.on("response", (response) => response.status() !== 204 && answers.push(response.url()));
  const viewNow = async () => {
    const asked = (await page.waitForRequest(/view$/)).postDataJSON();
    // Another number keeps this request from ending the page's own wait.
    const body = JSON.stringify({ ...asked, page: 7 + asked.page, seen: null });
    return page.evaluate(async (body) => (await fetch("view", { method: "POST", body })).text(), body);
  };
  return { answers, viewNow };
}

await withBrowser([], async (open) => {
  const [red, blue, watcher] = [await open(urls.player_url), await open(urls.player_url), await open(urls.player_url)];
  await press(red, "red");
  await hears(red, "plot red’s moves");
  await press(watcher, "red");
  await watcher.getByText("Another screen holds red").waitFor();
  await press(watcher, "Just watch");
  await press(blue, "blue");
  await Promise.all([hears(blue, "plot blue’s moves"), hears(watcher, "secret orders")]);

  const others = [blue, watcher].map(listenTo);
  const before = await Promise.all(others.map(({ viewNow }) => viewNow()));
  others.forEach(({ answers }) => answers.splice(0));
  await move(red, "R1");
  await hears(red, "R1 is plotted");
  await press(red, "Launch a missile…");
  await hears(red, "which way M1 flies");
  await red.locator("#table").tap();
  await press(red, "Launch");
  await red.locator("#ships button", { hasText: "M1" }).waitFor({ state: "attached" });
  await red.reload();
  await red.locator("#ships button", { hasText: "M1" }).waitFor({ state: "attached" });
  assert.deepEqual(others.map(({ answers }) => answers), [[], []]);
  assert.deepEqual(await Promise.all(others.map(({ viewNow }) => viewNow())), before);

  await press(blue, "More");
  await press(blue, "Change side");
  await press(blue, "red");
  await blue.getByText("this phone keeps blue").filter({ visible: true }).first().waitFor();
  await press(red, "Ready");
  await press(blue, "Ready");
  await watcher.locator("#ships button", { hasText: "M1" }).waitFor({ state: "attached" });

  await press(red, "Shots of R2");
  await press(red, "Damage by R2 at B1");
  await red.getByRole("textbox").fill("7");
  await press(red, "Save");
  await blue.getByText("R2 fires at B1 for 7").first().waitFor();
  await pick(blue, "B1");
  await press(blue, "Destroy it");
  await press(red, "red wins");
  const [report] = await Promise.all([blue.waitForEvent("popup"), blue.getByRole("link", { name: "Open the report" }).tap()]);
  await report.getByText("red wins").waitFor();
});
