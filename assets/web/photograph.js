// A hand-held photograph as it comes back, which can be panned and pinched.

import { watchGestures } from "./gestures.js";
import { find } from "./page.js";
import { clear, drawThrough, loadPicture } from "./paint.js";

const MOST_ZOOM = 8;

const canvas = find("photograph", HTMLCanvasElement);
/** @type {HTMLImageElement | null} */
let picture = null;
/** Applied after fitting the picture to the canvas. */
let framing = new DOMMatrix();

/** @param {string | null} address */
export async function showPhotograph(address) {
  picture = address === null ? null : await loadPicture(address);
  framing = new DOMMatrix();
  draw();
}

function draw() {
  const [context, { clientWidth, clientHeight }] = [clear(canvas), canvas];
  if (!picture) return;
  const fit = Math.min(clientWidth / picture.width, clientHeight / picture.height);
  drawThrough(context, framing.translate(clientWidth / 2, clientHeight / 2).scale(fit));
  context.imageSmoothingQuality = "high";
  context.drawImage(picture, -picture.width / 2, -picture.height / 2);
}

watchGestures(canvas, (from, to, zoom) => {
  const allowed = Math.min(Math.max(framing.a * zoom, 1), MOST_ZOOM) / framing.a;
  framing = new DOMMatrix().translate(to.x, to.y).scale(allowed).translate(-from.x, -from.y).multiply(framing);
  framing.e = Math.min(0, Math.max(framing.e, canvas.clientWidth * (1 - framing.a)));
  framing.f = Math.min(0, Math.max(framing.f, canvas.clientHeight * (1 - framing.a)));
  draw();
});
new ResizeObserver(draw).observe(canvas);
