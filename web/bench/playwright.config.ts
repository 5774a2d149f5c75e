// Playwright's runner is used for its browser and its TypeScript. Nothing here passes or fails on a time.
import { defineConfig } from "@playwright/test";
import { launchOptions } from "../playwright.config";

export default defineConfig({
  testMatch: "*.bench.ts",
  outputDir: "../../target/playwright",
  workers: 1,
  reporter: "list",
  timeout: 0,
  use: { launchOptions, viewport: { width: 1366, height: 860 }, locale: "en-GB", actionTimeout: 300_000 },
});
