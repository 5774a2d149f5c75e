// A person plays, in the page and on the server's live clock.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { leavesInView, SIZES } from "./screens";
import {
  button,
  doubleClick,
  drawnTexts,
  expect,
  field,
  hurry,
  malletIsAt,
  playsOn,
  pointAt,
  skipCountdown,
  test,
  tick,
  watchCanvases,
} from "./support";

/** The bottom mallet waits this far down the table's picture. */
const READY_DOWN = (474 + 340) / 948;

test("pressing Start or Resume leaves the mallet alone, and it follows a mouse off the table", async ({
  page,
  onDisk,
}) => {
  await page.goto(`${onDisk}#/hockey?bottom=human&top=silent&goals=99`);
  await expect(page.locator(".instructions")).toContainText(/You defend the bottom goal.*Escape pauses/);
  const pressWithShakyHand = async (name: string) => {
    const { x, y } = await button(page, name).boundingBox();
    await page.mouse.dblclick(x + 20, y + 20);
    await page.mouse.move(x + 23, y + 22);
    await skipCountdown(page);
    await playsOn(page, 40);
  };
  await pressWithShakyHand("Start");
  await expect.poll(() => malletIsAt(page, 0.5, READY_DOWN)).toBe(true);

  await page.mouse.move(...(await pointAt(page, -0.5, 0.7)));
  const isAtLeftWall = () => malletIsAt(page, (324 - 266) / 648, 0.7);
  await expect.poll(isAtLeftWall).toBe(true);
  await page.keyboard.press("Escape");
  await pressWithShakyHand("Resume");
  await expect.poll(isAtLeftWall).toBe(true);
});

test("a stall of the page pauses a person's match", async ({ page, onDisk }) => {
  await page.goto(`${onDisk}#/dash?player=human`);
  await button(page, "Start").click();
  await skipCountdown(page);
  await playsOn(page);
  const ticksSkipped = await page.evaluate(async () => {
    const now = () => Number(document.querySelector("[data-tick]").getAttribute("data-tick"));
    const before = now();
    for (const end = performance.now() + 2000; performance.now() < end; );
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    return now() - before;
  });
  // Three frames play at most 0.3 s, however long they take.
  expect(ticksSkipped).toBeGreaterThan(0);
  expect(ticksSkipped).toBeLessThan(60);
});

test("after a person's run ends, the ghosts show their final results", async ({ page, onDisk }) => {
  await page.goto(`${onDisk}#/dash?player=human`);
  await button(page, "Start").click();
  await expect(page.locator(".runners small").nth(1)).toHaveText("Not finished");
  await page.keyboard.down("ArrowRight");
  await hurry(page, () => expect(button(page, "Play again")).toBeVisible());
  await expect(page.locator(".runners button").nth(0)).toHaveText(/%(Fell|Hit an enemy|Stalled) at [\d.]+ s/);
  await expect(page.locator(".runners button").nth(1)).toHaveText(/100%Cleared at [\d.]+ s/);
});

test("the limit of hits grows with the goals, and is named when it ends a match", async ({
  page,
  onDisk,
  workshop,
}) => {
  await watchCanvases(page);
  await page.goto(`${onDisk}#/hockey?goals=7`);
  await button(page, "To the end").click();
  await expect(page.locator(".scoreboard b", { hasText: "7" })).toBeVisible();
  expect((await drawnTexts(page)).join()).toContain(" wins");
  expect((await drawnTexts(page)).join()).not.toContain("limit");

  workshop.shotclock("run", "hockey", "cpu", "fixed", "--seeds=1", "--set=max_hits=2", "--out=run.db");
  workshop.shotclock("report", "run.db", "--html=report.html");
  await page.goto(`${workshop.url("report.html")}#/matches/1`);
  await button(page, "To the end").click();
  await expect.poll(async () => (await drawnTexts(page)).join()).toContain("Ended by the limit of 2 hits");
});

test("a live match waits for its person, pauses and warns when ends change", async ({ page, workshop }) => {
  const arena = await workshop.start("shotclock", "serve");
  const mock = await workshop.start("shotclock-mock");
  await page.goto(`${arena}#/hockey`);
  await page.getByRole("link", { name: "Play against a model" }).click();
  await field(page, "Player 2").fill(`mock=jev:mock,url=${mock},price_in=1,price_out=1`);
  await field(page, "Max seconds").fill("8");
  await field(page, "Goals").fill("99");
  await button(page, "Start").click();
  const instructions = page.locator(".instructions");
  await expect(instructions).toContainText("You defend the bottom goal.");
  await expect(instructions.getByRole("alert")).toHaveCount(0);
  await button(instructions, "Start").click();
  await expect(page.locator(".count")).toBeVisible();
  await page.mouse.move(...(await pointAt(page, 0.2, 0.7)));
  await expect.poll(() => malletIsAt(page, 0.2, 0.7), { intervals: [50] }).toBe(true);

  await button(page, "Pause").click();
  await expect(button(instructions, "Resume")).toBeVisible();
  await page.reload();
  await expect(button(instructions, "Resume")).toBeVisible();
  const pausedAt = await tick(page);
  await button(instructions, "Resume").click();
  await expect(page.locator(".count")).toBeVisible();
  expect(await tick(page)).toBe(pausedAt);

  await page.getByRole("link", { name: "Next match" }).click();
  await expect(instructions).toContainText("Ends have changed.You defend the top goal.");
  await page.goBack();
  await expect(field(page, "Position")).toHaveAttribute("max", "960");
  const [run] = readdirSync(join(workshop.folder, "runs")).filter((name) => name.endsWith(".db"));
  expect(workshop.shotclock("verify", `runs/${run}`)).toContain("Verified 1 match");
});

// It is dash, since hockey stands still in each serve, when a stall would go unfelt.
test("a person's live match outlasts a stall", async ({ page, workshop }) => {
  const arena = await workshop.start("shotclock", "serve");
  await page.goto(`${arena}#/new?game=dash&against=cpu`);
  await button(page, "Start").click();
  await button(page.locator(".instructions"), "Start").click();
  await playsOn(page);
  await workshop.stall(400);
  await page.keyboard.down("ArrowRight");
  await page.getByRole("link", { name: "Back to the run" }).waitFor();
  const [run] = readdirSync(join(workshop.folder, "runs")).filter((name) => name.endsWith(".db"));
  const personsTiming = async () => {
    const listed = await page.request.get(arena.replace("/?", `/api/runs/${run}/matches?`));
    return (await listed.json()).matches.find(({ id }) => id === 1)?.timing;
  };
  await expect.poll(async () => (await personsTiming())?.lateness_max_ms ?? 0).toBeGreaterThan(100);
  expect((await personsTiming()).take).toBe(1);
});

test("Escape pauses and resumes, a serve starts slowly, and the banner's score is in the scoreboard's order", async ({
  page,
  onDisk,
}) => {
  await watchCanvases(page);
  await page.clock.install();
  await page.goto(`${onDisk}#/hockey?bottom=human&top_noise=0&top_delay=0&goals=1`);
  await button(page, "Start").click();
  await page.keyboard.press("Escape");
  await expect(page.locator(".instructions")).toBeVisible();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.keyboard.press("Escape");
  await page.clock.runFor(5000);
  // After four seconds of countdown, a second at full speed would be 120 ticks.
  expect(await tick(page)).toBeGreaterThan(5);
  expect(await tick(page)).toBeLessThan(40);
  await page.clock.resume();
  await hurry(page, () => button(page, "Play again").waitFor());
  expect(await drawnTexts(page)).toContain((await page.locator(".scoreboard b").allTextContents()).join(" – "));
  await doubleClick(
    button(page, "Watch the replay"),
    () => button(page, "To the end").waitFor(),
    button(page, "To the end"),
  );
  await playsOn(page);
  await expect(page.locator(".viewer")).toHaveAttribute("data-over", "false");
});

test("nothing comes under a finger that is tapping Jump", async ({ page, onDisk }) => {
  for (const size of SIZES.slice(0, 2)) {
    await page.setViewportSize(size);
    await page.goto(`${onDisk}#/dash?player=human&seed=${size.width}`);
    await button(page, "Start").click();
    const place = await button(page, "Jump").boundingBox();
    await page.keyboard.down("ArrowRight");
    await hurry(page, () => button(page, "Watch the replay").waitFor());
    await page.keyboard.up("ArrowRight");
    expect(await button(page, "Jump").boundingBox()).toEqual(place);
  }
});

test("a live match shows that its model is too slow, and stands still after a goal", async ({ page, workshop }) => {
  const arena = await workshop.start("shotclock", "serve");
  const mock = await workshop.start("shotclock-mock", "--latency=1200ms");
  await page.goto(`${arena}#/new?game=hockey&against=${encodeURIComponent(`jev:mock,url=${mock},concurrency=8`)}`);
  await button(page, "Start").click();
  await page.locator(".instructions").waitFor();
  await leavesInView(page, async () => page.locator(".advice"));

  await page.goto(`${arena}#/new?game=hockey&against=cpu`);
  await field(page, "Goals").fill("2");
  await button(page, "Start").click();
  await button(page.locator(".instructions"), "Start").click();
  await page.mouse.move(...(await pointAt(page, 0, 0.95)));
  await page.getByRole("link", { name: "Next match" }).waitFor();
  const run = /runs\/([^/]+)/.exec(page.url())[1];
  const [{ timing }] = (await (await page.request.get(arena.replace("/?", `/api/runs/${run}/matches?`))).json())
    .matches;
  // Three seconds of countdown, a pause after the first goal, and two slow serves.
  expect(timing.stopped_ms).toBeGreaterThan(3000 + 1200 + 1500);
});
