// A browser that refuses a live camera sends photographs instead.

import { hears, isPainted, press, urls, withBrowser } from "./phone.js";

await withBrowser(["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream=deny"], async (open) => {
  // It is also an old iPhone, with its cookies blocked.
  const phone = await open(urls.camera_url, () => {
    delete AbortSignal.timeout;
    for (const storage of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, storage, { get: () => { throw new DOMException("blocked", "SecurityError"); } });
    }
  });
  await press(phone, /Prop it up/);
  await phone.getByText("This browser gives no live camera").waitFor();

  const photograph = async (file) => {
    const [chooser] = await Promise.all([phone.waitForEvent("filechooser"), press(phone, /Take a photograph/)]);
    await chooser.setFiles(file);
  };
  await photograph({ name: "note.jpg", mimeType: "image/jpeg", buffer: Buffer.from("no picture") });
  await phone.getByText("this is not a JPEG").waitFor();
  await photograph({ name: "huge.jpg", mimeType: "image/jpeg", buffer: Buffer.alloc((32 << 20) + 1) });
  await phone.getByText("larger than 32 MB").waitFor();
  await phone.route(/photograph\?/, (route) => route.abort("connectionreset"), { times: 1 });
  await photograph("before.jpg");
  await hears(phone, "move any ship");
  await photograph("after.jpg");
  await hears(phone, "Turn 1: 1 move read");
  await isPainted(phone, "photograph");
});
