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
  /** @type {Uint8ClampedArray | null} */
  #last = null;

  /**
   * @param {HTMLVideoElement} video
   * @returns {number} How many milliseconds nothing has moved for.
   */
  look(video) {
    const now = this.#sample(video);
    if (!this.#anchor || changedPixels(now, this.#anchor) >= LEAST_CHANGED_PIXELS) {
      [this.#anchor, this.#movedAt] = [now, performance.now()];
    }
    return performance.now() - this.#movedAt;
  }

  /**
   * Whether the picture differs at all from the last one. A live sensor's always does, by its noise.
   * @param {HTMLVideoElement} video
   */
  isLive(video) {
    const last = this.#last;
    return this.#sample(video).some((level, index) => level !== last?.[index]);
  }

  /** @param {HTMLVideoElement} video */
  #sample(video) {
    this.#context.imageSmoothingQuality = "medium";
    this.#context.drawImage(video, 0, 0, WIDTH, HEIGHT);
    return (this.#last = this.#context.getImageData(0, 0, WIDTH, HEIGHT).data);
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
