// Today's page must go on working with what earlier versions saved: their run files, and their storage.
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { button, expect, field, playsOn, ROOT, region, test, tick, type Workshop } from "./support";

async function openFirstMatch(page: Page, workshop: Workshop, name: string, format = 1) {
  copyFileSync(join(ROOT, `crates/shotclock/tests/fixtures/format-${format}`, name), join(workshop.folder, name));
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
  await expect(page.locator(".runners b")).toHaveText(`${match.scores[0].toFixed(1)}%`.replace("100.0", "100"));
});

test("a match in format 2 plays to its stored end", async ({ page, workshop }) => {
  const match = await openFirstMatch(page, workshop, "tournament.db", 2);
  await playsOn(page);
  await button(page, "To the end").click();
  await expect(button(page, "Replay")).toBeVisible();
  expect(await tick(page)).toBe(match.ticks);
});

for (const format of [1, 2]) {
  test(`a drill in format ${format} shows its graded answer, and plays up to it`, async ({ page, workshop }) => {
    await openFirstMatch(page, workshop, "drill.db", format);
    await expect(region(page, "Graded answer")).toContainText("Built-in players led up to this position");
    await expect(page.locator(".player-panel .chip.gold")).toHaveText("Graded answer");
    await button(page, "Watch the lead-up").click();
    await expect(page.locator(".player-panel .chip.gold")).toHaveCount(0);
    await playsOn(page, 0);
  });
}

test("a forfeit that was saved as text is still shown", async ({ page, onDisk }) => {
  await page.goto(onDisk);
  await page.evaluate(() => {
    const forfeit = { failure: "threw", error: "Error: as it was saved", line: 1 };
    const firstGame = [JSON.stringify({ forfeit, is_last: true })];
    const entry = {
      played: "1:4245442695",
      scores: [0],
      firstGame,
      forfeits: ["threw"],
      firstForfeit: { seed: 1, forfeit },
    };
    const result = { settings: { seed: 1, seeds: 1, level: 0, pieces: 30 }, entries: [entry] };
    localStorage.setItem("shotclock.tetris", JSON.stringify({ bots: [{ name: "mine", reply: "x" }] }));
    localStorage.setItem("shotclock.tetris-result", JSON.stringify({ result }));
  });
  await page.goto(`${onDisk}#/tetris`);
  await expect(page.getByRole("alert")).toHaveText("threw (seed 1, line 1): Error: as it was saved");
  await expect(page.locator(".board h2")).toHaveText("mine");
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
