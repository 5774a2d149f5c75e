// Drives the Tetris contest.
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { button, expect, field, ROOT, region } from "./support";

export const BOTS = join(ROOT, "crates/shotclock/tests/bots");

export const replyBox = (page: Page, number: number) => field(region(page, `Bot ${number}`), "Reply");
export const nameBox = (page: Page, number: number) => field(region(page, `Bot ${number}`), "Name");

export async function enter(page: Page, replies: string[]) {
  await replyBox(page, 1).waitFor();
  for (const [index, reply] of replies.entries()) {
    if (index >= (await page.locator(".bot").count())) await button(page, "Add a bot").click();
    await replyBox(page, index + 1).fill(reply);
  }
}

export async function set(page: Page, label: string, value: number) {
  await page.getByRole("spinbutton", { name: label, exact: true }).fill(String(value));
  await page.keyboard.press("Tab");
}

export async function run(page: Page, name = "Run") {
  await button(page, name).click();
  await expect(page.locator(".working")).toBeHidden();
}
