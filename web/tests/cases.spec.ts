import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { button, expect, field, fitsTheScreen, MARKUP, ROOT, region, test } from "./support";

// A form asks for estimates while it is still incomplete.
test.use({ expectedErrors: /status of 400/ });

const TICKETS = join(ROOT, "examples/tickets.csv");
const PHONE = { width: 390, height: 720 };

const model = (name: string, mock: string) => `${name}=jev:mock,url=${mock},price_in=1,price_out=1`;
const select = (page: Page, name: string) => region(page, "Cases").getByRole("combobox", { name });
const column = (page: Page, group: RegExp, name: string) => field(page.getByRole("group", { name: group }), name);
const choose = (page: Page, name: string, text: string) =>
  field(page, "Choose a file").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

test("a file is uploaded, labelled, estimated, run, browsed and lengthened", async ({ page, workshop }) => {
  const arena = await workshop.start("shotclock", "serve");
  const mock = await workshop.start("shotclock-mock", "--latency=5ms");
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.setViewportSize(PHONE);
  await page.goto(arena);
  await page.getByRole("link", { name: "Test your own cases" }).click();
  const rows = Array.from({ length: 40 }, (_, n) => `${MARKUP} #${n}.,note ${n},${n % 2},${n % 2 ? "odd" : "even"}`);
  await choose(page, "numbers.csv", ["text,note,code,parity", ...rows].join("\n"));
  await expect(region(page, "First rows")).toContainText(MARKUP);
  await field(page, "Player 1").fill(model("mock", mock));
  await page.getByRole("link", { name: "Keys" }).click();
  await expect(page.getByText("Check a model")).toBeVisible();
  await page.goBack();
  await expect(button(page, "Start")).toBeDisabled();

  await column(page, /right answers/, "parity").check();
  await expect(region(page, "Estimate")).toContainText("Tick the columns for the models to see");
  await expect(page.getByRole("group", { name: /models see/ }).getByRole("checkbox", { checked: true })).toHaveCount(0);
  await column(page, /models see/, "text").check();
  await field(page, "Number of cases").fill("30");
  await expect(column(page, /models see/, "code")).not.toBeChecked();
  await expect(region(page, "Estimate")).toContainText(/Cases30.*code/s);
  await fitsTheScreen(page);
  await button(page, "Start").click();

  const cases = region(page, "Cases");
  await expect(page.getByText("Complete", { exact: true })).toBeVisible();
  await expect(field(region(page, "What if"), "Deadline")).toBeVisible();
  await field(page, "Number of cases").fill("40");
  await button(page, "Resume").click();
  await expect(cases).toContainText("Matching cases: 40");
  await select(page, "Label").selectOption("odd");
  await expect(cases).toContainText("Matching cases: 20");
  await field(cases, "Search the text").fill("#7.");
  await expect(cases.getByRole("article")).toHaveCount(1);
  await expect(cases.getByRole("article")).toContainText(`${MARKUP} #7.`);
  await button(cases, "Request and reply").click();
  await expect(cases.locator("pre")).toHaveCount(2);
  await expect(cases.locator("pre").first()).toContainText("#7.");
  await expect(cases.locator("pre").first()).not.toContainText(/note 7|"code/);
  await fitsTheScreen(page);
  await select(page, "Show").selectOption("Late or failed");
  await expect(cases).toContainText("Matching cases: 0");
  expect(requests.filter((url) => /engine|matches(\?|\/\d+$)/.test(url))).toEqual([]);
});

test("models that were cut short are completed", async ({ page, workshop }) => {
  const slow = await workshop.start("shotclock-mock", "--latency=600ms");
  const quick = await workshop.start("shotclock-mock");
  const rows = Array.from({ length: 200 }, (_, n) => `case ${n},${n % 2 ? "odd" : "even"}`);
  await page.goto(`${await workshop.start("shotclock", "serve")}#/cases`);
  await choose(page, "numbers.csv", ["text,label", ...rows].join("\n"));
  await expect(column(page, /right answers/, "label")).toBeChecked();

  // The two that answer alike are never told apart, so the run goes on after the slow one is dropped.
  const players = [model("quick", quick), model("twin", quick), `${model("slow", slow)},concurrency=32`];
  for (const [index, player] of players.entries()) {
    if (index > 0) await button(page, "Add a player").click();
    await field(page, `Player ${index + 1}`).fill(player);
  }
  await field(page, "Deadline").fill("500ms");
  await page.getByText("What the pick must do").click();
  await field(page, "Margin").fill("0%");
  await page.getByLabel(/^Until decided/).check();
  await expect(region(page, "Estimate")).toContainText("if nothing is decided sooner");
  await button(page, "Start").click();
  await field(page, "Complete the models that were cut short").check();
  await button(page, "Resume").click();
  await select(page, "Show").selectOption("Late or failed");
  await select(page, "Player").selectOption("slow");
  await expect(region(page, "Cases")).toContainText("Matching cases: 200");
});

test("a dropped file that cannot be read is explained", async ({ page, workshop }) => {
  await page.goto(`${await workshop.start("shotclock", "serve")}#/cases`);
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["{broken"], "cases.jsonl"));
    return transfer;
  });
  await region(page, "File").dispatchEvent("drop", { dataTransfer });
  await expect(page.getByRole("alert")).toContainText(/cases\.jsonl.*line 1/);
});

test("a file's encoding, columns and sheet can be chosen", async ({ page, workshop }) => {
  const open = (file: string) =>
    field(page, "Choose a file").setInputFiles(`../crates/shotclock/tests/fixtures/${file}`);
  await page.goto(`${await workshop.start("shotclock", "serve")}#/cases`);
  await open("files/csv-shift-jis/cases.csv");
  await expect(page.getByRole("alert")).toContainText("“Encoding”");
  await page.getByRole("combobox", { name: "Encoding" }).selectOption("Shift_JIS");
  await field(page, "Player 1").fill("random");
  await expect(region(page, "Estimate")).toContainText("請求 (2)");
  await expect(page.getByLabel(/^Also try/), "too few cases for it do not block the run").toBeChecked();

  await choose(page, "bare.tsv", "ham\tHello\nspam\tYou won\nham\tBye");
  await field(page, "Column names").fill("label, text");
  await expect(region(page, "Estimate")).toContainText("ham (2), spam (1)");

  await open("sheets.xlsx");
  await expect(page.getByRole("alert")).toContainText("`Read me`, `March`, `April`");
  await page.getByRole("combobox", { name: "Sheet" }).selectOption("April");
  await expect(region(page, "Estimate")).toContainText("returns (1)");
  await choose(page, "empty.csv", "");
  await expect(page.getByRole("alert")).toContainText("no cases");
});

test("a saved report of cases has a slider and a browser", async ({ page, workshop }) => {
  const mock = await workshop.start("shotclock-mock", "--latency=20ms");
  workshop.shotclock("run", TICKETS, model("mock", mock), "--label=team", "--limit=30", "--out=run.db");
  workshop.shotclock("report", "run.db", "--deadline=10ms", "--html=report.html");
  const [, data] = readFileSync(join(workshop.folder, "report.html"), "utf8").match(
    /id="shotclock-data"[^>]*>(.*)<\/script>/,
  );
  expect(Object.keys(JSON.parse(data))).not.toContain("engine");
  await page.goto(workshop.url("report.html"));
  const panel = region(page, "What if");
  const slider = panel.getByRole("slider");
  const late = region(page, "The choices").getByRole("row", { name: /^mock/ }).getByRole("cell").nth(-3);
  await expect(slider).toHaveAttribute("aria-valuetext", "10 ms");
  await expect(late).toHaveText("100%");
  await slider.press("End");
  await expect(late).toHaveText(/^\d(\.\d)?%/);
  await expect(page.getByText("Full report")).toHaveCount(0);

  const cases = region(page, "Cases");
  await expect(cases).toContainText("This file holds 30 of 30 cases");
  await select(page, "Show").selectOption("Late or failed");
  await expect(cases.getByText("late", { exact: true })).toHaveCount(10);
  await select(page, "Player").selectOption("random");
  await expect(cases).toContainText("Matching cases: 0");
});

test("a saved report of a drill has a slider", async ({ page, workshop }) => {
  const mock = await workshop.start("shotclock-mock", "--latency=20ms");
  workshop.shotclock("drill", "hockey", model("mock", mock), "--seeds=4", "--out=run.db");
  workshop.shotclock("report", "run.db", "--html=report.html");
  await page.goto(workshop.url("report.html"));
  const panel = region(page, "What if");
  await panel.getByRole("slider").press("Home");
  await expect(region(page, "The choices").getByRole("row", { name: /^mock/ })).toContainText("100%");
});

test("learned is offered, and the whole report follows what is asked of it", async ({ page, workshop }) => {
  await page.goto(`${await workshop.start("shotclock", "serve")}#/cases`);
  await field(page, "Choose a file").setInputFiles(join(ROOT, "examples/inbox.csv"));
  await column(page, /right answers/, "team").check();
  await expect(page.getByLabel(/^Also try/)).toBeChecked();
  await expect(region(page, "Estimate")).toContainText("240");
  await button(page, "Start").click();
  const verdict = region(page, "Verdict");
  await expect(verdict).toContainText("Use learned");
  await expect(region(page, "By label")).toBeHidden();
  await page.getByText("Full report").click();
  await expect(region(page, "By label")).toBeVisible();

  await field(page, "Deadline").fill("４００ｍｓ");
  await expect(verdict).toContainText("400 ms");
  await page.getByText("What the pick must do").click();
  await field(page, "Weights, one a line").fill("biling=2");
  await expect(page.getByRole("alert")).toContainText("billing");
  await field(page, "Weights, one a line").fill("");
  await field(page, "Requirements, one a line").fill("late<=1%\nscore>=99%");
  await expect(verdict).toContainText("no candidate meets every requirement");
  await page.reload();
  await expect(verdict).toContainText(/no candidate meets every requirement.*400 ms/s);

  const saving = page.waitForEvent("download");
  await button(page, "Save the report").click();
  await (await saving).saveAs(join(workshop.folder, "saved.html"));
  await page.goto(workshop.url("saved.html"));
  await expect(verdict).toContainText(/no candidate meets every requirement.*400 ms/s);
});

test("a chat log is run, and its disputed cases are labelled by keyboard", async ({ page, workshop }) => {
  const mock = await workshop.start("shotclock-mock");
  const tools = ["pay", "refund", "wait"].map((name) => ({ type: "function", function: { name } }));
  const row = (n: number) => ({ messages: [{ role: "user", content: `${MARKUP} #${n}.` }], tools });
  await page.setViewportSize(PHONE);
  await page.goto(`${await workshop.start("shotclock", "serve")}#/cases`);
  await choose(page, "log.jsonl", Array.from({ length: 20 }, (_, n) => JSON.stringify(row(n))).join("\n"));
  await field(page, "Player 1").fill(`first=llamacpp:first,url=${mock}/v1`);
  await expect(region(page, "Estimate")).toContainText("“Player in use today”");
  await button(page, "Add a player").click();
  await field(page, "Player 2").fill(`second=llamacpp:second,url=${mock}/v1`);
  await page.getByText("What the pick must do").click();
  await field(page, "Player in use today").fill("first");
  await expect(region(page, "Estimate")).toContainText("agreement");
  await button(page, "Start").click();
  await expect(region(page, "Cases").getByText("differs", { exact: true }).first()).toBeVisible();

  await page.getByRole("link", { name: "Label cases" }).click();
  const view = region(page, "Label cases");
  const press = async (key: string, done: number) => {
    const before = await view.innerText();
    await page.keyboard.press(key);
    await expect(view).not.toHaveText(before, { useInnerText: true });
    await expect(view).toContainText(`Labelled: ${done}.`);
  };
  await expect(view).toContainText(MARKUP);
  await expect(view).not.toContainText(/first|second/);
  await fitsTheScreen(page);
  await press("s", 0);
  await press("1", 1);
  await press("2", 2);
  await press("u", 1);
  await page.keyboard.press("o");
  await page.keyboard.type("us 1");
  await press("Enter", 2);
  await press("1", 3);
  await press("u", 2);
  await page.getByRole("link", { name: "Back to the run" }).click();
  await expect(region(page, "Verdict")).toContainText(/with labels on 2\..*skipped in labelling: 1\./s);
});
