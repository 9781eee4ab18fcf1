// Drawing what the server has laid out.

import { css } from "./page.js";

/** @import { Lattice, FlatPaint, TablePoint, Viewport } from "./wire" */

/** Smaller hexes would only grey the table. */
const LEAST_HEX_PX = 10;

/**
 * From the table's millimetres to the canvas's pixels.
 * @param {Viewport} viewport
 */
export const matrixOf = ({ size_px, centre, px_per_mm, quarter_turns }) =>
  new DOMMatrix()
    .translate(size_px[0] / 2, size_px[1] / 2)
    .rotate(90 * quarter_turns)
    .scale(px_per_mm)
    .translate(-centre.x, -centre.y);

/**
 * @param {DOMMatrix} matrix
 * @param {TablePoint} point
 * @returns {TablePoint}
 */
export function through(matrix, point) {
  const { x, y } = matrix.transformPoint({ x: point.x, y: point.y });
  return { x, y };
}

/**
 * Empties the canvas, and gives it a pixel for each of the screen's.
 * @param {HTMLCanvasElement} canvas
 */
export function clear(canvas) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  return context;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {DOMMatrix} matrix
 */
export function drawThrough(context, matrix) {
  context.setTransform(new DOMMatrix().scale(devicePixelRatio).multiply(matrix));
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {FlatPaint[]} marks
 */
export function paint(context, marks) {
  Object.assign(context, { lineJoin: "round", textAlign: "center", textBaseline: "middle" });
  for (const mark of marks) {
    const { points } = mark;
    context.fillStyle = context.strokeStyle = css(mark.colour);
    if (mark.kind === "text") {
      context.font = `600 ${mark.size_px}px Label, sans-serif`;
      context.fillText(mark.text, points[0], points[1]);
      continue;
    }
    context.beginPath();
    for (let at = 0; at < points.length; at += 2) {
      if (mark.kind === "segments" && at % 4 === 0) context.moveTo(points[at], points[at + 1]);
      else context.lineTo(points[at], points[at + 1]);
    }
    if (mark.kind === "fill") {
      context.fill();
    } else {
      context.lineWidth = mark.width_px;
      context.stroke();
    }
  }
}

/**
 * Repeats the grid's tile over all that the viewport shows. The context must be in the table's millimetres.
 * @param {CanvasRenderingContext2D} context
 * @param {Lattice} lattice
 * @param {Viewport} viewport
 */
export function paintGrid(context, { corners, steps: [across, down], colour }, viewport) {
  if (Math.hypot(across.x, across.y) * viewport.px_per_mm < LEAST_HEX_PX) return;
  const tableFromTile = new DOMMatrix([across.x, across.y, down.x, down.y, corners[0].x, corners[0].y]);
  const tileFromCanvas = matrixOf(viewport).multiply(tableFromTile).inverse();
  const [width, height] = viewport.size_px;
  const tiles = [0, width].flatMap((x) => [0, height].map((y) => through(tileFromCanvas, { x, y })));
  const [columns, rows] = [tiles.map((tile) => tile.x), tiles.map((tile) => tile.y)];
  context.beginPath();
  for (let row = Math.floor(Math.min(...rows)) - 1; row < Math.max(...rows) + 2; row++) {
    for (let column = Math.floor(Math.min(...columns)) - 1; column < Math.max(...columns) + 2; column++) {
      const [x, y] = [column * across.x + row * down.x, column * across.y + row * down.y];
      context.moveTo(x + corners[0].x, y + corners[0].y);
      for (const corner of corners.slice(1)) context.lineTo(x + corner.x, y + corner.y);
    }
  }
  context.strokeStyle = css(colour);
  context.lineWidth = 1 / viewport.px_per_mm;
  context.stroke();
}

/**
 * @param {string} address
 * @returns {Promise<HTMLImageElement | null>} `null` if it cannot be had.
 */
export function loadPicture(address) {
  const picture = new Image();
  picture.src = address;
  return picture.decode().then(() => picture, () => null);
}
