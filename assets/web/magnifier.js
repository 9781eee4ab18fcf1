// The ring that a piece is being laid in, as the camera sees it.

import { find, pause, write } from "./page.js";
import { clear, drawThrough, loadPicture, matrixOf, paint, through } from "./paint.js";

/** @import { Inset, Viewport } from "./wire" */

const BETWEEN_PICTURES_MS = 200;

const figure = find("magnifier", HTMLElement);
/** @type {Inset | null} */
let shown = null;
let isFollowing = false;

/**
 * @param {Inset | null} magnifier
 * @param {Viewport | null} table
 */
export function showMagnifier(magnifier, table) {
  shown = magnifier;
  if (!magnifier || !table) return void (figure.hidden = true);
  write(find("ring-caption", HTMLElement), magnifier.caption ?? "");
  // It stands on the side that is farther from the ring, so as not to hide it.
  figure.classList.toggle("left", through(matrixOf(table), magnifier.painting.viewport.centre).x > table.size_px[0] / 2);
  if (!isFollowing) void follow();
}

async function follow() {
  isFollowing = true;
  while (shown) {
    const picture = document.hidden ? null : await loadPicture(`ring.jpg?${Date.now()}`);
    figure.hidden = !(picture && shown);
    if (picture && shown) draw(picture, shown);
    await pause(BETWEEN_PICTURES_MS);
  }
  isFollowing = false;
}

/**
 * @param {HTMLImageElement} picture
 * @param {Inset} magnifier
 */
function draw(picture, { painting }) {
  const context = clear(find("ring", HTMLCanvasElement));
  const { centre, size_px, px_per_mm } = painting.viewport;
  const sideMm = size_px[0] / px_per_mm;
  drawThrough(context, matrixOf(painting.viewport));
  context.drawImage(picture, centre.x - sideMm / 2, centre.y - sideMm / 2, sideMm, sideMm);
  drawThrough(context, new DOMMatrix());
  paint(context, painting.paint);
}
