import { join } from "node:path";
import { readable } from "../src/report/readable";
import { button, expect, field, posts, ROOT, region, test } from "./support";

test("JSON is laid out for reading, and other text is left alone", () => {
  const request = { messages: [{ role: "user", content: 'Say "hi".\nThen stop.' }], reply: '{"ids":[1,2]}', none: {} };
  expect(readable(JSON.stringify(request)).split("\n")).toEqual([
    "messages:",
    "  - role: user",
    "    content:",
    '      Say "hi".',
    "      Then stop.",
    "reply:",
    "  ids: [1, 2]",
    "none:",
    "  {}",
  ]);
  expect(readable('{"cut": "sho')).toBe('{"cut": "sho');
});

test("stepping shows each decision's request, reply and reason beside the field", async ({ page, workshop }) => {
  const mock = await workshop.start("shotclock-mock");
  const player = `mock=openai:mock,url=${mock}/v1,reason=on`;
  workshop.shotclock("run", "tetris", player, "--seeds=1", "--set=pieces=4", "--out=r.db");
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto(`${(await workshop.start("shotclock", "serve", "r.db")).split("#")[0]}#/runs/r.db/matches/1`);
  const calls = region(page, "Request and reply");
  await button(page, "Next decision").click();
  await expect(calls.getByRole("heading", { level: 2 })).toContainText("Move 2");
  await button(page, "Next decision").click();
  await expect(calls.getByRole("heading", { level: 2 })).toContainText("Move 3");
  await expect(calls.locator("pre").first()).toBeInViewport();
  await expect(calls.locator("pre").first()).toContainText("role: user");
  await expect(calls).not.toContainText(/\\[n"]/);
  await expect(calls.locator(".reason")).toHaveText(/Its reason: \S/);
  await expect(page.locator(".player-panel .reason")).toHaveText(await calls.locator(".reason").textContent());
  await field(calls, "Show the exact text").check();
  await expect(calls.locator("pre").first()).toContainText('"role":"user"');
});

test("a verdict that asks for more cases offers as many as the file has left", async ({ page, workshop }) => {
  const mock = await workshop.start("shotclock-mock");
  const player = `mock=jev:mock,url=${mock},price_in=1,price_out=1`;
  workshop.shotclock("run", join(ROOT, "examples/tickets.csv"), player, "--label=team", "--limit=20", "--out=r.db");
  await page.goto(await workshop.start("shotclock", "serve", "r.db"));
  await button(page, "Add more cases: 40").click();
  await button(region(page, "Add more cases: 40"), "Start").click();
  await expect(region(page, "Cases")).toContainText("Matching cases: 60");
  await expect(page.getByText("Complete", { exact: true })).toBeVisible();
  await expect(page.getByRole("button", { name: /Add more/ })).toHaveCount(0);
});

test("a verdict that asks for more seeds has a button that plays them", async ({ page, workshop }) => {
  const players = ["a=cpu,noise=0.1", "b=cpu,noise=0.4"];
  const { verdict } = JSON.parse(workshop.shotclock("run", "hockey", ...players, "--seeds=4", "--out=r.db", "--json"));
  const more = Number(/about (\d+) more seeds/.exec(verdict.join())[1]);
  const resumes = posts(page, "resume");
  await page.goto(await workshop.start("shotclock", "serve", "r.db"));
  await button(page, `Add more seeds: ${more}`).dblclick();
  const offer = region(page, `Add more seeds: ${more}`);
  await expect(offer).toContainText(`Matches${2 * more}`);
  await button(offer, "Start").dblclick();
  await expect(region(page, "Verdict")).toContainText(`${4 + more} seeds from 1`);
  expect(resumes).toHaveLength(1);
});
