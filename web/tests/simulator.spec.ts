import { join } from "node:path";
import { button, expect, fitsTheScreen, ROOT, region, test } from "./support";

const example = (name: string) => `python3 ${join(ROOT, "examples", name)}`;

test("an episode is a timeline whose decisions show their state, request and reply", async ({ page, workshop }) => {
  const flags = ["--clock=paused", "--think-time=150ms", "--seeds=1", "--out=r.db"];
  workshop.shotclock("run", `sim:${example("robot.py")}`, `exec:${example("steer.py")}`, "silent", ...flags);
  workshop.shotclock("report", "r.db", "--html", "r.html");
  for (const address of [workshop.url("r.html"), await workshop.start("shotclock", "serve", "r.db")]) {
    await page.goto(address);
    await page.getByRole("link", { name: "Match 1", exact: true }).first().click();
    const timeline = region(page, "Timeline");
    const chosen = region(page, "The chosen decision");
    await expect(timeline).toContainText("200 ticks of 50 ms");
    await expect(timeline.locator("h3")).toHaveText([
      "Score so far",
      "Answer in force",
      "Waiting for an answer",
      "Time",
      "x",
      "speed",
    ]);
    await expect(chosen).toContainText('"x": -0.22');
    await button(timeline, "Next").click();
    await expect(chosen).toContainText("State · tick 3");

    const box = await timeline.locator(".timeline").boundingBox();
    await page.mouse.click(box.x + box.width * 0.503, box.y + 40);
    await expect(chosen).toContainText("State · tick 99");
    await expect(region(page, "Request and reply")).toContainText("answer_delay_ticks");
    await page.screenshot({ path: test.info().outputPath("episode.png"), fullPage: true });
    await page.setViewportSize({ width: 390, height: 720 });
    await fitsTheScreen(page);
    await page.setViewportSize({ width: 1280, height: 800 });
  }
});
