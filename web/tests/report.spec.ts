import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { button, expect, fitsTheScreen, playsOn, region, test } from "./support";

test("a report opens on its verdict and plays its replays", async ({ page, workshop }) => {
  const name = "<!--<script><b>x";
  const args = ["run", "hockey", `${name}=cpu`, "random", "--seeds=12", "--out=run.db", "--json"];
  const { verdict, matches } = JSON.parse(workshop.shotclock(...args));
  workshop.shotclock("report", "run.db", "--html", "report.html");
  await page.context().setOffline(true);
  await page.goto(workshop.url("report.html"));
  await expect(region(page, "Verdict")).toContainText(verdict[0]);
  await expect(region(page, "Verdict")).toBeInViewport();
  await expect(page.getByRole("cell", { name, exact: true }).first()).toBeVisible();
  await expect(page.locator(".charts canvas").first()).toBeVisible();
  await expect(region(page, "Why they won or lost")).toContainText("choosing a hit out of reach");
  await expect(region(page, "Why they won or lost").getByRole("heading", { name })).toBeVisible();
  await region(page, "Standings").getByText("What the columns mean").click();
  await expect(region(page, "Standings").getByText("A lead of 100 takes 64% of the points.")).toBeVisible();
  await expect(region(page, "Worth watching").getByRole("link").first()).toBeVisible();
  await page.setViewportSize({ width: 375, height: 667 });
  await fitsTheScreen(page);

  await button(page, "Next").click();
  await region(page, "Replays").getByRole("link", { name: "Match 24" }).click();
  await playsOn(page);
  await button(page, "To the end").click();
  await expect(page.locator(".scoreboard b")).toHaveText(matches[23].scores.map(String));
});

test("a drill's worst decision opens on the field, beside the best answer", async ({ page, workshop }) => {
  const { drill } = JSON.parse(workshop.shotclock("drill", "hockey", "random", "--seeds=6", "--out=run.db", "--json"));
  workshop.shotclock("report", "run.db", "--html", "report.html");
  await page.goto(workshop.url("report.html"));
  const listed = region(page, "Replays").getByRole("row", { name: `Answer ${drill.worst[0].match} ` });
  expect(Number(await listed.getByRole("cell").nth(2).innerText())).toBeCloseTo(drill.worst[0].regret, 2);
  await region(page, "Worst decisions").getByRole("link").first().click();
  const card = region(page, "random");
  const [{ answer, best }] = drill.worst;
  await expect(card.locator("li[aria-current=true]")).toContainText(answer.split(" "));
  await expect(card.locator("li.best")).toContainText(best.split(" "));
  await button(page, "Play").click();
  await expect(button(page, "Replay")).toBeVisible();
});

test("a match under rules that this build lacks says so", async ({ page, workshop }) => {
  workshop.shotclock("run", "hockey", "cpu", "random", "--seeds=1", "--out=run.db");
  workshop.shotclock("report", "run.db", "--html", "report.html");
  const html = readFileSync(join(workshop.folder, "report.html"), "utf8");
  writeFileSync(
    join(workshop.folder, "later.html"),
    html.replaceAll('"game":"hockey","rules":1', '"game":"hockey","rules":99'),
  );
  await page.goto(`${workshop.url("later.html")}#/matches/1`);
  await expect(page.getByRole("alert")).toContainText("rules version 99, and this build has version 1");
});
