// The camera's page: a choice between streaming and photographs, and what the computer says of either.

import { applyTheme, find, followPhonesTheme, make, showTrouble, stayAwake, write } from "./page.js";
import { showPhotograph } from "./photograph.js";
import { explain, page, post } from "./server.js";
import { keptInTab, keptOnPhone } from "./storage.js";
import { Stream } from "./stream.js";

/** @import { CameraStatus, Ink } from "./wire" */

/** The screen dims once the table has been in view for this long with no touch. */
const DIM_AFTER_MS = 30_000;
const PHOTOGRAPH_PATIENCE_MS = 90_000;
/** The server refuses more without reading it, which a browser reports as a broken connection. */
const MOST_PHOTOGRAPH_MB = 32;

const video = find("video", HTMLVideoElement);
const [lens, size] = ["lens", "size"].map((id) => find(id, HTMLSelectElement));
const [dimmer, claim, photographButton] = ["dimmer", "claim", "photograph-button"].map((id) => find(id, HTMLButtonElement));
const file = find("file", HTMLInputElement);

/** @type {Stream | null} */
let stream = null;
let neededAt = 0;

/**
 * @param {"start" | "live" | "hand-held"} mode
 * @param {string} line
 * @param {string} detail
 * @param {Ink} ink
 */
function show(mode, line, detail, ink = "plain") {
  document.body.dataset.mode = keptInTab.mode = mode;
  write(find("line", HTMLElement), line, ink);
  write(find("detail", HTMLElement), detail);
}

function showStart() {
  show("start", "Be the camera", "Get it high enough to see the whole table, with a card in each corner.");
}

function light() {
  neededAt = performance.now();
  dimmer.hidden = true;
}

function startStream() {
  stream?.stop();
  light();
  show("live", "Opening the camera…", "Allow it if the browser asks.");
  stream = new Stream(video, { lens: keptOnPhone.lens ?? "", lines: Number(size.value) }, {
    status: showStatus,
    opened: (track) => void listLenses(track),
    wantsAdvice: () => dimmer.hidden !== false,
    trouble(words) {
      light();
      showTrouble(words);
      show("live", "No pictures are getting through", "It keeps trying.", "warning");
    },
    failed(words) {
      stopStream();
      show("start", "The camera has stopped", words, "warning");
    },
  });
}

function stopStream() {
  stream?.stop();
  stream?.report("stopped");
  stream = null;
  light();
  showTrouble(null);
}

/** @param {CameraStatus} status */
function showStatus({ in_use, ink, line, detail, cards, sees_table }) {
  showTrouble(null);
  show("live", line, detail, ink);
  claim.hidden = in_use;
  find("dim", HTMLElement).hidden = !in_use;
  write(find("sending", HTMLElement), `The camera gives ${video.videoWidth} × ${video.videoHeight}.`);
  if (cards) {
    const chip = (/** @type {boolean} */ found, /** @type {number} */ id) =>
      write(make("li", ""), `${found ? "✓" : "✗"} Card ${id}`, found ? "good" : "quiet");
    find("cards", HTMLElement).replaceChildren(...cards.map(chip));
  }
  if (!sees_table) light();
  else if (performance.now() - neededAt > DIM_AFTER_MS) dimmer.hidden = false;
}

/**
 * Lenses have names only once the camera has been allowed.
 * @param {MediaStreamTrack} track
 */
async function listLenses(track) {
  const lenses = (await navigator.mediaDevices.enumerateDevices()).filter((device) => device.kind === "videoinput");
  lens.replaceChildren(...lenses.map(({ label, deviceId }, index) => new Option(label || `Lens ${index + 1}`, deviceId)));
  lens.value = track.getSettings().deviceId ?? "";
  // Browsers give lenses new ids from time to time, so the chosen one is known again by its name.
  const chosen = lenses.find(({ label }) => label === keptOnPhone.lensName);
  if (chosen && !lenses.some(({ deviceId }) => deviceId === keptOnPhone.lens)) {
    keptOnPhone.lens = chosen.deviceId;
    startStream();
  }
}

/** @param {File} photograph */
async function send(photograph) {
  if (photograph.size > MOST_PHOTOGRAPH_MB << 20) {
    return show("start", "The photograph was not read", `It is larger than ${MOST_PHOTOGRAPH_MB} MB. Choose a smaller size.`, "warning");
  }
  photographButton.disabled = true;
  show("hand-held", "Reading the photograph…", "");
  await showPhotograph(null);
  try {
    /** @type {CameraStatus} */
    const status = await (await post(`photograph?page=${page}`, photograph, PHOTOGRAPH_PATIENCE_MS)).json();
    await showPhotograph(status.picture);
    show("hand-held", status.line, status.detail, status.ink);
  } catch (error) {
    show("start", "The photograph was not read", explain(error), "warning");
  }
  photographButton.disabled = false;
}

find("stream", HTMLElement).addEventListener("click", startStream);
find("stop", HTMLElement).addEventListener("click", () => {
  stopStream();
  showStart();
});
find("dim", HTMLElement).addEventListener("click", () => (dimmer.hidden = false));
dimmer.addEventListener("click", light);
claim.addEventListener("click", () => stream?.claim());
photographButton.addEventListener("click", () => file.click());
file.addEventListener("change", async () => {
  if (file.files?.length) await send(file.files[0]);
  file.value = "";
});
for (const choice of [lens, size]) {
  choice.addEventListener("change", () => {
    keptOnPhone[choice.id] = choice.value;
    if (choice === lens) keptOnPhone.lensName = lens.selectedOptions[0]?.text;
    startStream();
  });
}
document.addEventListener("pointerdown", () => (neededAt = performance.now()));
document.addEventListener("visibilitychange", () => document.hidden && stream?.report("hidden"));

size.value = keptOnPhone.size ?? size.value;
applyTheme();
followPhonesTheme(applyTheme);
stayAwake();
if (keptInTab.mode === "live") startStream();
else showStart();
