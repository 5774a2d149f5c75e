// Every job that the page does, at a usual size and at ten times that, each in a new browser.
import type { ChildProcess } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { chromium, type Page, test } from "@playwright/test";
import { launchOptions } from "../playwright.config";
import { MOVING, pageOnDisk, path, peakMegabytes, serve, shotclock, tabMegabytes } from "./measure";

const UNSEEN_SEED = 1_000_000;

/** Sets a job of this size up, and returns the part that is timed. */
type Job = (page: Page, size: number) => Promise<() => Promise<unknown>>;

let server: ChildProcess | undefined;

const shown = (page: Page, selector: string): Promise<unknown> =>
  page.waitForFunction((wanted) => document.querySelector(wanted), selector);

async function served(subject: string): Promise<string> {
  const [address, started] = await serve(subject);
  server = started;
  return address;
}

const opening =
  (url: (size: number) => string | Promise<string>, selector: string): Job =>
  async (page, size) => {
    const address = await url(size);
    return () => page.goto(address, { waitUntil: "commit" }).then(() => shown(page, selector));
  };

function stored(seeds: number): string {
  if (existsSync(path(`${seeds}.db`))) return `${seeds}.db`;
  shotclock(`run hockey cpu,noise=0.5 random --seed ${UNSEEN_SEED} --seeds ${seeds} --out ${seeds}.db`);
  return `${seeds}.db`;
}

function report(seeds: number): string {
  shotclock(`report ${stored(seeds)} --html ${seeds}.html`);
  return `file://${path(`${seeds}.html`)}`;
}

const contest: Job = async (page, seeds) => {
  await page.goto(`${pageOnDisk()}#/tetris`);
  await shown(page, MOVING);
  await page.getByRole("spinbutton", { name: "Seeds", exact: true }).fill(String(seeds));
  await page.keyboard.press("Tab");
  return async () => {
    await page
      .getByRole("button", { name: `Run ${seeds} seeds` })
      .first()
      .click();
    await shown(page, "[aria-label=Result]");
  };
};

const ordered =
  (kind: string, game: string): Job =>
  async (page, seeds) => {
    await page.goto(`${await served(".")}#/new`);
    await page.getByRole("combobox", { name: "Game" }).selectOption(game);
    await page.getByRole("combobox", { name: "Format" }).selectOption(kind);
    await page.getByLabel("First seed", { exact: true }).fill(String(UNSEEN_SEED));
    await page.getByLabel("Seeds", { exact: true }).fill(String(seeds));
    const start = page.getByRole("button", { name: "Start" });
    await start.click({ trial: true });
    return async () => {
      await start.dispatchEvent("click");
      await page.waitForFunction(() => document.querySelector("main .chip")?.textContent === "Complete");
    };
  };

const filtered: Job = async (page, cases) => {
  const rows = Array.from(
    { length: cases },
    (_, n) => `${n.toString(36).replace(/\d/g, "q")} asks about ${(n * 7919) % 97} items,${n % 8}`,
  );
  writeFileSync(path(`${cases}.csv`), ["text,label", ...rows].join("\n"));
  shotclock(
    `run ${cases}.csv learned,examples=10 learned,examples=20 learned,examples=40 --keep-copies --out cases-${cases}.db`,
  );
  const run = await served(`cases-${cases}.db`);
  const began = performance.now();
  await page.goto(run);
  await shown(page, ".headline");
  const reported = performance.now();
  await shown(page, ".case");
  console.log(
    `The report took ${Math.round(reported - began)} ms, and its first cases ${Math.round(performance.now() - reported)} ms more.`,
  );
  const count = (): Promise<string | null> => page.locator("#cases [role=status]").textContent();
  const before = await count();
  return async () => {
    await page.goto(`${run}?shown=any_wrong&label=3&order=most_sure`);
    await page.waitForFunction(
      (old) => !document.querySelector("#cases [role=status]")?.textContent?.startsWith(old.trim()),
      before ?? "",
    );
  };
};

const JOBS: [label: string, size: number, Job][] = [
  ["Hockey, until it shows: goals", 3, opening((goals) => `${pageOnDisk()}#/hockey?goals=${goals}`, "[data-tick]")],
  ["Dash, until it moves: difficulty", 1, opening((level) => `${pageOnDisk()}#/dash?difficulty=${level}`, MOVING)],
  ["A contest of the three example bots: seeds", 10, contest],
  ["A served run of hockey, `cpu` and `random`: seeds", 200, ordered("run", "hockey")],
  ["The same of Tetris", 20, ordered("run", "tetris")],
  ["The same of dash", 200, ordered("run", "dash")],
  ["A served drill of hockey: positions", 50, ordered("drill", "hockey")],
  ["A served sweep of hockey: seeds", 20, ordered("sweep", "hockey")],
  ["Opening a stored run: seeds of 2 matches", 500, opening((size) => served(stored(size)), "[aria-label=Replays]")],
  ["Filtering and sorting the cases of three models", 10_000, filtered],
  ["Opening its saved report", 500, opening(report, "[aria-label=Replays]")],
];

async function measure(job: Job, size: number): Promise<string> {
  const browser = await chromium.launch(launchOptions);
  try {
    const timed = await job(await browser.newPage(), size);
    const began = performance.now();
    await timed();
    const seconds = (performance.now() - began) / 1000;
    const sizes = [await tabMegabytes(browser), ...(server ? [peakMegabytes(server.pid)] : [])];
    return `${seconds.toFixed(2)} s | ${sizes.map(Math.round).join(" + ")} MB`;
  } finally {
    await browser.close();
    server?.kill();
    server = undefined;
  }
}

test("jobs", async () => {
  console.log("| Job, and what its size counts | Size | Time | Memory | Ten times: time | Memory |");
  console.log("|---|--:|--:|--:|--:|--:|");
  for (const [label, size, job] of JOBS) {
    console.log(`| ${label} | ${size} | ${await measure(job, size)} | ${await measure(job, 10 * size)} |`);
  }
});
