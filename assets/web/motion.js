// Notices, cheaply, whether anything moves before the camera.

const [WIDTH, HEIGHT] = [96, 54];
/** A pixel has changed if its brightness has, by more than noise does. */
const CHANGED_LEVELS = 14;
/** A hand is never smaller than this. */
const LEAST_CHANGED_PIXELS = 3;

export class Motion {
  #context = /** @type {CanvasRenderingContext2D} */ (
    Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT }).getContext("2d", { willReadFrequently: true })
  );
  /** @type {Uint8ClampedArray | null} The picture when it last moved, so that slow change adds up. */
  #anchor = null;
  #movedAt = 0;

  /**
   * @param {HTMLVideoElement} video
   * @returns {number} How many milliseconds nothing has moved for.
   */
  look(video) {
    this.#context.imageSmoothingQuality = "medium";
    this.#context.drawImage(video, 0, 0, WIDTH, HEIGHT);
    const now = this.#context.getImageData(0, 0, WIDTH, HEIGHT).data;
    if (!this.#anchor || changedPixels(now, this.#anchor) >= LEAST_CHANGED_PIXELS) {
      [this.#anchor, this.#movedAt] = [now, performance.now()];
    }
    return performance.now() - this.#movedAt;
  }
}

/**
 * @param {Uint8ClampedArray} now
 * @param {Uint8ClampedArray} before
 */
function changedPixels(now, before) {
  let count = 0;
  for (let green = 1; green < now.length; green += 4) {
    if (Math.abs(now[green] - before[green]) > CHANGED_LEVELS) count++;
  }
  return count;
}
