import { button, expect, field, region, test } from "./support";

test("a player is added to a finished run, after its estimate is shown", async ({ page, workshop }) => {
  const mock = await workshop.start("shotclock-mock");
  workshop.shotclock("run", "hockey", "cpu", "random", "--seeds=2", "--out=r.db");
  await page.goto(await workshop.start("shotclock", "serve", "r.db"));
  await page.getByText("Add a player", { exact: true }).click();
  await field(page, "New player").fill(`newcomer=openai:m,url=${mock}/v1`);
  await expect(region(page, "Estimate")).toContainText("Matches8");
  await button(page, "Start").dblclick();
  await expect(region(page, "What was measured")).toContainText("newcomer");
  const report = JSON.parse(workshop.shotclock("report", "r.db", "--json"));
  expect([report.players.length, report.matches.length]).toEqual([3, 12]);
});

test("a newcomer that cannot answer says why, and can be corrected", async ({ page, workshop }) => {
  const mock = await workshop.start("shotclock-mock");
  workshop.shotclock("run", "hockey", "cpu", "random", "--seeds=1", "--out=r.db");
  await page.goto(await workshop.start("shotclock", "serve", "r.db"));
  await page.getByText("Add a player", { exact: true }).click();
  await field(page, "New player").fill(`newcomer=openai:m,url=${mock}/typo`);
  await button(page, "Start").click();
  await expect(page.locator("details").getByRole("alert")).toContainText("HTTP 404");
  await expect(field(page, "New player")).toHaveValue(/typo$/);

  await field(page, "New player").fill(`newcomer=openai:m,url=${mock}/v1`);
  await button(page, "Start").click();
  await expect(region(page, "What was measured")).toContainText("newcomer");
});

test("a newcomer that holds a run up can be dropped", async ({ page, workshop }) => {
  const mock = await workshop.start("shotclock-mock");
  workshop.shotclock("run", "hockey", "cpu", "random", "--seeds=4", "--out=r.db");
  expect(() =>
    workshop.shotclock("resume", "r.db", `--add=newcomer=openai:m,url=${mock}/v1`, "--max-calls=60"),
  ).toThrow();
  await page.goto(await workshop.start("shotclock", "serve", "r.db"));
  await button(page, "Drop newcomer and resume").click();
  await expect(region(page, "Progress")).toBeHidden();
  expect(JSON.parse(workshop.shotclock("report", "r.db", "--json"))).toMatchObject({ complete: true, dropped: {} });
});
