// Nothing is spent or deleted by a double click, and nothing that is saved is lost to a reload or a second tab.
// The Tetris bots and their result have tests of their own.
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { button, doubleClick, expect, field, posts, ROOT, test } from "./support";

test("a double click starts, stops and resumes a run once", async ({ page, workshop }) => {
  const arena = await workshop.start("shotclock", "serve");
  const mock = await workshop.start("shotclock-mock", "--latency=1500ms");
  const [starts, stops, resumes] = ["runs", "stop", "resume"].map((verb) => posts(page, verb));
  await page.goto(`${arena}#/new`);
  await field(page, "Player 2").fill(`mock=jev:mock,url=${mock},price_in=1,price_out=1`);
  const stop = button(page, "Stop");
  const resume = button(page, "Resume");
  await doubleClick(button(page, "Start"), () => page.getByRole("link", { name: /Watch/ }).first().waitFor(), stop);

  // The server is made to seem slow to stop, since its calls in flight may end at any moment.
  await page.route("**/api/runs/*{,/status}", async (route) => {
    const reply = await (await route.fetch()).json();
    if (stops.length > 0) Object.assign(reply.status ?? reply, { running: true, stopping: true });
    await route.fulfill({ json: reply });
  });
  const stopped = page.waitForResponse("**/stop");
  const whileStopping = async () => {
    const { running, stopping } = await (await stopped).json();
    expect(stopping).toBe(running);
    await expect(button(page, "Stopping…")).toBeDisabled();
    await page.unrouteAll({ behavior: "wait" });
  };
  await doubleClick(stop, whileStopping, resume);
  await doubleClick(resume, () => stop.waitFor(), stop);
  await page.reload();
  await expect(page.getByText("Running")).toBeVisible();
  expect([starts.length, stops.length, resumes.length]).toEqual([1, 1, 1]);
});

test("a double click saves, forgets and checks once", async ({ page, context, workshop }) => {
  const arena = await workshop.start("shotclock", "serve");
  const mock = await workshop.start("shotclock-mock");
  const [keys, checks] = ["keys", "check"].map((verb) => posts(page, verb));
  const formIn = (tab: Page) => tab.getByRole("form", { name: "GEMINI_API_KEY" });
  const form = formIn(page);
  await page.goto(`${arena}#/models`);
  await form.locator("input").fill("made-up-key-0123456789");
  await doubleClick(button(form, "Save"), () => button(form, "Forget").waitFor(), button(form, "Forget"));
  await form.locator("input").press("Enter");
  await page.reload();
  const second = await context.newPage();
  await second.goto(page.url());
  for (const tab of [page, second]) await expect(formIn(tab)).toContainText("present");
  await button(form, "Forget").dblclick();
  await expect(form).toContainText("no key");

  await field(page, "Model").fill(`mock=openai:mock,url=${mock}/v1`);
  await doubleClick(button(page, "Check"), () => page.getByText("mock answered in").waitFor());
  await page.reload();
  expect([keys.length, checks.length]).toEqual([2, 1]);
});

test("a double click removes one player, and the form is kept across tabs and a reload", async ({
  page,
  context,
  workshop,
}) => {
  await page.goto(`${await workshop.start("shotclock", "serve")}#/new`);
  const second = await context.newPage();
  await second.goto(page.url());
  await field(second, "Spend cap, USD").fill("0.5");
  await expect(field(page, "Spend cap, USD")).toHaveValue("0.5");
  await button(page, "Add a player").click();
  await field(page, "Player 3").fill("fixed");
  await button(page, "Remove").dblclick();
  await field(page, "Seeds").fill("7");
  for (const tab of [page, second]) {
    await tab.reload();
    await expect(field(tab, "Player 1")).toHaveValue("random");
    await expect(field(tab, "Spend cap, USD")).toHaveValue("0.5");
    await expect(field(tab, "Seeds")).toHaveValue("7");
  }
});

test("the models for cases are kept across tabs and a reload", async ({ page, context, workshop }) => {
  const arena = await workshop.start("shotclock", "serve");
  const open = async (tab: Page) => {
    await tab.goto(`${arena}#/cases`);
    await tab.reload();
    await field(tab, "Choose a file").setInputFiles(join(ROOT, "examples/tickets.csv"));
  };
  const second = await context.newPage();
  await open(page);
  await open(second);
  await field(page, "Player 1").fill("random");
  await expect(field(second, "Player 1")).toHaveValue("random");
  await open(page);
  await expect(field(page, "Player 1")).toHaveValue("random");
});

test("the choice of light charts is kept across tabs and a reload", async ({ page, context, workshop }) => {
  workshop.shotclock("run", "dash", "cpu", "random", "--seeds=2", "--out=r.db");
  await page.goto(await workshop.start("shotclock", "serve", "r.db"));
  const second = await context.newPage();
  await second.goto(page.url());
  await button(page, "Light charts").click();
  await page.reload();
  for (const tab of [page, second]) await expect(button(tab, "Light charts")).toHaveAttribute("aria-pressed", "true");
});

test("the prompt, the sound and the language are kept across tabs and a reload", async ({ page, context, onDisk }) => {
  await page.goto(`${onDisk}#/tetris`);
  const second = await context.newPage();
  await second.goto(page.url());
  await field(second, "The prompt's text").fill("Write a bot.");
  await doubleClick(button(page, "Copy the prompt"), async () => {}, button(page, "Restore the original"));
  await button(page, "Mute").click();
  await button(page, "日本語").click();
  for (const tab of [page, second]) {
    await tab.reload();
    await expect(button(tab, "ミュート解除")).toBeVisible();
    await tab.getByRole("combobox", { name: "プロンプト" }).selectOption("en");
    await expect(field(tab, "プロンプトの本文")).toHaveValue("Write a bot.");
  }
});
