// The table on a player's screen. It follows the fingers at once, stretching the old paint until new paint comes.

import { watchGestures } from "./gestures.js";
import { css } from "./page.js";
import { clear, drawThrough, loadPicture, matrixOf, paint, paintGrid, through } from "./paint.js";
import { keptOnPhone } from "./storage.js";

/** @import { Act, Drawing, TablePoint, Viewport } from "./wire" */
/** @typedef {{ centre: TablePoint, px_per_mm: number }} Framing */

const MARGIN_PX = 10;
/** The whole table is fitted beneath the row of chips. */
const CHIPS_PX = 30;
/** How far from a ship a finger may land. */
const SLACK_PX = 22;
const MOST_PX_PER_MM = 6;
/** As a share of the size that just fits. */
const LEAST_ZOOM = 0.6;

export class Table {
  /** @type {Drawing | null} */
  #drawing = null;
  /** @type {Framing | null} `null` while the whole table is fitted. */
  #framing = null;
  /** @type {Framing | null} What to go back to after a close-up. */
  #framingBefore = null;
  /** @type {HTMLImageElement | null} */
  #picture = null;
  /** @type {number | null} */
  #pictureVersion = null;
  #isLoading = false;
  #frameRequest = 0;
  #canvas;
  #moved;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} moved Called when the viewport has changed, and so needs new paint.
   * @param {(act: Act) => void} act
   */
  constructor(canvas, moved, act) {
    this.#canvas = canvas;
    this.#moved = moved;
    watchGestures(canvas, this.#drag.bind(this), (place) => {
      const viewport = this.viewport;
      if (viewport) act({ tap: { at: through(matrixOf(viewport).inverse(), place), slack_mm: SLACK_PX / viewport.px_per_mm } });
    });
    new ResizeObserver(() => this.#frame(this.#framing)).observe(canvas);
    void document.fonts.load("600 1em Label").then(() => this.#redraw());
  }

  get isFitted() {
    return this.#framing === null;
  }

  /** @returns {Viewport | null} */
  get viewport() {
    const fitted = this.#fitted();
    return fitted && { ...fitted, ...this.#framing };
  }

  /** @param {Drawing | null} drawing */
  show(drawing) {
    const [before, closeUp] = [this.#drawing?.close_up, drawing?.close_up];
    this.#drawing = drawing;
    if (closeUp && JSON.stringify(closeUp) !== JSON.stringify(before)) {
      if (!before) this.#framingBefore = this.#framing;
      const sidePx = Math.min(this.#canvas.clientWidth, this.#canvas.clientHeight);
      this.#framing = { centre: closeUp.centre, px_per_mm: Math.min(sidePx / (2 * closeUp.radius_mm), MOST_PX_PER_MM) };
    } else if (before && !closeUp) {
      this.#framing = this.#framingBefore;
    }
    void this.#loadPicture();
    this.#redraw();
  }

  fit() {
    this.#frame(null);
  }

  turn() {
    keptOnPhone.turns = (Number(keptOnPhone.turns ?? 0) + 1) % 4;
    this.fit();
  }

  /** @returns {Viewport | null} */
  #fitted() {
    if (!this.#drawing) return null;
    const { width_mm, height_mm } = this.#drawing.size;
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    const quarter_turns = (this.#drawing.quarter_turns + Number(keptOnPhone.turns ?? 0)) % 4;
    const [across, down] = quarter_turns % 2 ? [height_mm, width_mm] : [width_mm, height_mm];
    const px_per_mm = Math.max(0.01, Math.min((width - 2 * MARGIN_PX) / across, (height - CHIPS_PX - 2 * MARGIN_PX) / down));
    /** @type {Viewport} */
    const centred = { size_px: [width, height], centre: { x: width_mm / 2, y: height_mm / 2 }, px_per_mm, quarter_turns };
    return { ...centred, centre: through(matrixOf(centred).inverse(), { x: width / 2, y: (height - CHIPS_PX) / 2 }) };
  }

  /**
   * @param {TablePoint} from
   * @param {TablePoint} to
   * @param {number} zoom
   */
  #drag(from, to, zoom) {
    const [before, fitted] = [this.viewport, this.#fitted()];
    if (!before || !fitted) return;
    const px_per_mm = Math.min(Math.max(before.px_per_mm * zoom, LEAST_ZOOM * fitted.px_per_mm), MOST_PX_PER_MM);
    const held = through(matrixOf(before).inverse(), from);
    const under = through(matrixOf({ ...before, px_per_mm }).inverse(), to);
    // Far enough to find a marker that is off the mat, and not so far as to lose the table.
    const along = (/** @type {"x" | "y"} */ axis) =>
      Math.min(Math.max(before.centre[axis] + held[axis] - under[axis], -0.5 * fitted.centre[axis]), 2.5 * fitted.centre[axis]);
    this.#frame({ centre: { x: along("x"), y: along("y") }, px_per_mm });
  }

  /** @param {Framing | null} framing */
  #frame(framing) {
    this.#framing = framing;
    this.#redraw();
    this.#moved();
  }

  async #loadPicture() {
    if (this.#isLoading) return;
    this.#isLoading = true;
    while (this.#pictureVersion !== (this.#drawing?.picture ?? null)) {
      const version = (this.#pictureVersion = this.#drawing?.picture ?? null);
      this.#picture = version === null ? null : ((await loadPicture(`table.jpg?${version}`)) ?? this.#picture);
      this.#redraw();
    }
    this.#isLoading = false;
  }

  #redraw() {
    cancelAnimationFrame(this.#frameRequest);
    this.#frameRequest = requestAnimationFrame(() => this.#draw());
  }

  #draw() {
    const [context, drawing, viewport] = [clear(this.#canvas), this.#drawing, this.viewport];
    if (!drawing || !viewport) return;
    const { width_mm, height_mm } = drawing.size;
    context.save();
    drawThrough(context, matrixOf(viewport));
    context.rect(0, 0, width_mm, height_mm);
    context.clip();
    context.fillStyle = css(drawing.mat_colour);
    context.fill();
    if (this.#picture) context.drawImage(this.#picture, 0, 0, width_mm, height_mm);
    if (drawing.grid) paintGrid(context, drawing.grid, viewport);
    context.restore();
    if (drawing.painting) {
      drawThrough(context, matrixOf(viewport).multiply(matrixOf(drawing.painting.viewport).inverse()));
      paint(context, drawing.painting.paint);
    }
  }
}
