// How light the page is to load, and to watch.
import { statSync } from "node:fs";
import { type Locator, type Page, test } from "@playwright/test";
import { MOVING, median, pageOnDisk, path } from "./measure";

const FRAMES = 300;

test("opening", async ({ browser }) => {
  const url = pageOnDisk();
  const times = [] as number[];
  while (times.length < 5) {
    const page = await browser.newPage();
    await page.goto(url, { waitUntil: "commit" });
    const shown = await page.waitForFunction((wanted) => document.querySelector(wanted) && performance.now(), MOVING);
    times.push(Number(await shown.jsonValue()));
    await page.close();
  }
  const kilobytes = statSync(path("arena.html")).size / 1000;
  console.log(`${kilobytes.toFixed(0)} kB, and a match in motion after ${median(times).toFixed(0)} ms`);
});

for (const game of ["hockey", "tetris", "dash"]) {
  test(game, async ({ page }) => {
    await page.goto(`${pageOnDisk()}#/${game}`);
    const scrubber = page.getByLabel("Position");
    await scrubber.fill("200");
    const frame = await scriptPerFrame(page);
    const seeks = await seekTimes(scrubber);
    const [usual, most] = [median(seeks), Math.max(...seeks)].map((ms) => ms.toFixed(1));
    console.log(`${game}: ${frame.toFixed(2)} ms of script a frame; a seek takes ${usual} ms, and at most ${most}`);
  });
}

/** In processor time, which other work on the machine hardly changes. */
async function scriptPerFrame(page: Page): Promise<number> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const seconds = async (): Promise<number> => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return Number(metrics.find(({ name }) => name === "ScriptDuration")?.value);
  };
  const before = await seconds();
  await page.evaluate(async (frames) => {
    for (let frame = 0; frame < frames; frame++) await new Promise(requestAnimationFrame);
  }, FRAMES);
  return (1000 * ((await seconds()) - before)) / FRAMES;
}

/** From moving the scrubber to the end of the script that paints the new frame. */
function seekTimes(scrubber: Locator): Promise<number[]> {
  return scrubber.evaluate(async (input: HTMLInputElement) => {
    const times = [];
    const nextFrame = (): Promise<number> =>
      new Promise((resolve) => requestAnimationFrame((began) => resolve(performance.now() - began)));
    for (let step = 1; step <= 30; step++) {
      const began = performance.now();
      input.valueAsNumber = Math.floor(((step * 0.618) % 1) * Number(input.max));
      input.dispatchEvent(new Event("input"));
      times.push(performance.now() - began + (await nextFrame()));
    }
    return times;
  });
}
