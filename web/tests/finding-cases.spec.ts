import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { leavesInView } from "./screens";
import { button, expect, field, region, test, type Workshop } from "./support";

/** It calls every third case odd, and is surer of each case than of the one before. */
const PLAYER = `import json, sys
for line in sys.stdin:
    n = int(json.loads(line)["state"]["text"].split()[1])
    said, other = ("odd", "even") if n % 2 or n % 3 == 0 else ("even", "odd")
    sure = 0.501 + n / 120
    print(json.dumps({"label": {"choice": said, "probabilities": {said: sure, other: 1 - sure}}}), flush=True)
`;

function play(workshop: Workshop) {
  const rows = Array.from({ length: 60 }, (_, n) => `case ${n},${n % 2 ? "odd" : "even"}`);
  writeFileSync(join(workshop.folder, "t.csv"), ["text,label", ...rows].join("\n"));
  writeFileSync(join(workshop.folder, "p.py"), PLAYER);
  workshop.shotclock("run", "t.csv", "p=exec:python3 p.py", "--out=r.db");
  workshop.shotclock("report", "r.db", "--html=r.html");
}

const listed = (page: Page) => region(page, "Cases").locator(".case-text");
const select = (page: Page, name: string) => region(page, "Cases").getByRole("combobox", { name, exact: true });

for (const where of ["served", "saved"]) {
  test(`a ${where} report leads to its cases, which are filtered and sorted`, async ({ page, workshop }) => {
    play(workshop);
    await page.goto(where === "saved" ? workshop.url("r.html") : await workshop.start("shotclock", "serve", "r.db"));
    await page.locator("details.full > summary").click();
    const suspects = region(page, "Labels to check");
    await expect(suspects).toContainText("confidently wrong: 2. Such cases often have bad labels. This table has only");
    await leavesInView(page, async () => {
      await suspects.getByRole("link", { name: "See all the confident mistakes" }).click();
      return region(page, "Cases").getByRole("heading");
    });
    await expect(listed(page)).toHaveText(["case 54", "case 48"]);
    await suspects.getByRole("link", { name: "50", exact: true }).click();
    await expect(listed(page)).toHaveText(["case 48"]);
    await expect(field(page, "Line in the file")).toHaveValue("50");
    await page
      .getByRole("region", { name: /confus/i })
      .getByRole("link", { name: "10" })
      .click();
    await expect(region(page, "Cases")).toContainText("Matching cases: 10");
    await select(page, "Order").selectOption("Least sure first");
    await field(page, "Confidence from, %").fill("１５");
    await field(page, "Confidence up to, %").fill("35%");
    await expect(listed(page)).toHaveText(["case 12", "case 18"]);

    await button(page, "Clear the filters").click();
    await field(page, "Line in the file").fill("seven");
    await expect(region(page, "Cases").getByRole("alert")).toContainText("not a number");
    await page.goto(page.url().replace(/\?line=seven.*/, "?from=500"));
    await expect(page.locator(".pager")).toContainText("51–60 of 60");
  });
}

test("a late answer shows whether it was right, and the list follows a new label", async ({ page, workshop }) => {
  play(workshop);
  const run = await workshop.start("shotclock", "serve", "r.db");
  await page.goto(`${run}?deadline=0.001ms&line=8`);
  await expect(page.locator(".answer .chip")).toHaveText(["late", "wrong"]);
  await page.goto(`${run}?shown=any_wrong`);
  await expect(region(page, "Cases")).toContainText("Matching cases: 10");
  const [, disputed] = workshop.shotclock("label", "r.db").split("\n");
  writeFileSync(join(workshop.folder, "sheet.csv"), `case,label\n${disputed.split(",")[0]},odd`);
  workshop.shotclock("label", "r.db", "sheet.csv");
  await page.reload();
  await expect(region(page, "Cases")).toContainText("Matching cases: 9");
});
