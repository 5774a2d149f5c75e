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
