// The ring that a piece is being laid in, as the camera sees it.

import { find, pause, write } from "./page.js";
import { clear, drawThrough, loadPicture, matrixOf, paint } from "./paint.js";

/** @import { Inset } from "./wire" */

const BETWEEN_PICTURES_MS = 200;

const figure = find("magnifier", HTMLElement);
/** @type {Inset | null} */
let shown = null;
let isFollowing = false;

/**
 * It stands beside the large line, where it covers nothing on the table.
 * @param {Inset | null} magnifier
 */
export function showMagnifier(magnifier) {
  shown = magnifier;
  if (!magnifier) return void (figure.hidden = true);
  write(find("ring-caption", HTMLElement), magnifier.caption ?? "");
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
