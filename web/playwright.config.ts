import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/browser.js";

/** An ordinary Firefox, driven through WebDriver BiDi. */
const firefox = {
  browserName: "firefox",
  channel: "moz-firefox",
  launchOptions: { executablePath: process.env.FIREFOX },
} as const;

export default defineConfig({
  testDir: "tests",
  forbidOnly: true,
  reporter: "list",
  workers: 1,
  timeout: 60_000,
  expect: { timeout: 15_000 },
  use: {
    ...(process.env.FIREFOX ? firefox : { launchOptions }),
    offline: true,
    viewport: { width: 1440, height: 900 },
  },
});
