// Forms keep what was typed, what happens is in view, and no control leads nowhere.
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { leavesInView } from "./screens";
import { button, expect, field, ROOT, region, test } from "./support";

test.use({ expectedErrors: /status of 4\d\d/ });

const NO_KEY = "anthropic:claude-haiku-4-5";
const CASES = ["text,label", ...Array.from({ length: 200 }, (_, n) => `case ${n},${n % 2 ? "odd" : "even"}`)].join(
  "\n",
);

const choose = (page: Page, text = CASES) =>
  field(page, "Choose a file").setInputFiles({ name: "t.csv", mimeType: "text/csv", buffer: Buffer.from(text) });

type Form = { address: string; open?(page: Page): Promise<unknown>; typed: Record<string, string>; submit: string };

// The player has no key, so no call is made.
const FORMS: Record<string, Form> = {
  "a new run": {
    address: "new",
    typed: { "Player 2": NO_KEY, Seeds: "１０", Deadline: "0.4秒", "Call cap": "1,000" },
    submit: "Start",
  },
  cases: {
    address: "cases",
    open: choose,
    typed: { "Player 1": NO_KEY, Deadline: "４００ｍｓ", "Number of cases": "２０" },
    submit: "Start",
  },
  "a newcomer": {
    address: "runs/r.db",
    open: (page) =>
      page.locator("details.panel").evaluate((details: HTMLDetailsElement) => Object.assign(details, { open: true })),
    typed: { "New player": NO_KEY, "Spend cap for the whole run, USD": "２" },
    submit: "Start",
  },
  "a check": { address: "models", typed: { Model: NO_KEY }, submit: "Check" },
};

for (const [name, { address, open, typed, submit }] of Object.entries(FORMS)) {
  test(`the form for ${name} outlasts a failed start, Back and a reload`, async ({ page, workshop }) => {
    workshop.shotclock("run", "hockey", "cpu", "random", "--seeds=1", "--out=runs/r.db");
    await page.goto(`${await workshop.start("shotclock", "serve")}#/${address}`);
    await open?.(page);
    for (const [label, text] of Object.entries(typed)) await field(page, label).fill(text);
    await leavesInView(page, async () => {
      const replied = page.waitForResponse(/(runs|resume|check)$/);
      await button(page, submit).click();
      await replied;
      return page.getByRole("alert").filter({ hasText: "enter it under “Models”" });
    });
    const leave = () =>
      page
        .getByRole("link", { name: "Dash", exact: true })
        .click()
        .then(() => page.goBack());
    for (const disturb of [async () => {}, leave, () => page.reload()]) {
      await disturb();
      await open?.(page);
      for (const [label, text] of Object.entries(typed)) await expect(field(page, label)).toHaveValue(text);
    }
  });
}

test("numbers are read as people type them, and an empty file is explained", async ({ page, workshop }) => {
  const arena = await workshop.start("shotclock", "serve");
  await page.goto(`${arena}#/hockey`);
  for (const [text, read] of [
    ["１，２３４", "1234"],
    ["many", "1234"],
  ]) {
    await field(page, "Seed").fill(text);
    await page.keyboard.press("Tab");
    await expect(field(page, "Seed")).toHaveValue(read);
  }
  await page.goto(`${arena}#/new`);
  await field(page, "First seed").fill("-1");
  await expect(page.getByRole("alert")).toHaveText(/^\D*-1(?!.*\d{17})/);
  await page.goto(`${arena}#/cases`);
  await choose(page, "");
  await expect(page.getByRole("alert")).toContainText(/no cases|empty/);
});

test("a newcomer's progress and its failure come into view", async ({ page, workshop }) => {
  const mock = await workshop.start("shotclock-mock", "--latency=2s");
  workshop.shotclock("run", "hockey", "cpu", "random", "--seeds=1", "--out=r.db");
  await page.goto(await workshop.start("shotclock", "serve", "r.db"));
  await page.getByText("Add a player", { exact: true }).click();
  await leavesInView(page, async ({ width }) => {
    await field(page, "New player").fill(`m${width}=openai:m,url=${mock}/typo`);
    await button(page, "Start").click();
    return page
      .getByRole("alert")
      .filter({ hasText: `m${width}` })
      .first();
  });
  await field(page, "New player").fill(`m=openai:m,url=${mock}/v1`);
  await button(page, "Start").click();
  await expect(region(page, "Progress")).toBeInViewport();
});

test("a run that ended once it was decided can be completed", async ({ page, workshop }) => {
  const [slow, quick] = [await workshop.start("shotclock-mock", "--latency=300ms"), "python3 p.py"];
  writeFileSync(join(workshop.folder, "t.csv"), CASES);
  const answer = `["even", "odd"][int(json.loads(line)["state"]["text"][5:]) % 2]`;
  writeFileSync(
    join(workshop.folder, "p.py"),
    `import json, sys\nfor line in sys.stdin: print(json.dumps({"label": ${answer}}), flush=True)`,
  );
  workshop.shotclock(
    "run",
    "t.csv",
    `exec:${quick}`,
    `jev:mock,url=${slow},concurrency=64`,
    "--until-decided",
    "--out=r.db",
  );
  await page.goto(await workshop.start("shotclock", "serve", "r.db"));
  await expect(field(page, "Complete the models that were cut short")).toBeEnabled();
});

test("a simulator's run offers nothing that the page cannot do, and its last answer did not land", async ({
  page,
  workshop,
}) => {
  const robot = `sim:python3 ${join(ROOT, "examples/robot.py")}`;
  workshop.shotclock("run", robot, "random,delay=700ms", "--clock=charged", "--seeds=1", "--out=r.db");
  const run = await workshop.start("shotclock", "serve", "r.db");
  await page.goto(run);
  await expect(page.getByText("The page cannot start a simulator")).toBeVisible();
  await expect(page.getByText("Add a player", { exact: true })).toHaveCount(0);
  await page.goto(`${run}/matches/1?decision=9999`);
  await expect(page.getByText("The episode ended first")).toBeVisible();
});

test("a new folder is made, and addresses past the end lead somewhere", async ({ page, workshop }) => {
  const arena = await workshop.start("shotclock", "serve", "new/folder");
  expect(existsSync(join(workshop.folder, "new/folder"))).toBe(true);
  workshop.shotclock("run", "dash", "random", "--seeds=21", "--out=new/folder/r.db");
  await page.goto(`${arena}#/runs/r.db?from=50`);
  await expect(page.locator(".pager")).toContainText("21–21 of 21");
  await page.goto(`${arena}#/runs/r.db/matches/first`);
  await expect(page.getByRole("link", { name: "Back to the start" })).toBeVisible();
});

test("hockey's last answers are in view, and no text on a field is tiny", async ({ page, onDisk }) => {
  await page.addInitScript(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    Object.assign(window, { sizes: [] });
    CanvasRenderingContext2D.prototype.fillText = function (...call) {
      Reflect.get(window, "sizes").push(Number(/([\d.]+)px/.exec(this.font)[1]) * this.getTransform().a);
      fillText.apply(this, call);
    };
  });
  await page.goto(`${onDisk}#/hockey`);
  await button(page, "To the end").click();
  await leavesInView(page, async () => page.locator(".last-decisions"));
  await page.setViewportSize({ width: 390, height: 720 });
  for (const game of ["tetris", "dash"]) {
    await page.goto(`${onDisk}#/${game}`);
    await button(page, "To the end").click();
    await button(page, "Replay").waitFor();
  }
  const sizes: number[] = await page.evaluate(() => Reflect.get(window, "sizes"));
  expect(Math.min(...sizes)).toBeCloseTo(10, 0);
});
