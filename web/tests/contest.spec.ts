// The contest never loses work, and never shows a result that is not true of the bots in the boxes.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { enter, nameBox, replyBox, run, set } from "./contest";
import { button, expect, fitsTheScreen, region, test } from "./support";

const THROWS = "function findBestMove() { throw new Error(board.length + 1); }";

async function playFiveSeeds(page: Page, onDisk: string, replies: string[] = []) {
  await page.goto(`${onDisk}#/tetris`);
  await enter(page, replies);
  await set(page, "Pieces", 60);
  await set(page, "Seeds", 5);
  await run(page, "Run 5 seeds");
  return region(page, "Result");
}

async function saved(page: Page, name: string) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await file.path());
}

test("a result survives a reload, another game, a second tab and a new name", async ({ page, context, onDisk }) => {
  const result = await playFiveSeeds(page, onDisk);
  const text = await result.innerText();
  await page.reload();
  await expect(result).toHaveText(text, { useInnerText: true });
  await page.goto(`${onDisk}#/dash`);
  await page.goto(`${onDisk}#/tetris`);
  await expect(result).toHaveText(text, { useInnerText: true });
  const other = await context.newPage();
  await other.goto(`${onDisk}#/tetris`);
  await expect(region(other, "Result")).toHaveText(text, { useInnerText: true });

  const scores = await result.locator("li b").allInnerTexts();
  await nameBox(page, 2).fill("neat");
  await expect(result.locator("li span", { hasText: "neat" })).toBeVisible();
  await expect(result.locator("li b")).toHaveText(scores);
  await expect(page.locator(".board h2")).toHaveText(["greedy", "neat", "stacker"]);
});

test("only the verdict names a champion, and it goes when the bots change", async ({ page, onDisk }) => {
  const result = await playFiveSeeds(page, onDisk);
  await button(page, "To the end").click();
  await expect(page.locator(".viewer")).toContainText("Top score");
  await expect(page.locator(".viewer")).not.toContainText("Champion");

  const original = await replyBox(page, 1).inputValue();
  await replyBox(page, 1).fill(THROWS);
  await expect(result).toBeHidden();
  await expect(page.getByText("The bots have changed since the last result.")).toBeVisible();
  await replyBox(page, 1).fill(original);
  await expect(result).toBeVisible();
});

test("a bot that cannot run is no champion, and a lead over it is not luck", async ({ page, onDisk }) => {
  const result = region(page, "Result");
  await page.goto(`${onDisk}#/tetris`);
  await enter(page, [THROWS, "No code here."]);
  await set(page, "Pieces", 60);
  await set(page, "Seeds", 2);
  await run(page, "Run 2 seeds");
  await expect(result.getByRole("heading")).toContainText("Champion by points: stacker");
  await expect(result).not.toContainText(/luck|told apart/);

  await button(region(page, "Bot 3"), "Remove").click();
  await run(page, "Run 2 seeds");
  await expect(result.getByRole("heading")).toContainText("There is no champion");
  await button(page, "日本語").click();
  await expect(page.getByText("優勝者はいません")).toBeVisible();
});

test("empty boxes, empty names and repeated names are not ranked", async ({ page, onDisk }) => {
  const result = await playFiveSeeds(page, onDisk);
  await button(page, "Add a bot").click();
  await expect(result.locator("li")).toHaveCount(3);
  for (const [name, problem] of [
    [" ", "Give this bot a name."],
    ["greedy ", "Another bot has this name."],
  ]) {
    await nameBox(page, 2).fill(name);
    await expect(region(page, "Bot 2").getByRole("alert")).toHaveText(problem);
    await expect(result).toBeHidden();
    await button(page, "Run").click();
    await expect(nameBox(page, 2)).toBeFocused();
  }
});

test("intervals and forfeits are in the verdict, the text, the table and the image", async ({ page, onDisk }) => {
  await page.setViewportSize({ width: 390, height: 720 });
  const result = await playFiveSeeds(page, onDisk, [THROWS]);
  await nameBox(page, 1).fill('=1+1, "ボット"');
  const forfeits = "forfeited 5 of 5 games (error)";
  await expect(result).toContainText(forfeits);
  await fitsTheScreen(page);
  const interval = await result.locator("li small").first().innerText();
  expect(interval).toMatch(/^[\d,]+ – [\d,]+$/);
  const text = String(await saved(page, "Save as text"));
  expect(text).toContain(forfeits);
  expect(text).toContain(`(${interval})`);

  const [heading, best, , worst] = String(await saved(page, "Save as CSV")).split("\r\n");
  expect(heading).toBe("\ufeffname,score_mean,score_low,score_high,forfeits,seed_1,seed_2,seed_3,seed_4,seed_5");
  const [mean, low, high, , ...scores] = best.split(",").slice(1).map(Number);
  expect(mean).toBeCloseTo(scores.reduce((sum, score) => sum + score) / 5);
  expect([low, high].map((end) => Math.round(end).toLocaleString("en")).join(" – ")).toBe(interval);
  expect(worst).toMatch(/^"'=1\+1, ""ボット""",0,0,[\d.]+,5,0,0,0,0,0$/);

  const drawn = await page.evaluateHandle(() => {
    const texts: string[] = [];
    CanvasRenderingContext2D.prototype.fillText = (text) => void texts.push(text);
    return texts;
  });
  await saved(page, "Save as an image");
  expect((await drawn.jsonValue()).join("\n")).toContain(forfeits);
  expect(await drawn.jsonValue()).toContain(interval);
});

test("a double click removes one bot, and that can be undone", async ({ page, onDisk }) => {
  await page.goto(`${onDisk}#/tetris`);
  await enter(page, [THROWS]);
  await run(page);
  await button(region(page, "Bot 1"), "Remove").dblclick();
  await expect(page.locator(".bot")).toHaveCount(2);
  await button(page, "Undo removing Bot 1").dblclick();
  await expect(page.locator(".bot")).toHaveCount(3);
  await expect(replyBox(page, 1)).toHaveValue(THROWS);
});

test("two tabs keep each other's bots", async ({ page, context, onDisk }) => {
  const other = await context.newPage();
  for (const tab of [page, other]) await tab.goto(`${onDisk}#/tetris`);
  await replyBox(page, 1).fill("from the first tab");
  await expect(replyBox(other, 1)).toHaveValue("from the first tab");
  await replyBox(other, 2).fill("from the second tab");
  await set(other, "Seed", 9);
  await expect(replyBox(page, 2)).toHaveValue("from the second tab");
  await page.reload();
  await expect(replyBox(page, 1)).toHaveValue("from the first tab");
  await expect(replyBox(page, 2)).toHaveValue("from the second tab");
});

test("a corrected file can be opened again, and keeps its name", async ({ page, onDisk, workshop }) => {
  const path = join(workshop.folder, "mine.js");
  const input = region(page, "Bot 1").locator("[type=file]");
  await page.goto(`${onDisk}#/tetris`);
  for (const text of ["first", "corrected"]) {
    writeFileSync(path, text);
    await input.setInputFiles(path);
    await expect(replyBox(page, 1)).toHaveValue(text);
    // A browser reports no change if the input still holds the same file.
    await expect(input).toHaveValue("");
    await expect(nameBox(page, 1)).toHaveValue(text === "first" ? "mine" : "A model");
    await nameBox(page, 1).fill("A model");
  }
});
