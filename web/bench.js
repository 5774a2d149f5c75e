// Times the page in Chromium: `node web/bench.js [SHOTCLOCK]`, by default with target/release/shotclock.
import { execFileSync, execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "@playwright/test";

const program = resolve(process.argv[2] ?? "target/release/shotclock");
const folder = mkdtempSync(join(tmpdir(), "shotclock-bench-"));
const shotclock = (line) => execFileSync(program, line.split(" "), { cwd: folder, stdio: "ignore" });
const executablePath = process.env.CHROMIUM || execSync("command -v chromium || true").toString().trim() || undefined;
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const spread = (values) => `median ${median(values).toFixed(1)} ms, most ${Math.max(...values).toFixed(1)} ms`;

async function inPage(url, work) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 860 } });
  await page.addInitScript(() => {
    window.frameCount = 0;
    const count = () => requestAnimationFrame(count, window.frameCount++);
    count();
  });
  await page.goto(url, { waitUntil: "commit" });
  const result = await work(page);
  await page.close();
  return result;
}

/** Returns what reads one of the page's CPU times, in ms. Other work on the machine hardly changes them. */
async function meter(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  return async (wanted) => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return 1000 * metrics.find(({ name }) => name === wanted).value;
  };
}

/** From the start of navigation to the first frame that has this on it, in five fresh pages. */
async function opening(url, selector) {
  const [wall, cpu] = [[], []];
  while (wall.length < 5) {
    await inPage(url, async (page) => {
      const shown = await page.waitForFunction(
        (wanted) => document.querySelector(wanted) && performance.now(),
        selector,
      );
      wall.push(await shown.jsonValue());
      cpu.push(await (await meter(page))("ProcessTime"));
    });
  }
  return `${spread(wall)} (the page's CPU: ${spread(cpu)})`;
}

/** All script on the page while `work` is done, and the frames that went by. */
async function scriptTime(page, work) {
  const read = await meter(page);
  const [script, frames] = [await read("ScriptDuration"), await page.evaluate("frameCount")];
  const result = await work();
  return {
    script: (await read("ScriptDuration")) - script,
    frames: (await page.evaluate("frameCount")) - frames,
    result,
  };
}

/** From moving the scrubber to the end of the script that paints the new frame. */
function seekTimes(scrubber) {
  return scrubber.evaluate(async (input) => {
    const times = [];
    const nextFrame = () =>
      new Promise((resolve) => requestAnimationFrame((began) => resolve(performance.now() - began)));
    for (let step = 1; step <= 30; step++) {
      const began = performance.now();
      input.value = Math.floor(((step * 0.618) % 1) * input.max);
      input.dispatchEvent(new Event("input"));
      times.push(performance.now() - began + (await nextFrame()));
    }
    return times;
  });
}

shotclock("page --out arena.html");
const file = join(folder, "arena.html");
console.log(`size: ${statSync(file).size} bytes`);
console.log(`first match moving: ${await opening(`file://${file}`, '[data-tick]:not([data-tick="0"])')}`);
for (const game of ["hockey", "tetris", "dash"]) {
  await inPage(`file://${file}#/${game}`, async (page) => {
    const scrubber = page.getByLabel("Position");
    await scrubber.fill("200");
    const play = await scriptTime(page, () => page.waitForTimeout(5000));
    const seeks = await scriptTime(page, () => seekTimes(scrubber));
    const [frame, seek] = [play.script / play.frames, seeks.script / seeks.result.length].map((ms) => ms.toFixed(2));
    console.log(`${game}: ${frame} ms of script a frame; seek ${spread(seeks.result)} (${seek} ms of script)`);
  });
}

shotclock("run hockey cpu,noise=0.5 random --seeds 5000 --out big.db");
const server = spawn(program, ["serve", "big.db"], { cwd: folder, stdio: ["ignore", "pipe", "ignore"] });
const [address] = await once(createInterface(server.stdout), "line");
console.log(`a run of 10,000 matches, to its list of replays: ${await opening(address, "[aria-label=Replays]")}`);
server.kill();
await browser.close();
rmSync(folder, { recursive: true });
