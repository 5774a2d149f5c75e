// Today's page must go on working with what version 0.1.0 saved: its run files, with their engines, and its storage.
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { button, expect, field, playsOn, ROOT, region, test, type Workshop } from "./support";

async function openFirstMatch(page: Page, workshop: Workshop, name: string) {
  copyFileSync(join(ROOT, "crates/shotclock/tests/fixtures/format-1", name), join(workshop.folder, name));
  const { matches } = JSON.parse(workshop.shotclock("report", name, "--json"));
  workshop.shotclock("report", name, "--html", "report.html");
  await page.goto(`${workshop.url("report.html")}#/matches/${matches[0].id}`);
  return matches[0];
}

test("a released hockey match is shown head to head", async ({ page, workshop }) => {
  const match = await openFirstMatch(page, workshop, "hockey.db");
  await playsOn(page);
  await button(page, "To the end").click();
  await expect(page.locator(".scoreboard b")).toHaveText(match.scores.map(String));
});

test("a released Tetris game shows its pieces", async ({ page, workshop }) => {
  await openFirstMatch(page, workshop, "tetris.db");
  await button(page, "To the end").click();
  await expect(button(page, "Replay")).toBeVisible();
  const progress = page.getByRole("progressbar", { name: "Pieces" });
  const shown = `${await progress.getAttribute("value")} of ${await progress.getAttribute("max")}`;
  await expect(page.locator(".facts dd").nth(1)).toHaveText(shown);
});

test("a released dash run shows its progress", async ({ page, workshop }) => {
  const match = await openFirstMatch(page, workshop, "dash.db");
  await button(page, "To the end").click();
  await expect(page.locator(".runners b")).toHaveText(`${match.scores[0].toFixed(1)}%`);
});

test("a released drill shows its graded answer", async ({ page, workshop }) => {
  await openFirstMatch(page, workshop, "drill.db");
  await expect(region(page, "Graded answer")).toContainText("Built-in players led up to this position");
  await expect(page.locator(".player-panel .chip.gold")).toHaveText("Graded answer");
});

test("bots and settings that the released page saved are opened", async ({ page, onDisk }) => {
  await page.goto(onDisk);
  await page.evaluate(() => {
    const bots = [{ name: "mine", reply: "function findBestMove() {}" }];
    const saved = { bots, seed: 7, seeds: 5, level: 2, pieces: 30, speed: 4, prompt: "own", ownPrompt: "Write a bot." };
    localStorage.setItem("shotclock.tetris", JSON.stringify(saved));
    localStorage.setItem("shotclock.language", '"en"');
  });
  await page.goto(`${onDisk}#/tetris`);
  await expect(field(page, "Name")).toHaveValue("mine");
  await expect(field(page, "Reply")).toHaveValue("function findBestMove() {}");
  await expect(field(page, "The prompt's text")).toHaveValue("Write a bot.");
  await expect(field(page, "Seed")).toHaveValue("7");
  await expect(button(page, "Run 5 seeds")).toBeVisible();
});
