// Leaving a form that starts a paid run never drops a cap, and never widens what is sent.
import type { Page } from "@playwright/test";
import { button, expect, field, posts, region, test } from "./support";

// The form asks whether the server can tell the input column unaided, and it cannot.
test.use({ expectedErrors: /status of 400/ });

const CAP = "Spend cap, USD";

const seen = (page: Page, name: string) => field(page.getByRole("group", { name: /models see/ }), name);
const label = (page: Page, name: string) => field(page.getByRole("group", { name: /right answers/ }), name);

async function choose(page: Page, header = "text,address,urgent,label") {
  const rows = Array.from({ length: 8 }, (_, n) => `case ${n},${n} Elm Street,${n % 3 > 0},${n % 2 ? "odd" : "even"}`);
  const buffer = Buffer.from([header, ...rows].join("\n"));
  const uploaded = page.waitForResponse(/uploads/);
  await field(page, "Choose a file").setInputFiles({ name: "cases.csv", mimeType: "text/plain", buffer });
  await uploaded;
}

async function visitKeys(page: Page) {
  await page.getByRole("link", { name: "Models", exact: true }).click();
  await expect(page.getByText("Check a model")).toBeVisible();
  await page.goBack();
}

async function fillCasesForm(page: Page, arena: string, player: string) {
  await page.goto(`${arena}#/cases`);
  await choose(page);
  await field(page, "Player 1").fill(player);
  await label(page, "urgent").check();
  await seen(page, "text").check();
  await field(page, CAP).fill("0.25");
}

async function expectKept(page: Page, withheld = "address") {
  await expect(field(page, CAP)).toHaveValue("0.25");
  await expect(seen(page, withheld)).not.toBeChecked();
  await expect(seen(page, "text")).toBeChecked();
  await expect(label(page, "urgent")).toBeChecked();
}

test("the cases form keeps its cap and its withheld columns", async ({ page, context, workshop }) => {
  const arena = await workshop.start("shotclock", "serve");
  const mock = await workshop.start("shotclock-mock");
  await fillCasesForm(page, arena, `jev:mock,url=${mock},price_in=1,price_out=1`);
  await page.getByRole("link", { name: "Keys" }).click();
  await expect(page.getByText("Check a model")).toBeVisible();
  await page.goBack();
  await expectKept(page);
  await choose(page);
  await expectKept(page);
  await choose(page, "text,Postal address,urgent,label");
  await expectKept(page, "Postal address");

  const other = await context.newPage();
  await other.goto(`${arena}#/cases`);
  await choose(other);
  await expectKept(other);
  await other.reload();
  await choose(other);
  await expectKept(other);
  await seen(other, "address").check();
  await field(other, CAP).fill("");
  await visitKeys(page);
  await choose(page);
  await expectKept(page);

  const started = posts(page, "runs");
  await button(page, "Start").click();
  await expect(page.getByText("Complete", { exact: true })).toBeVisible();
  expect(started).toMatchObject([{ options: { max_cost: "0.25" } }]);
  const sent = await (await fetch(`${mock}/log`)).text();
  expect(sent).toContain("case 7");
  expect(sent).not.toContain("Elm Street");
});

test("a withheld column stays so in a file whose first row lacks it", async ({ page, workshop }) => {
  await fillCasesForm(page, await workshop.start("shotclock", "serve"), "random");
  const rows = [{}, { address: "1 Elm Street" }, {}, {}].map((row, n) => ({ text: `case ${n}`, ...row, label: n % 2 }));
  const buffer = Buffer.from(rows.map((row) => JSON.stringify(row)).join("\n"));
  await field(page, "Choose a file").setInputFiles({ name: "cases.jsonl", mimeType: "text/plain", buffer });
  await expect(region(page, "Estimate")).toContainText(/Withheld: address.*4 cases/s);
});

test("forms are kept in a browser that refuses storage", async ({ page, workshop }) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new Error("refused");
    };
  });
  const arena = await workshop.start("shotclock", "serve");
  await page.goto(`${arena}#/new`);
  await field(page, CAP).fill("0.5");
  await visitKeys(page);
  await expect(field(page, CAP)).toHaveValue("0.5");
  await fillCasesForm(page, arena, "random");
  await visitKeys(page);
  await expectKept(page);
});

test("a match against a model keeps its cap, whichever link leads back to it", async ({ page, workshop }) => {
  const arena = await workshop.start("shotclock", "serve");
  await page.goto(`${arena}#/new?game=hockey&against=`);
  await field(page, "Player 2").fill("cpu");
  await field(page, CAP).fill("0.25");
  await visitKeys(page);
  await expect(field(page, CAP)).toHaveValue("0.25");
  await expect(field(page, "Player 2")).toHaveValue("cpu");
  await page.goto(`${arena}#/new?game=dash&against=random`);
  await page.reload();
  await expect(field(page, CAP)).toHaveValue("0.25");
  await expect(field(page, "Player 2")).toHaveValue("random");
});

test("the forms that go on with a run keep their caps", async ({ page, workshop }) => {
  const mock = await workshop.start("shotclock-mock");
  await fillCasesForm(page, await workshop.start("shotclock", "serve"), `jev:mock,url=${mock},price_in=1,price_out=1`);
  await field(page, "Number of cases").fill("4");
  await button(page, "Start").click();
  await expect(page.getByText("Complete", { exact: true })).toBeVisible();
  const resumeCap = field(region(page, "Progress"), CAP);
  const additionCap = field(page.locator("details"), "Spend cap for the whole run, USD");
  await resumeCap.fill("0.1");
  await page.getByText("Add a player").click();
  await additionCap.fill("0.2");
  await visitKeys(page);
  await expect(resumeCap).toHaveValue("0.1");
  await expect(additionCap).toHaveValue("0.2");
});
