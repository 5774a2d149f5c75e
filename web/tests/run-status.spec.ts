import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { button, expect, region, test } from "./support";

test("a run that the command line is playing shows as running, and cannot be resumed", async ({ page, workshop }) => {
  const mock = await workshop.start("shotclock-mock", "--latency=200ms");
  const playing = workshop.spawn(
    "shotclock",
    "run",
    "hockey",
    "cpu",
    `openai:m,url=${mock}/v1`,
    "--seeds=500",
    "--out=runs/r.db",
  );
  await page.goto(`${await workshop.start("shotclock", "serve")}#/runs`);
  await expect(page.getByRole("row", { name: "r.db" })).toContainText("Running");
  await page.getByRole("row", { name: "r.db" }).getByRole("link").click();
  await expect(region(page, "Progress")).toContainText("Another process");
  await expect(button(page, "Resume")).toBeHidden();
  playing.kill("SIGKILL");
  await expect(button(page, "Resume")).toBeVisible();
});

test("a damaged run is listed with its problem", async ({ page, workshop }) => {
  workshop.shotclock("run", "hockey", "cpu", "random", "--seeds=1", "--out=runs/good.db");
  writeFileSync(join(workshop.folder, "runs/bad.db"), "not a run");
  await page.goto(`${await workshop.start("shotclock", "serve")}#/runs`);
  await expect(region(page, "Files that cannot be read")).toContainText("bad.db");
  await expect(page.getByRole("row", { name: "good.db" })).toBeVisible();
});

test("a saved report shows what was spent before any seed finished", async ({ page, workshop }) => {
  const mock = await workshop.start("shotclock-mock", "--latency=2s");
  const model = `openai:m,url=${mock}/v1,price_in=10,price_out=10`;
  const playing = workshop.spawn("shotclock", "run", "dash", model, "--seeds=1", "--max-cost=100", "--out=r.db");
  const calls = () => JSON.parse(workshop.shotclock("report", "r.db", "--json")).players[0].calls;
  await expect(() => expect(calls()).toBeGreaterThan(0)).toPass();
  playing.kill("SIGKILL");
  workshop.shotclock("report", "r.db", "--html=r.html");
  await page.goto(workshop.url("r.html"));
  await expect(page.getByRole("table").filter({ hasText: /\$0\.\d*[1-9]/ })).toBeVisible();
});

test("a sweep's replays name their delay", async ({ page, workshop }) => {
  workshop.shotclock("sweep", "dash", "cpu", "--delays=0ms,300ms", "--seeds=1", "--out=r.db");
  await page.goto(await workshop.start("shotclock", "serve", "r.db"));
  await region(page, "Replays").getByRole("row", { name: "at a delay of 300 ms" }).getByRole("link").click();
  await expect(page.getByText("delay 300 ms").first()).toBeVisible();
});
