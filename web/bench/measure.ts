import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { type Browser, test } from "@playwright/test";

const PROGRAM = resolve(import.meta.dirname, "../../target/release/shotclock");

export const MOVING = '[data-tick]:not([data-tick="0"])';

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] as number;

/** A file in this benchmark's own folder. */
export function path(name: string): string {
  mkdirSync(test.info().outputDir, { recursive: true });
  return join(test.info().outputDir, name);
}

export function shotclock(line: string): void {
  execFileSync(PROGRAM, line.split(" "), { cwd: path("."), stdio: "ignore" });
}

export function pageOnDisk(): string {
  if (!existsSync(path("arena.html"))) shotclock("page --out arena.html");
  return `file://${path("arena.html")}`;
}

export async function serve(subject: string): Promise<[address: string, server: ChildProcess]> {
  const server = spawn(PROGRAM, ["serve", subject], { cwd: path("."), stdio: ["ignore", "pipe", "ignore"] });
  const [address] = await once(createInterface(server.stdout), "line", { signal: AbortSignal.timeout(30_000) });
  return [address, server];
}

export function peakMegabytes(pid: number | undefined): number {
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;
}

/** That of the largest process which draws a page or runs its workers. */
export async function tabMegabytes(browser: Browser): Promise<number> {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  return Math.max(...processInfo.filter(({ type }) => type === "renderer").map(({ id }) => peakMegabytes(id)));
}
