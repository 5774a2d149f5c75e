// Walks every view in Japanese. The players and cases have Japanese names, so any English word is Shotclock's own.
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { findEnglish, isJapanese } from "./english";
import { button, drawnTexts, expect, field, ROOT, region, test, type Workshop, watchCanvases } from "./support";

test.use({ locale: "ja-JP" });
test.beforeEach(({ page }) => watchCanvases(page));

/** The names in the example simulator, which are what models are sent. */
const SENT = "LEFT RIGHT NONE corridor push speed".split(" ");
/** The kinds of model, the mock's model, and the players in the released runs. */
const MODELS = ["jev", "exec", "mock", "chat", "slow", "never"];
/** The kinds of player, which are typed as they are. */
const KINDS = `anthropic azure cerebras decisions deepseek fireworks gemini groq llamacpp lmstudio mistral openai
  openrouter together vllm xai ollama example cascade coach race hedge human python`.split(/\s+/);
const CASES = ["本文,正解", ...Array.from({ length: 24 }, (_, n) => `問い合わせ${n},${n % 2 ? "請求" : "配送"}`)].join(
  "\n",
);

const model = (name: string, mock: string) => `${name}=jev:mock,url=${mock},price_in=1,price_out=1`;

/** Checks a replay at a decision and at its end, where its banner is drawn. */
async function walkReplay(page: Page) {
  await button(page, "次の判断").click();
  await isJapanese(page, ".player-panel", [...SENT, ...MODELS]);
  await expect(page.getByText(/GOAL_|CURVE_|一時停止/).and(page.locator(":not(pre):visible"))).toHaveCount(0);
  await button(page, "最後へ").click();
  await isJapanese(page, `role=button[name="最初から再生"]`, [...SENT, ...MODELS]);
}

/** Checks a run's report and its first match, both saved and served. */
async function walkRun(page: Page, workshop: Workshop, file: string, walkMatch: (page: Page) => Promise<void>) {
  workshop.shotclock("report", file, "--html", "report.html");
  for (const address of [workshop.url("report.html"), await workshop.start("shotclock", "serve", file)]) {
    await page.goto(address);
    await isJapanese(page, ".charts canvas", [...SENT, ...MODELS]);
    expect((await drawnTexts(page)).join()).toMatch(/[ぁ-ヶ]/);
    await walkMatch(page);
  }
}

const openMatch = (page: Page) =>
  page
    .getByRole("link", { name: /^(試合|回答) \d+$/ })
    .first()
    .click();

async function walkGame(page: Page) {
  await openMatch(page);
  await walkReplay(page);
}

test("the check finds English in the page and on its canvases", async ({ page, workshop }) => {
  workshop.shotclock("run", "hockey", "cpu", "random", "--seeds=1", "--out=r.db");
  workshop.shotclock("report", "r.db", "--html", "r.html", "--lang=en");
  for (const address of [workshop.url("r.html"), await workshop.start("shotclock", "serve", "r.db")]) {
    await page.goto(address);
    if (address.startsWith("http")) await button(page, "English").click();
    await expect.poll(() => findEnglish(page)).toEqual(expect.arrayContaining(["Standings", "Head to head"]));
    await button(page, "日本語").click();
    await expect(region(page, "順位表")).toBeVisible();
    await expect.poll(() => drawnTexts(page)).toContain("直接対決");
  }
});

test("the games", async ({ page, onDisk }) => {
  await page.goto(onDisk);
  await isJapanese(page, "canvas", SENT);
  for (const [game, banner] of [
    ["hockey", /の勝ち/],
    ["dash", /地点に到達/],
  ] as const) {
    await page.goto(`${onDisk}#/${game}`);
    await walkReplay(page);
    expect((await drawnTexts(page)).join()).toMatch(banner);
  }
  for (const inPerson of ["hockey?bottom=human", "dash?player=human"]) {
    await page.goto(`${onDisk}#/${inPerson}`);
    await isJapanese(page, ".overlay button", SENT);
  }
  await page.goto(`${onDisk}#/nowhere`);
  await isJapanese(page, ".empty");
});

test("the bot contest", async ({ page, onDisk }) => {
  await page.goto(`${onDisk}#/tetris`);
  await isJapanese(page, ".bot");
  await field(page, "ピース数").fill("30");
  await field(region(page, "ボット1"), "返答").fill("function findBestMove() { return { x: 99, r: 0 }; }");
  await field(region(page, "ボット1"), "色").fill("#d97757");
  await button(page, "実行").click();
  await button(page, "最後へ").click();
  await isJapanese(page, `role=button[name="画像として保存"]`);
  await expect(page.locator(".board").first()).toHaveAttribute("style", /#d97757/);
  await page
    .getByRole("button", { name: /シードで実行/ })
    .first()
    .click();
  await isJapanese(page, "text=95%");
  await button(page, "画像として保存").click();
  await isJapanese(page, "canvas");
});

test.describe(() => {
  test.use({ expectedErrors: /status of 4\d\d/ });

  test("the forms, their estimates and their errors", async ({ page, workshop }) => {
    const mock = await workshop.start("shotclock-mock");
    const arena = await workshop.start("shotclock", "serve");
    await page.goto(`${arena}#/runs`);
    await isJapanese(page, "text=実行記録はまだありません");

    await page.goto(`${arena}#/models`);
    await field(page, "モデル").fill(model("甲", mock));
    await button(page, "確認").click();
    await isJapanese(page, "text=応答しました", [...MODELS, ...KINDS]);

    await page.goto(`${arena}#/cases`);
    await isJapanese(page, "input[type=file]");
    await field(page, "ファイルを選ぶ").setInputFiles({
      name: "例.csv",
      mimeType: "text/csv",
      buffer: Buffer.from(CASES),
    });
    await field(page.getByRole("group", { name: /正解が入っている列/ }), "正解").check();
    await field(page, "プレイヤー 1").fill(model("甲", mock));
    await isJapanese(page, "[aria-label=見積もり] pre", MODELS);

    await page.goto(`${arena}#/new`);
    await field(page, "プレイヤー 1").fill("cpu");
    await field(page, "プレイヤー 2").fill("甲=nosuch:model");
    await isJapanese(page, "[role=alert]", [...MODELS, ...KINDS]);
    await field(page, "プレイヤー 2").fill(model("甲", mock));
    await field(page, "制限時間").fill("すぐ");
    await isJapanese(page, "[role=alert]:has-text('すぐ')", MODELS);
    await field(page, "制限時間").fill("");
    await field(page, "呼び出しの上限").fill("12");
    await isJapanese(page, "[aria-label=見積もり] pre", MODELS);
    await button(page, "開始").click();
    await isJapanese(page, "text=停止中", MODELS);
    await page.goto(`${arena}#/runs`);
    await isJapanese(page, "tbody tr");
  });
});

const GAME_RUNS = {
  "a hockey tournament": "run hockey MODELS cpu silent --seeds=1 --set=goals=1",
  "a dash tournament": "run dash MODELS cpu random --seeds=1 --deadline=2s",
  "a Tetris tournament": "run tetris example:tidy example:greedy random --seeds=2 --set=pieces=30",
  "a sweep": "sweep dash cpu random --seeds=2 --delays=0ms,600ms",
};

for (const [name, command] of Object.entries(GAME_RUNS)) {
  test(name, async ({ page, workshop }) => {
    const mock = await workshop.start("shotclock-mock");
    const words = command
      .split(" ")
      .flatMap((word) => (word === "MODELS" ? [model("甲", mock), model("乙", mock)] : word));
    workshop.shotclock(...words, "--out=r.db");
    await walkRun(page, workshop, "r.db", walkGame);
  });
}

test("a drill", async ({ page, workshop }) => {
  const mock = await workshop.start("shotclock-mock");
  workshop.shotclock("drill", "hockey", model("甲", mock), "random", "--seeds=4", "--out=r.db");
  await walkRun(page, workshop, "r.db", async () => {
    await openMatch(page);
    await isJapanese(page, ".player-panel", [...SENT, ...MODELS]);
  });
});

test("cases", async ({ page, workshop }) => {
  const mock = await workshop.start("shotclock-mock");
  writeFileSync(join(workshop.folder, "例.csv"), CASES);
  workshop.shotclock(
    "run",
    "例.csv",
    model("甲", mock),
    model("乙", mock),
    "--label=正解",
    "--deadline=2s",
    "--out=r.db",
  );
  await walkRun(page, workshop, "r.db", async () => {
    await page.locator(".case").first().waitFor();
    if (page.url().startsWith("http")) await button(page, "リクエストと返答").click();
    await isJapanese(page, page.url().startsWith("http") ? ".case pre" : ".case", MODELS);
    if (!page.url().startsWith("http")) return;
    await page.getByRole("link", { name: "ケースにラベルを付ける" }).click();
    await isJapanese(page, ".labelling kbd", MODELS);
  });
});

test("a simulator and its timeline", async ({ page, workshop }) => {
  const example = (name: string) => `python3 ${join(ROOT, "examples", name)}`;
  const players = [`甲=exec:${example("steer.py")}`, "silent"];
  workshop.shotclock("run", `sim:${example("robot.py")}`, ...players, "--seeds=1", "--out=r.db");
  await walkRun(page, workshop, "r.db", async () => {
    await openMatch(page);
    await isJapanese(page, ".timeline", SENT);
  });
});

for (const game of ["hockey", "tetris", "dash"]) {
  test(`a released run of ${game}`, async ({ page, workshop }) => {
    copyFileSync(join(ROOT, `crates/shotclock/tests/fixtures/format-1/${game}.db`), join(workshop.folder, "r.db"));
    await walkRun(page, workshop, "r.db", walkGame);
  });
}

test("charts turn light, keep a fixed colour, and are saved", async ({ page, workshop }) => {
  writeFileSync(join(workshop.folder, "shotclock-colours.toml"), 'cpu = "#d97757"');
  workshop.shotclock("run", "hockey", "cpu", "random", "--seeds=1", "--out=r.db");
  await page.goto(await workshop.start("shotclock", "serve", "r.db"));
  const colours = () =>
    page
      .locator(".charts canvas")
      .first()
      .evaluate((canvas: HTMLCanvasElement) => {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        const pixels = new Uint32Array(data.buffer);
        return { isWhite: pixels[0] === 0xffffffff, hasFixed: pixels.includes(0xff5777d9) };
      });
  await expect.poll(colours).toEqual({ isWhite: false, hasFixed: true });
  await button(page, "グラフを白背景にする").click();
  await page.reload();
  await expect.poll(colours).toEqual({ isWhite: true, hasFixed: true });
  const [saved] = await Promise.all([page.waitForEvent("download"), button(page, "画像として保存").click()]);
  expect(saved.suggestedFilename()).toBe("ratings.png");
  await openMatch(page);
  await expect(region(page, "cpu")).toHaveAttribute("style", /#d97757/);
});
