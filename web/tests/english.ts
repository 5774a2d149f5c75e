// Finds English in a page that should be in Japanese.
import type { Page } from "@playwright/test";
import { drawnTexts, expect } from "./support";

/** Names that are the same in every language: units, formats, products, keys and the built-in players. */
const NAMES =
  `ms px Elo AI API ID USD UTC CSV TSV JSONL Excel MiB MB JavaScript QuickJS Deno Shotclock SHOTCLOCK English ffmpeg
  Shift Space Esc HTTP URL cpu random fixed silent greedy tidy stacker balanced banks commonest paused charged live en ja
  csv JSON GBK learned deno quickjs`.split(/\s+/);

/** What models were sent and their replies, what users typed, and commands. */
const VERBATIM = "script, noscript, style, textarea, datalist, .calls pre, .observation pre, pre > code, p > code";

function writtenTexts(verbatim: string): string[] {
  const texts = [document.title];
  for (const element of document.querySelectorAll("body *")) {
    texts.push(...["aria-label", "title", "placeholder"].map((name) => element.getAttribute(name) ?? ""));
    if (element.closest(verbatim)) continue;
    const ownTexts = [...element.childNodes].filter((node) => node instanceof Text);
    texts.push(...ownTexts.map((node) => node.data));
  }
  return texts;
}

/** Returns the texts that hold an English word, other than the user's `own` words. */
export async function findEnglish(page: Page, own: string[] = []): Promise<string[]> {
  const texts = [...(await page.evaluate(writtenTexts, VERBATIM)), ...(await drawnTexts(page))];
  const hasEnglish = (text: string) => {
    // Code, flags, specs, paths and ids are no words.
    const prose = text.replace(/`[^`]*`|--[\w-]+|[\w()]+[<>]=|[\w.,/-]*\w[_=:./#-][\w/][!-~]*|\w*\d\w*/g, " ");
    return (prose.match(/[A-Za-z]{2,}/g) ?? []).some((word) => !NAMES.includes(word) && !own.includes(word));
  };
  return [...new Set(texts.filter(hasEnglish))];
}

/** Checks the page once `ready` is in it and its canvases are painted. */
export async function isJapanese(page: Page, ready: string, own: string[] = []) {
  await page.locator(ready).first().waitFor({ state: "attached" });
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  expect.soft(await findEnglish(page, own), page.url()).toEqual([]);
}
