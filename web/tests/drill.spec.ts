import { button, expect, fitsTheScreen, playsOn, region, test, type Workshop } from "./support";

/** Drills a player, and returns the report's address with the player's worst decision. */
function drill(workshop: Workshop, game: string, player: string) {
  const report = JSON.parse(workshop.shotclock("drill", game, player, "--seeds=4", "--out=run.db", "--json"));
  workshop.shotclock("report", "run.db", "--html", "report.html");
  const [worst] = report.drill.worst;
  return { url: `${workshop.url("report.html")}#/matches/${worst.match}`, worst };
}

for (const game of ["hockey", "tetris", "dash"]) {
  test(`a ${game} drill credits the lead-up to built-in players, and one answer to the player`, async ({
    page,
    workshop,
  }) => {
    const { url, worst } = drill(workshop, game, "pupil=random");
    await page.goto(url);
    const graded = region(page, "Graded answer");
    await expect(graded).toContainText("Built-in players led up to this position. pupil then gave one answer");
    await expect(graded.locator("dd")).toHaveText([worst.answer, worst.best, /\d/, "0 ms"]);
    const regret = await graded.locator("dd").nth(2).innerText();
    expect(Number(regret.replaceAll(",", "")) / worst.regret).toBeCloseTo(1, 2);
    await expect(region(page, "pupil").locator("li[aria-current=true]")).toContainText(worst.answer.split(" "));
    await expect(page.locator(".scoreboard, .board h2, .runners").first()).not.toContainText("pupil");

    await page.getByRole("slider", { name: "Position" }).fill("0");
    await expect(region(page, "pupil")).toHaveCount(0);
    await button(page, "Watch the lead-up").click();
    await playsOn(page, 0);
    await button(page, "Go to the graded answer").click();
    await expect(region(page, "pupil")).toContainText("Graded answer");
  });
}

test("a failed drill answer says why, in Japanese and on a phone too", async ({ page, workshop }) => {
  const { url, worst } = drill(workshop, "hockey", "silent");
  await page.goto(url);
  await expect(region(page, "Graded answer").locator("dd")).toContainText(["No usable answer: empty", worst.best]);
  await button(page, "日本語").click();
  await expect(region(page, "採点対象の回答")).toContainText("この局面までは内蔵プレイヤーがプレイしました。silent は");
  await expect(region(page, "採点対象の回答")).toContainText("損失（ゴール）");
  await page.setViewportSize({ width: 375, height: 667 });
  await fitsTheScreen(page);
});

test("a saved report under another deadline shows a late answer as late", async ({ page, workshop }) => {
  workshop.shotclock("drill", "tetris", "pupil=cpu,delay=100ms", "--seeds=2", "--out=run.db");
  workshop.shotclock("report", "run.db", "--deadline=50ms", "--html=report.html");
  await page.goto(workshop.url("report.html"));
  const worst = page.getByRole("row", { name: /\(late\)/ }).first();
  await worst.getByRole("link").click();
  await expect(region(page, "Graded answer").locator("dd").first()).toContainText("late");
  await expect(region(page, "pupil")).toContainText("late");
});
