// A browser that refuses a live camera sends photographs instead.

import { hears, isPainted, press, urls, withBrowser } from "./phone.js";

await withBrowser(["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream=deny"], async (open) => {
  const phone = await open(urls.camera_url);
  await press(phone, /Prop it up/);
  await phone.getByText("This browser gives no live camera").waitFor();

  const photograph = async (file) => {
    const [chooser] = await Promise.all([phone.waitForEvent("filechooser"), press(phone, /Take a photograph/)]);
    await chooser.setFiles(file);
  };
  await photograph({ name: "note.jpg", mimeType: "image/jpeg", buffer: Buffer.from("no picture") });
  await phone.getByText("this is not a JPEG").waitFor();
  await photograph("before.jpg");
  await hears(phone, "move any ship");
  await photograph("after.jpg");
  await hears(phone, "B1 has moved");
  await isPainted(phone, "photograph");
});
