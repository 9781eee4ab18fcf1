// A phone, as far as headless Chromium can be one.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";

import { chromium } from "playwright-core";

/** Far longer than anything takes, so that only a fault runs into it. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 120_000);

export const urls = JSON.parse(process.argv[2]);

/** The part of the table that each page last said it shows. */
const viewports = new WeakMap();

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const onPath = process.env.PATH.split(path.delimiter).flatMap((folder) => names.map((name) => path.join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? onPath.find((program) => existsSync(program));
  return executablePath ? { executablePath } : { channel: "chrome" };
}

/** Gives `play` a way to open pages, each on a phone of its own. Any error in any page fails the test. */
export async function withBrowser(flags, play) {
  const browser = await chromium.launch({ ...findChromium(), args: ["--disable-gpu", ...flags], timeout: PATIENCE_MS });
  const [errors, pages] = [[], []];
  const open = async (url, prepare = () => {}) => {
    const viewport = { width: 360, height: 640 };
    const context = await browser.newContext({ viewport, isMobile: true, hasTouch: true, ignoreHTTPSErrors: true });
    context.setDefaultTimeout(PATIENCE_MS);
    await context.addInitScript(prepare);
    const page = await context.newPage();
    pages.push(page);
    page.on("pageerror", (error) => errors.push(error.stack));
    page.on("console", (message) => /Content Security Policy/i.test(message.text()) && errors.push(message.text()));
    page.on("request", (request) => request.url().endsWith("/view") && viewports.set(page, request.postDataJSON().viewport));
    await page.goto(url);
    return page;
  };
  try {
    await play(open);
    assert.deepEqual(errors, []);
  } catch (error) {
    for (const page of pages.filter((page) => !page.isClosed())) console.error(`On a phone:\n${await page.innerText("body")}\n`);
    console.error(errors);
    throw error;
  } finally {
    await browser.close();
  }
}

export const press = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" }).last().tap();

/** Waits until the large line says this. */
export const hears = (page, words) => page.locator("#line", { hasText: words }).waitFor();

/** Waits until a canvas has a picture in it. */
export const isPainted = (page, id) =>
  page.waitForFunction((id) => {
    const canvas = document.getElementById(id);
    const pixels = canvas.width && canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
    return pixels && new Set(new Uint32Array(pixels.buffer)).size > 200;
  }, id, { polling: 200 });

/** Picks a ship, taps a hex beside its marker, and confirms. */
export async function move(page, ship) {
  await press(page, `Move ${ship}`);
  await hears(page, `Tap where ${ship} moves`);
  const table = await page.locator("#table").boundingBox();
  await page.touchscreen.tap(table.x + table.width / 2, table.y + table.height / 2 - 35);
  await press(page, "Move here");
}

/** Taps the middle of a hex, on a table of this size whose hexes are an inch across. */
export async function tapHex(page, [q, r], [widthMm, heightMm]) {
  // The page tells of a new zoom a moment after making it.
  await page.waitForTimeout(400);
  const { size_px, centre, px_per_mm, quarter_turns } = viewports.get(page);
  const [x, y] = [widthMm / 2 + 25.4 * (q + r / 2) - centre.x, heightMm / 2 + 25.4 * r * Math.sqrt(0.75) - centre.y];
  const [across, down] = [[x, y], [-y, x], [-x, -y], [y, -x]][quarter_turns];
  await page.touchscreen.tap(size_px[0] / 2 + across * px_per_mm, size_px[1] / 2 + down * px_per_mm);
}

/** Picks a ship from the list. */
export async function pick(page, ship) {
  await press(page, "Ships");
  await page.locator("#ships button", { hasText: ship }).tap();
  await page.locator("#card strong", { hasText: ship }).first().waitFor();
}

/** Runs in a page. It taps a button with this label in the instant that it appears, however slow the machine is. */
export const tapOnArrival = (label) =>
  new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      const isMeant = (button) => !button.disabled && (button.getAttribute("aria-label") ?? button.textContent) === label;
      const button = [...document.querySelectorAll("#words button")].find(isMeant);
      if (!button) return;
      observer.disconnect();
      resolve(button.click());
    });
    observer.observe(document.body, { childList: true, subtree: true });
  });
