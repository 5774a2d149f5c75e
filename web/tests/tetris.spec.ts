import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { BOTS, enter, run, set } from "./contest";
import { button, expect, field, MARKUP, playsOn, ROOT, region, test } from "./support";

const EXPECTED = JSON.parse(readFileSync(join(BOTS, "expected.json"), "utf8"));

test("pasted, opened and dropped replies give their expected scores, and survive a reload", async ({
  page,
  onDisk,
}) => {
  const text = (name: string) => readFileSync(join(BOTS, name), "utf8");
  await page.goto(`${onDisk}#/tetris`);
  await enter(page, [text("dellacherie.txt")]);
  await field(region(page, "Bot 1"), "Name").fill(MARKUP);
  await region(page, "Bot 2").locator("[type=file]").setInputFiles(join(BOTS, "open-well.md"));
  const dataTransfer = await page.evaluateHandle((reply) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([`\ufeff${reply.replaceAll("\n", "\r\n")}`], "plain.md"));
    return transfer;
  }, text("plain.md"));
  await region(page, "Bot 3").dispatchEvent("drop", { dataTransfer });
  await expect(field(region(page, "Bot 3"), "Name")).toHaveValue("plain");
  await set(page, "Seed", 2);
  await set(page, "Seeds", 4);
  await page.reload();

  await run(page);
  await playsOn(page, 2);
  await button(page, "To the end").click();
  const games = ["dellacherie.txt", "open-well.md", "plain.md"].map((name) => EXPECTED[name].slice(1));
  await expect(page.locator(".board h2")).toHaveText([MARKUP, "open-well", "plain"]);
  await expect(page.locator(".score b")).toHaveText(games.map(([{ score }]) => score.toLocaleString("en")));
  await expect(region(page, "plain")).toContainText("Top score");
  await expect(region(page, "open-well").locator("progress")).toHaveJSProperty("value", games[1][0].pieces);
  await expect(region(page, "Result")).toContainText(/Champion by points: plain, .* on this one seed/);

  await run(page, "Run 4 seeds");
  const means = games.map((own) => own.reduce((sum, { score }) => sum + score, 0) / 4).sort((a, b) => b - a);
  await expect(region(page, "Result").locator("li b")).toHaveText(means.map((mean) => mean.toLocaleString("en")));
  await expect(region(page, "Result")).toContainText(/may be luck|cannot be told apart yet/);
  const [image] = await Promise.all([page.waitForEvent("download"), button(page, "Save as an image").click()]);
  expect(readFileSync(await image.path()).readUInt32BE(16)).toBe(2400);
});

test("a clear lead is called one, under the chosen level and piece count", async ({ page, onDisk, workshop }) => {
  await page.goto(`${onDisk}#/tetris`);
  await button(region(page, "Bot 3"), "Remove").click();
  await enter(page, [readFileSync(join(BOTS, "dellacherie.txt"), "utf8"), "const findBestMove = () => ({x: 0, r: 0})"]);
  await set(page, "Level", 0);
  await set(page, "Pieces", 40);
  await set(page, "Seeds", 5);
  await run(page, "Run 5 seeds");
  const args = [
    "run",
    "tetris",
    join(BOTS, "dellacherie.txt"),
    "--seeds=5",
    "--set=level=0",
    "--set=pieces=40",
    "--json",
  ];
  const [native] = JSON.parse(workshop.shotclock(...args)).players;
  await expect(region(page, "Result").locator("li b")).toHaveText([String(Math.round(native.score_mean)), "0"]);
  await expect(region(page, "Result")).toContainText("Bot 1 is ahead of Bot 2.");
});

test("the verdict is the command line's, in either language", async ({ page, onDisk, workshop }) => {
  const files = ["dellacherie.txt", "open-well.md", "plain.md"].map((name) => join(BOTS, name));
  await page.goto(`${onDisk}#/tetris`);
  await enter(
    page,
    files.map((file) => readFileSync(file, "utf8")),
  );
  for (const number of [1, 2, 3]) await field(region(page, `Bot ${number}`), "Name").fill(`twin${number}`);
  await set(page, "Pieces", 60);
  await set(page, "Seeds", 6);
  await run(page, "Run 6 seeds");
  const players = files.map((file, index) => `twin${index + 1}=bot:${file}`);
  const { verdict } = JSON.parse(
    workshop.shotclock("run", "tetris", ...players, "--seeds=6", "--set=pieces=60", "--json"),
  );
  await expect(region(page, "Result").getByRole("status").locator("h2, p")).toHaveText(verdict);
  await button(page, "日本語").click();
  await expect(region(page, "結果").getByRole("heading")).toContainText("優勝は twin");
});

test("each of six bots fails beside its own reply, and one that hangs is stopped", async ({ page, onDisk }) => {
  await page.goto(`${onDisk}#/tetris`);
  await enter(page, [
    "function findBestMove() { for (;;); }",
    `function findBestMove() {\n  throw new Error("${MARKUP}");\n}`,
    "function findBestMove( {",
    "function findBestMove() { return {x: 40, r: 0}; }",
    "Sorry, I cannot help.",
    "async function findBestMove() { return {x: 0, r: 0}; }",
  ]);
  await expect(button(page, "Add a bot")).toBeDisabled();
  await run(page);
  const problems = ["time limit", `line 2): Error: ${MARKUP}`, "unplayable", "does not fit", "unplayable"];
  for (const [index, problem] of problems.entries()) {
    await expect(region(page, `Bot ${index + 1}`).getByRole("alert")).toContainText(problem);
  }
  await expect(region(page, "Bot 6").getByRole("alert")).toHaveCount(0);
  await expect(page.locator(".board canvas")).toHaveCount(6);
});

test.describe("the sandbox", () => {
  test.use({ expectedErrors: /Content Security Policy/ });

  test("gives a bot no network, storage or page, and its frame has none to give", async ({ page, workshop }) => {
    let requests = 0;
    const trap = createServer((_, response) => response.end(String(++requests)));
    await once(trap.listen(0, "127.0.0.1"), "listening");
    const url = `http://127.0.0.1:${trap.address().port}/`;
    const names =
      "fetch XMLHttpRequest WebSocket importScripts indexedDB caches navigator postMessage setTimeout parent";
    workshop.shotclock("page", "--out", "arena.html");
    await page.goto(`${workshop.url("arena.html")}#/tetris`);
    await enter(page, [
      `function findBestMove() { throw "found: [" + "${names}".split(" ").filter((name) => name in self) + "]"; }`,
      `function findBestMove() { fetch("${url}"); }`,
    ]);
    await run(page);
    await expect(region(page, "Bot 1").getByRole("alert")).toContainText("found: []");
    await expect(region(page, "Bot 2").getByRole("alert")).toContainText("fetch is not defined");

    const frame = page.frames()[1];
    const reach = (url: string) => fetch(url, { mode: "no-cors" }).then(() => "reached", String);
    expect(await frame.evaluate(reach, url)).toContain("Failed to fetch");
    await expect(frame.evaluate(() => localStorage.length)).rejects.toThrow(/sandboxed/);
    expect(requests).toBe(0);
    trap.close();
  });
});

test("the prompt is copied, and one's own is kept", async ({ page, context, onDisk }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(`${onDisk}#/tetris`);
  await page.getByRole("combobox", { name: "Prompt" }).selectOption("ja");
  await button(page, "Copy the prompt").click();
  await expect(button(page, "Copied")).toBeVisible();
  const prompt = readFileSync(join(ROOT, "crates/games/src/tetris/bot/prompts/ja.txt"), "utf8");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(prompt);
  const text = field(page, "The prompt's text");
  const choice = page.getByRole("combobox", { name: "Prompt" });
  await choice.selectOption("own");
  await text.fill("Write a bot.");
  await choice.selectOption("ja");
  await text.fill(`${prompt}!`);
  await page.reload();
  await expect(text).toHaveValue(`${prompt}!`);
  await button(page, "Restore the original").click();
  await expect(text).toHaveValue(prompt);
  await choice.selectOption("own");
  await expect(text).toHaveValue("Write a bot.");
});
