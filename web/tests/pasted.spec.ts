// Replies as people paste them, and bots that misbehave.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { chromium } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { launchOptions } from "../playwright.config";
import { BOTS, enter, nameBox, replyBox, run, set } from "./contest";
import { leavesInView } from "./screens";
import { button, expect, region, test } from "./support";

/** Returns each reply in `variants/replies.txt`, which explains its own form. */
function variants(): Map<string, string> {
  const replies = new Map<string, string>();
  const insert = (_: string, indent = "", part = "") => indent + replies.get(part).replaceAll("\n", `\n${indent}`);
  for (const section of readFileSync(join(BOTS, "variants/replies.txt"), "utf8").split("\n=== ").slice(1)) {
    const [name, ...lines] = section.split("\n");
    replies.set(name, lines.join("\n").replace(/(^[> ]+)?@([A-Z]+)@/gm, insert));
  }
  return new Map([...replies].filter(([name]) => /[a-z]/.test(name)));
}

/** Plays replies six at a time, and returns each one's score by its name. */
async function scoresOf(page: Page, replies: [name: string, reply: string][]) {
  const scores: Record<string, number> = {};
  for (let first = 0; first < replies.length; first += 6) {
    const bots = replies.slice(first, first + 6).map(([name, reply]) => ({ name, reply }));
    await page.evaluate(
      (saved) => localStorage.setItem("shotclock.tetris", saved),
      JSON.stringify({ bots, pieces: 100 }),
    );
    await page.reload();
    await run(page);
    await button(page, "To the end").click();
    await expect(page.getByRole("alert")).toHaveCount(0);
    for (const { name } of bots) {
      const row = region(page, "Result").locator("li", { has: page.getByText(name, { exact: true }) });
      scores[name] = Number((await row.locator("b").innerText()).replaceAll(",", ""));
    }
  }
  return scores;
}

test("every variant of a reply plays as the clean one does", async ({ page, onDisk }) => {
  await page.goto(`${onDisk}#/tetris`);
  const scores = await scoresOf(page, [...variants()]);
  expect(Object.keys(scores).length).toBeGreaterThan(50);
  expect(scores.clean).toBeGreaterThan(1000);
  expect(Object.entries(scores).filter(([, score]) => score !== scores.clean)).toEqual([]);
});

test("replies from chat pages score as they do on the command line", async ({ page, onDisk, workshop }) => {
  const folder = join(BOTS, "pasted");
  const { players } = JSON.parse(
    workshop.shotclock("run", "tetris", folder, "--seeds=1", "--set=pieces=100", "--json"),
  );
  await page.goto(`${onDisk}#/tetris`);
  const scores = await scoresOf(
    page,
    readdirSync(folder).map((file) => [file.split(".")[0], readFileSync(join(folder, file), "utf8")]),
  );
  expect(scores).toEqual(Object.fromEntries(players.map(({ name, score_mean }) => [name, score_mean])));
});

test("a syntax error has its own line, and a full board is no illegal move", async ({ page, onDisk }) => {
  await page.goto(`${onDisk}#/tetris`);
  await enter(page, [
    "Here:\n\nfunction findBestMove() {\n  const x = board.length +;\n  return { x, r: 0 };\n}",
    "Here:\nfunction findBestMove() {\n  let x = f();\n\n  let x = 2;\n  return { x, r: 0 };\n}",
    readFileSync(join(BOTS, "plain.md"), "utf8"),
    "function findBestMove() {\n  return getTransformedBlocks(9, 0);\n}\n// The\n// end\nlet more;",
  ]);
  await run(page);
  await expect(region(page, "Bot 1").getByRole("alert")).toContainText("line 4): SyntaxError");
  await expect(region(page, "Bot 2").getByRole("alert")).toContainText("line 5): SyntaxError");
  await expect(region(page, "Bot 3").getByRole("alert")).toHaveCount(0);
  await expect(region(page, "Bot 4").getByRole("alert")).toContainText("line 2): RangeError");
});

test("a reply that is pasted into an example replaces it", async ({ page, context, onDisk }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(`${onDisk}#/tetris`);
  const reply = "const findBestMove = () => ({ x: 0, r: 0 });";
  await page.evaluate((text) => navigator.clipboard.writeText(text), reply);
  await replyBox(page, 1).click();
  await page.keyboard.press("ControlOrMeta+V");
  await expect(replyBox(page, 1)).toHaveValue(reply);
  await expect(nameBox(page, 1)).toHaveValue("Bot 1");

  await nameBox(page, 2).fill("A model");
  await run(page);
  await button(page, "To the end").click();
  await expect(region(page, "Result")).toContainText("A model holds the code of the example tidy.");
});

test("a reply that is pasted into a used box replaces it, and can be undone", async ({ page, context, onDisk }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(`${onDisk}#/tetris`);
  const [first, second] = [0, 5].map((x) => `function findBestMove() {\n  return { x: ${x}, r: 0 };\n}`);
  await enter(page, [first]);
  await nameBox(page, 1).fill("New model");
  await page.evaluate((text) => navigator.clipboard.writeText(text), second);
  await replyBox(page, 1).press("ControlOrMeta+Home");
  await page.keyboard.press("ControlOrMeta+V");
  await expect(replyBox(page, 1)).toHaveValue(second);
  await expect(nameBox(page, 1)).toHaveValue("New model");
  await page.keyboard.press("ControlOrMeta+Z");
  await expect(replyBox(page, 1)).toHaveValue(first);

  // A phone's keyboard pastes in this way.
  await page.keyboard.press("ControlOrMeta+Home");
  await page.keyboard.insertText(second);
  await page.keyboard.type(";");
  await expect(replyBox(page, 1)).toHaveValue(`${second};`);
});

test("bots that allocate without end forfeit, and the tab lives", async ({ page, onDisk }) => {
  await page.goto(`${onDisk}#/tetris`);
  const hoarding = (item: string) => `function findBestMove() { for (const kept = []; ; ) kept.push(${item}); }`;
  await enter(page, [hoarding("new Array(1e6).fill(0.5)")]);
  await set(page, "Pieces", 30);
  await run(page, "Run 20 seeds");
  await expect(region(page, "Result")).toContainText("Bot 1 forfeited 20 of 20 games (memory limit)");

  await enter(page, [hoarding("board.map((row) => [...row])"), hoarding("new Uint8Array(1e7).fill(1)")]);
  await set(page, "Seeds", 2);
  await run(page, "Run 2 seeds");
  await expect(region(page, "Result")).toContainText("Bot 1 forfeited 2 of 2 games (time limit)");
  await expect(region(page, "Result")).toContainText("Bot 2 forfeited 2 of 2 games (memory limit)");
});

test("a bot keeps nothing from one game to the next, and keeps its moves when it hangs", async ({ page, onDisk }) => {
  await page.goto(`${onDisk}#/tetris`);
  const clean = variants().get("clean");
  const doing = (prelude: string) => `let moves = 0;\n${clean.replace("let best", `${prelude}; let best`)}`;
  await enter(page, [
    clean,
    doing("if (!moves++ && Math.mark) throw 'leak'; Math.mark = 1; Reflect.ownKeys = () => []"),
  ]);
  await set(page, "Pieces", 40);
  await set(page, "Seeds", 4);
  await button(region(page, "Bot 3"), "Remove").click();
  await run(page, "Run 4 seeds");
  const [first, second] = await region(page, "Result").locator("li b").allInnerTexts();
  expect(second).toBe(first);
  await expect(page.getByRole("alert")).toHaveCount(0);

  await enter(page, [doing("if (++moves > 12) for (;;)")]);
  await run(page);
  await button(page, "To the end").click();
  await expect(page.locator(".board progress").first()).toHaveJSProperty("value", 12);
});

test("a bot that keeps an array from every move forfeits, and one that drops them does not", async ({
  page,
  onDisk,
}) => {
  await page.goto(`${onDisk}#/tetris`);
  const good = await replyBox(page, 2).inputValue();
  const making = (statement: string) =>
    good.replace(
      /function findBestMove\(.*\{/,
      `const kept = []; $& kept.push(new Float64Array(2e6).fill(1)); ${statement}`,
    );
  await enter(page, [making(""), making("kept.pop();")]);
  await set(page, "Pieces", 150);
  await set(page, "Seeds", 2);
  await run(page, "Run 2 seeds");
  await expect(region(page, "Result")).toContainText("Bot 1 forfeited 2 of 2 games (memory limit)");
  await expect(region(page, "Result")).not.toContainText("Bot 2 forfeited");
});

test("an endless loop is explained and given up, and the contest outlasts its view", async ({ page, onDisk }) => {
  await page.goto(`${onDisk}#/tetris`);
  await enter(page, ["function findBestMove() { for (;;); }"]);
  await set(page, "Pieces", 10);
  await set(page, "Seeds", 100);
  await button(page, "Run 100 seeds").click();
  await expect(page.getByText("Bot 1 has stopped answering")).toBeInViewport();
  await expect(page.locator(".working")).toContainText(/Games played: \d+ of 300/);
  await page.getByRole("link", { name: "Shotclock" }).click();
  await page.goBack();
  await expect(region(page, "Result")).toContainText("its other 97 were not played");
});

test("the champion and the way to the paste boxes are in view", async ({ page, onDisk }) => {
  await page.goto(`${onDisk}#/tetris`);
  await expect(button(page, "Paste your bots")).toBeInViewport();
  await button(page, "To the end").click();
  await leavesInView(page, async () => page.locator(".champion"));
  await leavesInView(page, async () => {
    await button(page, "Paste your bots").click();
    return nameBox(page, 1);
  });
});

// The bots' process does crash. Playwright would give up on the whole page then, so Puppeteer drives this one.
test("a bot that keeps small objects until memory runs out forfeits, and the tab lives", async ({ workshop }) => {
  workshop.shotclock("page", "--out", "arena.html");
  const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  const browser = await puppeteer.launch({
    executablePath: launchOptions.executablePath ?? chromium.executablePath(),
    args: [...launchOptions.args, ...asRoot, "--lang=en-GB", "--js-flags=--max-old-space-size=200"],
    // Puppeteer's own flags put a sandboxed frame in the page's process, which a user's Chromium does not.
    ignoreDefaultArgs: puppeteer.defaultArgs().filter((flag) => flag.startsWith("--disable-features")),
  });
  try {
    const page = await browser.newPage();
    await page.goto(`${workshop.url("arena.html")}#/tetris`);
    await page.waitForSelector(".board canvas");
    await page.$eval(".bot textarea", (box) => {
      const keeping = "for (let n = 0; n < 1e5; n++) kept = { kept, a: n, b: n, c: n, d: n };";
      box.value = box.value.replace(/function findBestMove\(.*\{/, `let kept; $& ${keeping}`);
      box.dispatchEvent(new Event("input"));
    });
    await page.locator("button.primary").click();
    const problems = () => page.$$eval(".bot [role=alert]", (alerts) => alerts.map((alert) => alert.textContent));
    await expect.poll(problems).toEqual([expect.stringContaining("time limit")]);
  } finally {
    await browser.close();
  }
});
