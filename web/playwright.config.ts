import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

export const launchOptions = {
  // With neither, Playwright uses a Chromium of its own.
  executablePath: process.env.CHROMIUM || execSync("command -v chromium || true").toString().trim() || undefined,
  args: ["--disable-gpu", "--disable-quic"],
};

export default defineConfig({
  testDir: "tests",
  outputDir: "../target/playwright",
  fullyParallel: true,
  workers: 2,
  reporter: "list",
  // Generous, since they only catch a hang.
  timeout: 120_000,
  expect: { timeout: 40_000 },
  use: { launchOptions, viewport: { width: 1280, height: 800 }, locale: "en-GB" },
});
