import { defineConfig } from "@playwright/test";

/** These keep to the wall clock, which they cannot while another test takes the cores. */
const REAL_TIME = /(robots|stops|recordings|sandbox)\.spec\.js/;

export default defineConfig({
  testDir: "tests",
  timeout: 120_000,
  expect: { timeout: 20_000 },
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  projects: [
    { name: "real-time", testMatch: REAL_TIME },
    { name: "others", testIgnore: REAL_TIME },
  ],
  use: {
    viewport: { width: 1366, height: 768 },
    serviceWorkers: "block",
    launchOptions: {
      executablePath: process.env.CHROMIUM,
      args: ["--disable-quic", "--enable-features=WebBluetooth"],
    },
  },
});
