import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export { expect };

export const ROOT = resolve(import.meta.dirname, "../..");
export const MARKUP = "<img src=x onerror=alert(1)>";

const program = (name: string) => join(process.env.CARGO_TARGET_DIR ?? join(ROOT, "target"), "debug", name);

/** Runs our programs in a folder of the test's own, with none of the user's keys. */
export class Workshop {
  readonly #children: ChildProcess[] = [];
  readonly #options;

  constructor(readonly folder: string) {
    mkdirSync(folder, { recursive: true });
    this.#options = { cwd: folder, env: { PATH: process.env.PATH } };
  }

  shotclock(...args: string[]) {
    return execFileSync(program("shotclock"), args, { ...this.#options, stdio: "pipe" }).toString();
  }

  spawn(name: string, ...args: string[]) {
    const child = spawn(program(name), args, { ...this.#options, stdio: ["ignore", "pipe", "ignore"] });
    this.#children.push(child);
    return child;
  }

  /** Starts a server, and returns the address that it prints. */
  async start(name: string, ...args: string[]): Promise<string> {
    return (await once(createInterface(this.spawn(name, ...args).stdout), "line"))[0];
  }

  /** Freezes the programs that it started, as a busy machine would. */
  async stall(millis: number) {
    for (const child of this.#children) child.kill("SIGSTOP");
    await new Promise((resolve) => setTimeout(resolve, millis));
    for (const child of this.#children) child.kill("SIGCONT");
  }

  url(file: string) {
    return pathToFileURL(join(this.folder, file)).href;
  }

  close() {
    for (const child of this.#children) child.kill("SIGKILL");
  }
}

type Fixtures = {
  workshop: Workshop;
  /** The address of the page on disk. A test that uses it fails on any network request. */
  onDisk: string;
  /** Console errors that the test brings about on purpose. Any other fails it. */
  expectedErrors: RegExp | undefined;
};

export const test = base.extend<Fixtures>({
  expectedErrors: [undefined, { option: true }],
  page: async ({ page, expectedErrors }, use) => {
    const errors: string[] = [];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("dialog", (dialog) => errors.push(`a dialog opened: ${dialog.message()}`));
    await use(page);
    expect(errors.filter((error) => !expectedErrors?.test(error))).toEqual([]);
  },
  workshop: async ({ page }, use, info) => {
    const workshop = new Workshop(info.outputPath());
    await use(workshop);
    await page.close();
    workshop.close();
  },
  onDisk: async ({ context, workshop }, use) => {
    const requests: string[] = [];
    context.on("request", (request) => /^(http|ws)/.test(request.url()) && requests.push(request.url()));
    workshop.shotclock("page", "--out", "arena.html");
    await use(workshop.url("arena.html"));
    expect(requests).toEqual([]);
  },
});

export const button = (scope: Page | Locator, name: string) => scope.getByRole("button", { name, exact: true }).first();
export const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
export const field = (scope: Page | Locator, label: string) => scope.getByLabel(label, { exact: true });

export const tick = async (page: Page) => Number(await page.locator("[data-tick]").getAttribute("data-tick"));

export async function playsOn(page: Page, ticks = 10) {
  const from = await tick(page);
  await expect.poll(() => tick(page)).toBeGreaterThan(from + ticks);
}

/** Makes each frame of the page count for a tenth of a second more, until `wait` is over. */
export async function hurry(page: Page, wait: () => Promise<unknown>) {
  await page.evaluate(() => {
    const isWrapped = "haste" in window;
    Object.assign(window, { haste: 100 });
    if (isWrapped) return;
    const request = requestAnimationFrame;
    let [gained, lastFrame] = [0, 0];
    window.requestAnimationFrame = (draw) =>
      request((now) => {
        if (now !== lastFrame) gained += Reflect.get(window, "haste");
        lastFrame = now;
        draw(now + gained);
      });
  });
  await wait();
  await page.evaluate(() => Object.assign(window, { haste: 0 }));
}

/** Hurries through the countdown of a match that is played in the page. */
export async function skipCountdown(page: Page) {
  const count = (isShown: boolean) =>
    page.waitForFunction((wanted) => !!document.querySelector(".count") === wanted, isShown);
  await hurry(page, () => count(true).then(() => count(false)));
}

export const picture = (page: Page) =>
  page
    .locator("canvas")
    .first()
    .evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());

/** Whether the bottom mallet's rim, in its player's colour, is drawn round this share of the table's picture. */
export const malletIsAt = (page: Page, across: number, down: number) =>
  page.locator("canvas").evaluate(
    (canvas: HTMLCanvasElement, [x, y]) => {
      const rim = [x * canvas.width + (31.5 / 648) * canvas.width, y * canvas.height];
      const [red, green, blue] = canvas.getContext("2d").getImageData(rim[0], rim[1], 1, 1).data;
      return red < 90 && green > 170 && blue > 190;
    },
    [across, down],
  );

export async function pointAt(page: Page, across: number, down: number) {
  const box = await page.locator("canvas").boundingBox();
  return [box.x + across * box.width, box.y + down * box.height] as const;
}

export const fitsTheScreen = async (page: Page) =>
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize().width);

/** Collects the API's POST requests that end in this word, such as `resume`. */
export function posts(page: Page, verb: string) {
  const bodies: unknown[] = [];
  page.on("request", (request) => {
    if (request.method() === "POST" && request.url().endsWith(`/${verb}`)) bodies.push(request.postDataJSON());
  });
  return bodies;
}

/** Clicks twice on one spot. The second click waits for `between`, so that it lands on what the first one brought up. */
export async function doubleClick(target: Locator, between: () => Promise<unknown>, landsOn = target) {
  await target.click();
  await between();
  await landsOn.hover();
  await target.page().mouse.down({ clickCount: 2 });
  await target.page().mouse.up({ clickCount: 2 });
}

/** Makes the page keep every text that it draws on a canvas. Call it before the page opens. */
export async function watchCanvases(page: Page) {
  await page.addInitScript(() => {
    const drawn = new Set<string>();
    const { fillText } = CanvasRenderingContext2D.prototype;
    Object.assign(window, { drawn });
    CanvasRenderingContext2D.prototype.fillText = function (...call) {
      drawn.add(call[0]);
      fillText.apply(this, call);
    };
  });
}

/** Returns the texts that have been drawn since the page opened. */
export const drawnTexts = (page: Page) => page.evaluate(() => [...Reflect.get(window, "drawn")] as string[]);
