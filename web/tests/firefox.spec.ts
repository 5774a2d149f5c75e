// The offline page's main paths, in an installed Firefox. Playwright drives only its own build, so Puppeteer does this.
import { execSync } from "node:child_process";
import { launch, type Page } from "puppeteer-core";
import { findFaults, SIZES } from "./screens";
import { expect, test } from "./support";

const [installed] = execSync("command -v firefox-esr || command -v firefox || true").toString().split("\n");
const executablePath = process.env.FIREFOX || installed;

const press = (page: Page, text: string) => page.locator(`::-p-xpath(//main//button[.="${text}"])`).click();
const textOf = (page: Page, selector: string) =>
  page.$$eval(selector, (elements) => elements.map((element) => element.textContent).join("|"));
const picture = (page: Page) => page.$eval("canvas", (canvas) => canvas.toDataURL());

async function fitsEveryScreen(page: Page) {
  for (const size of SIZES) {
    await page.setViewport(size);
    await expect.poll(() => page.evaluate(findFaults)).toEqual([]);
  }
}

test("in Firefox, the games are watched and played, and bots are ranked", async ({ onDisk }) => {
  test.skip(!executablePath, "Firefox is not installed");
  test.slow();
  const browser = await launch({ browser: "firefox", executablePath });
  try {
    const page = await browser.newPage();
    const errors: unknown[] = [];
    page.on("pageerror", (error) => errors.push(error));
    const go = (view: string) => page.evaluate((hash) => location.assign(hash), `#/${view}`);

    await page.goto(onDisk);
    await page.waitForSelector("canvas[width]");
    const before = await picture(page);
    await expect.poll(() => picture(page)).not.toBe(before);

    await go("hockey");
    await press(page, "To the end");
    await expect.poll(() => textOf(page, ".scoreboard b")).toContain("3");
    await fitsEveryScreen(page);

    await go("dash?player=human");
    await press(page, "Start");
    await page.keyboard.down("ArrowRight");
    await page.waitForSelector(".ending");
    await page.keyboard.up("ArrowRight");
    expect(await textOf(page, ".runners button")).toMatch(/^you[1-9].*100%Cleared/);
    await fitsEveryScreen(page);

    await page.evaluate(() => localStorage.setItem("shotclock.tetris", JSON.stringify({ seeds: 3, pieces: 50 })));
    await go("tetris");
    await page.waitForSelector(".boards");
    await fitsEveryScreen(page);
    await press(page, "Run 3 seeds");
    await expect.poll(() => textOf(page, ".outcome li b")).toMatch(/^([1-9][\d,.]*\|?){3}$/);
    const result = await textOf(page, ".outcome");
    expect(result).not.toContain("forfeit");
    await page.reload();
    await expect.poll(() => textOf(page, ".outcome")).toBe(result);
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
  }
});
