// How the tests and the benchmark start Chromium, and the page that they open.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const folders = (process.env.PATH ?? "").split(delimiter);
const candidates = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
  folders.map((folder) => join(folder, name)),
);

export const launchOptions = {
  executablePath: process.env.CHROMIUM ?? candidates.find((path) => existsSync(path)),
  args: ["--disable-gpu", "--disable-quic"],
};

export const editorUrl = new URL("../dist/vfsheet.html", import.meta.url).href;
