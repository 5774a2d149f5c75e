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

/** From the start of navigation to the first frame that has this on it, in five fresh pages. */
async function opening(url, selector) {
  const times = [];
  const shownAt = (page) =>
    page.waitForFunction((wanted) => document.querySelector(wanted) && performance.now(), selector);
  while (times.length < 5) times.push(await inPage(url, async (page) => (await shownAt(page)).jsonValue()));
  return spread(times);
}

/** All script on the page, by its thread's CPU time, over five seconds of play. */
async function frameTime(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const sample = async () => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return [metrics.find(({ name }) => name === "ScriptDuration").value, await page.evaluate("frameCount")];
  };
  const before = await sample();
  await page.waitForTimeout(5000);
  const after = await sample();
  return `${((1000 * (after[0] - before[0])) / (after[1] - before[1])).toFixed(2)} ms`;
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
    console.log(`${game}: script a frame ${await frameTime(page)}; seek ${spread(await seekTimes(scrubber))}`);
  });
}

shotclock("run hockey cpu,noise=0.5 random --seeds 5000 --out big.db");
const server = spawn(program, ["serve", "big.db"], { cwd: folder, stdio: ["ignore", "pipe", "ignore"] });
const [address] = await once(createInterface(server.stdout), "line");
console.log(`a run of 10,000 matches, to its list of replays: ${await opening(address, "[aria-label=Replays]")}`);
server.kill();
await browser.close();
rmSync(folder, { recursive: true });
