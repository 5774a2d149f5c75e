import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { button, expect, field, fitsTheScreen, MARKUP, playsOn, region, test } from "./support";

const PRICES = "price_in=1,price_out=1";

async function order(page: Page, arena: string, players: string[], fields: Record<string, string>) {
  await page.goto(`${arena}#/new`);
  for (const [index, player] of players.entries()) await field(page, `Player ${index + 1}`).fill(player);
  for (const [label, value] of Object.entries(fields)) await field(page, label).fill(value);
}

test("a key goes in and never comes back, and a model is checked", async ({ page, workshop }) => {
  const arena = await workshop.start("shotclock", "serve");
  const mock = await workshop.start("shotclock-mock");
  const key = "made-up-key-0123456789";
  const bodies = [] as Promise<string>[];
  page.on("response", (response) => bodies.push(response.text()));
  await page.goto(`${arena}#/models`);
  const form = page.getByRole("form", { name: "GEMINI_API_KEY" });
  await expect(form).toContainText("no key");
  await form.locator("input").fill(key);
  await button(form, "Save").click();
  await expect(form).toContainText("present");
  await button(form, "Forget").click();
  await expect(form).toContainText("no key");

  await field(page, "Model").fill(`mock=openai:mock,url=${mock}/v1`);
  await button(page, "Check").click();
  await expect(page.getByRole("status")).toContainText("mock answered in");
  await page.getByRole("combobox", { name: "Game" }).selectOption("dash");
  const [checked] = await Promise.all([page.waitForResponse("**/api/check"), button(page, "Check").click()]);
  expect((await checked.json()).players[0].game).toBe("dash");
  const stored = await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
  expect([...(await Promise.all(bodies)), stored, await page.content()].join()).not.toContain(key);
});

test("a tournament is estimated, watched, stopped, resumed and left to finish", async ({ page, workshop }) => {
  const arena = await workshop.start("shotclock", "serve");
  const mock = await workshop.start("shotclock-mock", "--latency=1s");
  await page.goto(`${arena}#/runs`);
  await expect(page.getByText("No runs yet")).toBeVisible();
  await order(page, arena, ["cpu", `mock=jev:mock,url=${mock},${PRICES}`], { Seeds: "1", Goals: "3" });
  await expect(region(page, "Estimate")).toContainText(/Cost\$\d.*Calls[1-9]/);
  await button(page, "Start").click();

  await page.getByRole("link", { name: /Watch/ }).first().click();
  await expect(page.getByText("In play")).toBeVisible();
  await expect(region(page, "mock")).toContainText(/Latency[\d,.]+ ms.*\d%/);
  await page.getByRole("link", { name: "Back to the run" }).click();
  await button(page, "Stop").click();
  await expect(page.getByText("Stopped", { exact: true })).toBeVisible();
  await button(page, "Resume").click();
  await expect(page.getByText("Running")).toBeVisible();

  const address = page.url();
  await page.goto("about:blank");
  await page.goto(address);
  await expect(page.getByText("Complete", { exact: true })).toBeVisible();
  await expect(page.getByRole("row", { name: /cpu.*2-0-0/ })).toBeVisible();
  await expect(region(page, "Replays").getByRole("link")).toHaveCount(2);
});

test("a stored decision has its own URL, request and raw reply, and a match its video", async ({ page, workshop }) => {
  const mock = await workshop.start("shotclock-mock");
  const player = `mock=openai:${MARKUP.replaceAll("=", ":")},url=${mock}/v1,${PRICES}`;
  workshop.shotclock("run", "hockey", player, "cpu", "--seeds=1", "--set=max_seconds=1", "--out=runs/a b#1.db");
  await page.goto(`${await workshop.start("shotclock", "serve")}#/runs`);
  await page.getByRole("link", { name: "a b#1.db" }).click();
  await region(page, "Replays").getByRole("link", { name: "Match 1" }).click();
  await playsOn(page);
  await page
    .getByRole("row", { name: /Plan 1 mock/ })
    .getByRole("button")
    .click();
  await page.reload();
  await expect(region(page, "Request and reply").locator("pre")).toContainText([/<img src:x.*messages/s, /<img src:x/]);
  await expect(page.locator("main img")).toHaveCount(0);

  const [video] = await Promise.all([page.waitForEvent("download"), button(page, "Download a video").click()]);
  expect(readFileSync(await video.path()).toString("latin1", 4, 8)).toBe("ftyp");
  await page.setViewportSize({ width: 375, height: 667 });
  await expect(() => fitsTheScreen(page)).toPass();
});

test.describe("refusals", () => {
  test.use({ expectedErrors: /status of 40[0-4]/ });

  test("are shown, and nothing can be started past them", async ({ page, workshop }) => {
    const arena = await workshop.start("shotclock", "serve");
    const mock = await workshop.start("shotclock-mock");
    for (const player of ["exec:true", `openai:mock,url=${mock}/v1,key_env=OPENAI_API_KEY`]) {
      await order(page, arena, [player], {});
      await expect(page.getByRole("alert")).toContainText("only the command line may allow");
      await expect(button(page, "Start")).toBeDisabled();
    }
    await page.goto(`${arena}#/runs/missing.db`);
    await expect(page.getByRole("alert")).toHaveText("there is no such run");
    expect((await page.goto(new URL(arena).origin)).status()).toBe(401);
  });
});
