// Checks a view on each size of screen, in each language.
import type { Locator, Page } from "@playwright/test";
import { expect, test } from "./support";

export const SIZES = [
  { width: 390, height: 720 },
  { width: 844, height: 340 },
  { width: 1280, height: 800 },
  { width: 1366, height: 657 },
];

/** Runs in the page, and lists what is wrong with its layout. */
export function findFaults(): string[] {
  const faults: string[] = [];
  const all = (selector: string) =>
    [...document.querySelectorAll<HTMLElement>(selector)].filter((element) => element.checkVisibility());
  const report = (fault: string, element: Element) => faults.push(`${fault}: ${element.outerHTML.slice(0, 120)}`);
  const isInside = (inner: DOMRect, outer: DOMRect) =>
    inner.left > outer.left - 1 &&
    inner.right < outer.right + 1 &&
    inner.top > outer.top - 1 &&
    inner.bottom < outer.bottom + 1;

  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  for (const element of all(".stage :is(canvas, button, a, input, select, b, p, h2)")) {
    if (!isInside(element.getBoundingClientRect(), new DOMRect(0, 0, innerWidth, innerHeight)))
      report("out of view", element);
  }
  for (const canvas of all(".stage canvas")) {
    if (canvas.clientWidth * canvas.clientHeight < 90 * 140) report("too small", canvas);
  }
  for (const element of all(".overlay > *")) {
    if (!isInside(element.getBoundingClientRect(), element.parentElement.getBoundingClientRect()))
      report("spills", element);
  }
  for (const element of all("#app :not(input, select, option, textarea, svg, svg *, .unseen), [role=spinbutton]")) {
    const scrolls = getComputedStyle(element).overflowX === "auto";
    if (!scrolls && element.clientWidth > 0 && element.scrollWidth > element.clientWidth + 1)
      report("cut off", element);
  }
  for (const select of all("select")) {
    // A copy that holds only the chosen option takes the width that the option needs.
    const copy = select.cloneNode() as HTMLSelectElement;
    copy.append((select as HTMLSelectElement).selectedOptions[0].cloneNode(true));
    Object.assign(copy.style, { position: "absolute", width: "auto" });
    select.after(copy);
    if (copy.offsetWidth > select.offsetWidth + 1) report(`cut off (${copy.textContent})`, select);
    copy.remove();
  }
  for (const chart of all(".charts canvas")) {
    // A chart is drawn 760 px wide and then 380, with its labels in 12 px.
    const labelSize = (12 * chart.clientWidth) / (chart.previousElementSibling ? 380 : 760);
    if (labelSize < (innerWidth < 860 ? 11 : 9)) report("its text is tiny", chart);
  }
  return faults;
}

/** Does something at each size of screen, which must leave what it returns in view. */
export async function leavesInView(page: Page, act: (size: (typeof SIZES)[0]) => Promise<Locator>) {
  for (const size of SIZES) {
    await page.setViewportSize(size);
    await expect(await act(size), `at ${size.width} px`).toBeInViewport({ ratio: 0.9 });
  }
}

/** Checks the page, scrolled to the element `top`. It saves a picture of each screen in the folder `SCREENSHOTS`, if set. */
export async function fitsEveryScreen(page: Page, name: string, top = "html") {
  for (const language of ["en", "ja"]) {
    await expect(page.locator("html")).toHaveAttribute("lang", language);
    // A served report is fetched again in the new language.
    for (const headline of await page.locator(".headline").all()) {
      await expect(headline).toHaveText(language === "ja" ? /[ぁ-ん]/ : /^[^ぁ-ん]+$/);
    }
    for (const size of SIZES) {
      const label = `${name}-${size.width}-${language}`;
      await test.step(label, async () => {
        await page.setViewportSize(size);

        const faults = async () => {
          await page
            .locator(top)
            .first()
            .evaluate((element) => element.scrollIntoView());
          return page.evaluate(findFaults);
        };
        await expect.poll(faults, { message: label }).toEqual([]);
        if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${label}.png` });
      });
    }
    await page.locator(".top > button").click();
  }
}
