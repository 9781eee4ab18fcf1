// The live camera: one frame at a time to the computer, and back unaided after any fault.

import { Motion } from "./motion.js";
import { pause } from "./page.js";
import { explain, isFinal, page, post } from "./server.js";

/** @import { CameraStatus, Fault } from "./wire" */

/**
 * @typedef {object} Listener
 * @property {(status: CameraStatus) => void} status
 * @property {(words: string) => void} trouble It stands until the next status.
 * @property {(words: string) => void} failed The stream has ended for good.
 * @property {(track: MediaStreamTrack) => void} opened
 * @property {() => boolean} wantsAdvice
 */

const BETWEEN_LOOKS_MS = 200;
/** Once the table has been still for a while, only one frame in this long is sent. */
const BETWEEN_STILL_FRAMES_MS = 1000;
/** The computer needs a run of frames after a move, to be sure that it is over. */
const SLOW_DOWN_AFTER_MS = 3000;
const STEADY_AFTER_MS = 1000;
const RETRY_MS = 1000;
/** A video with no new frame for this long is frozen, and must not pass for a still table. */
const FROZEN_AFTER_MS = 2000;
/** If opening the camera takes longer than this, the browser is probably asking for leave. */
const ASKING_AFTER_MS = 2000;
/** Android keeps a camera busy for a moment after it is closed. */
const BUSY_FOR_MS = 5000;
const JPEG_QUALITY = 0.85;

export class Stream {
  #isRunning = true;
  #claims = true;
  #sentAt = 0;
  #startedAt = performance.now();
  #frameAt = 0;
  #motion = new Motion();
  #canvas = document.createElement("canvas");
  /** @type {MediaStreamTrack | undefined} */
  #track;
  /** @type {MediaStreamTrack | undefined} The track whose focus is being held. */
  #heldTrack;
  /** @type {boolean | undefined} */
  #wasUpright;
  #video;
  #wanted;
  #listener;

  /**
   * @param {HTMLVideoElement} video
   * @param {{ lens: string, lines: number }} wanted An empty `lens` is the phone's own choice of its back ones.
   * @param {Listener} listener
   */
  constructor(video, wanted, listener) {
    this.#video = video;
    this.#wanted = wanted;
    this.#listener = listener;
    void this.#run();
  }

  /** Makes this phone the camera again, in place of whatever the computer has changed to. */
  claim() {
    this.#claims = true;
  }

  stop() {
    this.#isRunning = false;
    this.#track?.stop();
  }

  /** @param {Fault} fault */
  report(fault) {
    // It must get out even as the page is put to sleep. If it does not, the computer notices the silence.
    fetch(`fault?page=${page}&fault=${fault}`, { method: "POST", keepalive: true }).catch(() => {});
  }

  async #run() {
    while (this.#isRunning) {
      const nextLook = pause(BETWEEN_LOOKS_MS);
      if (!document.hidden && !((await this.#open()) && (await this.#look()))) await pause(RETRY_MS);
      await nextLook;
    }
    this.#track?.stop();
  }

  /** @returns {Promise<boolean>} Whether the camera is giving pictures. */
  async #open() {
    if (this.#track?.readyState !== "live") return this.#askForCamera();
    // Safari pauses a video for a call, and may forget to play it again.
    if (this.#video.paused) this.#video.play().catch(() => {});
    // WebKit may tell of no frames while it shows them, so the picture itself has the last word.
    const isSilent = performance.now() - this.#frameAt > FROZEN_AFTER_MS;
    const isFrozen = this.#video.paused || (isSilent && !this.#motion.isLive(this.#video));
    // An iPhone mutes the track for a call and unmutes it unaided, whereas a new one would need a tap.
    const isInterrupted = this.#track.muted || isFrozen;
    if (isInterrupted) this.#tellOfInterruption();
    return !isInterrupted;
  }

  /** @returns {Promise<boolean>} Whether it was given. */
  async #askForCamera() {
    const hasWorked = this.#track !== undefined;
    if (hasWorked) this.#tellOfInterruption();
    const asking = setTimeout(() => hasWorked && this.report("asking"), ASKING_AFTER_MS);
    const { lens, lines } = this.#wanted;
    const choice = lens ? { deviceId: { exact: lens } } : { facingMode: "environment" };
    try {
      // A phone's sensor is 4:3, and a wide picture only cuts off mat. A camera with no such mode must not be cropped to it.
      const shape = { width: (lines * 16) / 9, height: (lines * 4) / 3, resizeMode: "none" };
      const stream = await navigator.mediaDevices.getUserMedia({ video: { ...choice, ...shape, frameRate: 15 } });
      [this.#track] = stream.getVideoTracks();
      if (!this.#isRunning) return false;
      this.#video.srcObject = stream;
      this.#noteFrames(this.#track);
      await this.#video.play();
      this.#listener.opened(this.#track);
      return true;
    } catch (error) {
      if (this.#isRunning) this.#takeRefusal(/** @type {Error} */ (error).name, hasWorked);
      return false;
    } finally {
      clearTimeout(asking);
    }
  }

  /**
   * Gives up, unless asking again may help.
   * @param {string} name The browser's name for the error.
   * @param {boolean} hasWorked
   */
  #takeRefusal(name, hasWorked) {
    const isLensGone = this.#wanted.lens !== "" && ["OverconstrainedError", "NotFoundError"].includes(name);
    const isBusy = name === "NotReadableError" && performance.now() - this.#startedAt < BUSY_FOR_MS;
    if (isLensGone && !hasWorked) this.#wanted.lens = "";
    else if (name === "NotReadableError" && !isBusy && !hasWorked) this.#fail("Another app is using the camera. Close it, and try again.");
    else if (name === "NotAllowedError" || !(hasWorked || isBusy)) {
      this.#fail("This browser gives no live camera. Allow it in the site’s settings, or take photographs.");
    }
  }

  /**
   * Keeps the time of the video's last frame, for as long as it shows `track`.
   * @param {MediaStreamTrack} track
   */
  #noteFrames(track) {
    if (track !== this.#track || !this.#isRunning) return;
    const canTell = "requestVideoFrameCallback" in HTMLVideoElement.prototype;
    this.#frameAt = canTell ? performance.now() : Infinity;
    if (canTell) this.#video.requestVideoFrameCallback(() => this.#noteFrames(track));
  }

  #tellOfInterruption() {
    this.report("interrupted");
    this.#listener.trouble("The camera was interrupted. It will come back by itself.");
  }

  /** @returns {Promise<boolean>} Whether all is well. */
  async #look() {
    const { videoWidth: width, videoHeight: height } = this.#video;
    const hasTurned = this.#wasUpright === height <= width;
    this.#wasUpright = height > width;
    if (hasTurned) {
      this.report("turned");
      this.#listener.trouble("The picture has turned. Lock the phone’s rotation, so that it stays one way.");
      return false;
    }
    const stillMs = this.#motion.look(this.#video);
    if (stillMs > SLOW_DOWN_AFTER_MS && performance.now() - this.#sentAt < BETWEEN_STILL_FRAMES_MS) return true;
    this.#sentAt = performance.now();
    Object.assign(this.#canvas, { width, height }).getContext("2d")?.drawImage(this.#video, 0, 0);
    /** @type {Blob | null} */
    const jpeg = await new Promise((resolve) => this.#canvas.toBlob(resolve, "image/jpeg", JPEG_QUALITY));
    return jpeg !== null && this.#isRunning && this.#send(jpeg, stillMs > STEADY_AFTER_MS ? "still" : "moving");
  }

  /**
   * @param {Blob} jpeg
   * @param {"still" | "moving"} scene
   */
  async #send(jpeg, scene) {
    const claims = this.#claims;
    try {
      const response = await post(`frame?page=${page}&scene=${scene}&claim=${claims}&aim=${this.#listener.wantsAdvice()}`, jpeg);
      /** @type {CameraStatus} */
      const status = await response.json();
      if (claims) this.#claims = false;
      this.#holdSettings(status.sees_table);
      if (this.#isRunning) this.#listener.status(status);
      return status.in_use;
    } catch (error) {
      if (isFinal(error)) this.#fail(explain(error));
      else if (this.#isRunning) this.#listener.trouble(explain(error));
      return false;
    }
  }

  /**
   * Focusing on a hand changes the picture's scale, and a sleeve changes its colours. So while the table is in view, each
   * is held where the browser allows it. The exposure stays free, since the room may darken over an evening.
   * @param {boolean} holds
   */
  #holdSettings(holds) {
    const track = this.#track;
    if (!track || holds === (this.#heldTrack === track)) return;
    this.#heldTrack = holds ? track : undefined;
    const [mode, able] = [holds ? "manual" : "continuous", Object(track.getCapabilities?.())];
    const settings = ["focusMode", "whiteBalanceMode"].filter((name) => able[name]?.includes(mode));
    if (settings.length) track.applyConstraints({ advanced: settings.map((name) => ({ [name]: mode })) }).catch(() => {});
  }

  /** @param {string} words */
  #fail(words) {
    this.stop();
    this.#listener.failed(words);
  }
}
