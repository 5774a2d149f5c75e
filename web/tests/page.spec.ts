import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { button, expect, fitsTheScreen, picture, playsOn, ROOT, test, tick } from "./support";

test("the first screen says what it is for, over a match in play", async ({ page, onDisk, workshop }) => {
  await page.goto(onDisk);
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Which AI model");
  await expect(page.locator("canvas")).toBeInViewport();
  const before = await picture(page);
  await playsOn(page);
  expect(await picture(page)).not.toBe(before);
  expect(statSync(join(workshop.folder, "arena.html")).size).toBeLessThan(1_500_000);
  expect(() => workshop.shotclock("page", "--out", "arena.html")).toThrow(/already exists/);
});

test("golden replays give their hashes in an engine that imports nothing", async ({ page, onDisk }) => {
  const folder = join(ROOT, "crates/games/tests/golden");
  const goldens = readdirSync(folder).flatMap((name) => JSON.parse(readFileSync(join(folder, name), "utf8")));
  // Of the modules in the page, the engine is the one that holds the page's words.
  const modules = readFileSync(join(ROOT, "crates/page/built/page.html"), "utf8").match(/H4sI[\w+/=]{1000,}/g);
  const unpacked = modules.map((module) => gunzipSync(Buffer.from(module, "base64")));
  const wasm = unpacked.find((module) => module.includes("page-loading")).toString("base64");
  await page.goto(onDisk);
  const hashes = await page.evaluate(
    async ({ wasm, goldens }) => {
      const bytes = Uint8Array.from(atob(wasm), (letter) => letter.charCodeAt(0));
      const { memory, reserve, buffer, respond } = (await WebAssembly.instantiate(bytes)).instance.exports;
      return goldens.map(({ replay }) => {
        const request = new TextEncoder().encode(JSON.stringify({ verify: replay }));
        const at = reserve(request.length);
        new Uint8Array(memory.buffer, at).set(request);
        const length = respond();
        return JSON.parse(new TextDecoder().decode(new Uint8Array(memory.buffer, buffer(), length))).ok;
      });
    },
    { wasm, goldens },
  );
  expect(new Set(goldens.map(({ replay }) => replay.game))).toEqual(new Set(["hockey", "tetris", "dash"]));
  expect(hashes).toEqual(goldens.map(({ hash }) => hash));
});

test("it speaks Japanese, and remembers to", async ({ page, onDisk }) => {
  await page.goto(`${onDisk}#/hockey`);
  await button(page, "日本語").click();
  await expect(page.getByText("模擬の遅延").first()).toBeVisible();
  await page.reload();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("エアホッケー");
  await expect(page.locator("html")).toHaveAttribute("lang", "ja");
});

test("with reduced motion nothing moves until asked, which the keyboard can do", async ({ page, onDisk }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto(onDisk);
  const play = button(page, "Play");
  await expect(play).toBeVisible();
  await expect(async () => {
    await page.keyboard.press("Tab");
    await expect(play).toBeFocused({ timeout: 1 });
  }).toPass({ intervals: [0] });
  expect(await tick(page)).toBe(0);
  await page.keyboard.press("Enter");
  await playsOn(page);
});

test("a static host's copy opens again with the host gone", async ({ page, workshop }) => {
  workshop.shotclock("page", "--out", "index.html");
  const host = createServer((request, response) => {
    const isWorker = request.url.endsWith(".js");
    response.writeHead(200, {
      "Content-Type": isWorker ? "text/javascript" : "text/html",
      "Cache-Control": "no-store",
    });
    response.end(readFileSync(join(workshop.folder, isWorker ? "shotclock-offline.js" : "index.html")));
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  await page.goto(`http://127.0.0.1:${host.address().port}/shotclock/#/dash`);
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  host.close().closeAllConnections();
  await page.reload();
  await playsOn(page);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 375, height: 667 }, deviceScaleFactor: 2, hasTouch: true });

  test("every view fits, and is drawn at the screen's density", async ({ page, onDisk }) => {
    for (const view of ["", "hockey", "dash", "tetris"]) {
      await page.goto(`${onDisk}#/${view}`);
      await page.reload();
      const density = () =>
        page
          .locator("canvas")
          .first()
          .evaluate((c: HTMLCanvasElement) => c.width / c.clientWidth);
      await expect.poll(density).toBe(2);
      await expect(page.locator("canvas").first()).toBeInViewport();
      await fitsTheScreen(page);
    }
  });
});
