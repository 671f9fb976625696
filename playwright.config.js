import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  workers: 1,
  // Now and then a click waits for ever for a frame in headless Chromium. A test that needs its retry is listed as flaky.
  retries: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    viewport: { width: 1280, height: 720 },
    actionTimeout: 30_000,
    launchOptions: { executablePath: process.env.CHROMIUM || undefined, args: ["--disable-quic"] },
  },
});
