// One phone's camera plays a rendered game. Another phone follows it, answers a question and makes a move.

import assert from "node:assert/strict";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";

import { hears, isPainted, move, press, urls, withBrowser } from "./phone.js";

// Chromium reads its file again for every frame, so writing over it changes the scene at a moment of the test's choosing.
const video = path.resolve("camera.y4m");
const show = (scene) => writeFileSync(video, readFileSync(`${scene}.y4m`), { flag: "r+" });
copyFileSync("1.y4m", video);

const fakeCamera = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream", `--use-file-for-fake-video-capture=${video}`];

await withBrowser(fakeCamera, async (open) => {
  const camera = await open(urls.camera_url);
  await press(camera, /Prop it up/);
  await camera.getByText("✓ Card 3").waitFor();
  await hears(camera, "Watching");

  const player = await open(urls.player_url);
  const cameraIs = (words) => player.locator("#camera-state", { hasText: words }).waitFor();
  await press(player, "red");
  await hears(player, "move any ship");
  show(2);
  await hears(player, /B1/);
  await isPainted(player, "ring");
  show(3);
  await hears(player, "new marker");
  show(4);
  await hears(player, "B1 has moved");

  await camera.context().setOffline(true);
  await cameraIs("Camera lost");
  await hears(camera, "No pictures are getting through");
  await camera.context().setOffline(false);
  await cameraIs("Watching");

  // A call on an iPhone mutes the track and pauses the video, and only the first is undone for the page.
  const setMuted = (value) =>
    camera.evaluate((value) => {
      const video = document.querySelector("video");
      Object.defineProperty((window.track ??= video.srcObject.getTracks()[0]), "muted", { value, configurable: true });
      video.pause();
    }, value);
  await setMuted(true);
  await cameraIs("Camera lost");
  await setMuted(false);
  await cameraIs("Watching");
  assert(await camera.evaluate(() => window.track.readyState === "live" && !document.querySelector("video").paused));

  // A video that stays paused is a fault, and no still table.
  await camera.evaluate(() => Object.assign(document.querySelector("video"), { play: async () => {} }).pause());
  await cameraIs("Camera lost");
  await camera.evaluate(() => delete document.querySelector("video").play);
  await cameraIs("Watching");

  // Other phones end the track.
  const told = camera.waitForRequest(/fault=interrupted/);
  await camera.evaluate(() => document.querySelector("video").srcObject.getTracks()[0].stop());
  await told;
  show(6);
  await hears(player, "B3 has moved");

  await press(player, "End turn");
  await player.locator("#line[data-ink=warning]").waitFor();
  await player.locator("#answers button").first().tap();
  await player.locator("#turn", { hasText: "Turn 2" }).waitFor();

  await camera.close();
  await cameraIs("Camera lost");
  await hears(player, "Nothing is watching");
  await press(player, "Play by hand");
  await move(player, "R1");
  await hears(player, "R1’s marker");
});
