import { join } from "node:path";
import { enter, nameBox, run, set } from "./contest";
import { fitsEveryScreen } from "./screens";
import { button, expect, field, hurry, ROOT, region, test } from "./support";

const LONG_NAME = "claude-sonnet-4-5-20250929";
const example = (name: string) => join(ROOT, "examples", name);

// Still pictures cost far less to check.
test.beforeEach(({ page }) => page.emulateMedia({ reducedMotion: "reduce" }));

test("the first screen and the games that are watched fit every screen", async ({ page, onDisk }) => {
  await page.goto(onDisk);
  await fitsEveryScreen(page, "home");
  for (const game of ["hockey", "dash"]) {
    await page.goto(`${onDisk}#/${game}`);
    await field(page, "Position").fill("500");
    await fitsEveryScreen(page, game);
  }
});

for (const [game, query] of [
  ["hockey", "bottom=human&goals=1"],
  ["dash", "player=human"],
]) {
  test(`a person's ${game} fits every screen, before and after`, async ({ page, onDisk }) => {
    await page.goto(`${onDisk}#/${game}?${query}`);
    await button(page, "Start").waitFor();
    await fitsEveryScreen(page, `${game}-start`);
    await button(page, "Start").click();
    await page.keyboard.down("ArrowRight");
    await hurry(page, () => button(page, "Play again").waitFor());
    await fitsEveryScreen(page, `${game}-end`);
  });
}

test("six Tetris bots with long names fit every screen", async ({ page, onDisk }) => {
  await page.goto(`${onDisk}#/tetris`);
  await field(page, "Position").fill("40");
  await fitsEveryScreen(page, "tetris");
  const reply = await field(region(page, "Bot 1"), "Reply").inputValue();
  await enter(page, Array(6).fill(reply));
  await nameBox(page, 2).fill(LONG_NAME);
  await set(page, "Pieces", 20);
  await run(page);
  await button(page, "To the end").click();
  await region(page, "Result").waitFor();
  await fitsEveryScreen(page, "tetris-six");
  await set(page, "Seeds", 2);
  await run(page, "Run 2 seeds");
  await fitsEveryScreen(page, "tetris-seeds", ".stage");
});

for (const [command, game] of [
  ["run", "hockey"],
  ["run", "tetris"],
  ["run", "dash"],
  ["drill", "hockey"],
]) {
  test(`a ${game} ${command} and its replay fit every screen`, async ({ page, workshop }) => {
    const mock = await workshop.start("shotclock-mock");
    const player = `${LONG_NAME}=jev:mock,url=${mock},price_in=1,price_out=1`;
    workshop.shotclock(command, game, player, "random", "--seeds=2", "--out=r.db");
    await page.goto(await workshop.start("shotclock", "serve", "r.db"));
    await page.locator(".charts").waitFor();
    if (game === "hockey") await fitsEveryScreen(page, `${command}-report`, ".charts");
    await region(page, "Replays").getByRole("link").first().click();
    if (command === "run") await button(page, "Next decision").click();
    await region(page, "Request and reply").waitFor();
    await fitsEveryScreen(page, `${command}-${game}-replay`);
  });
}

test("the forms and a live match fit every screen", async ({ page, workshop }) => {
  const arena = await workshop.start("shotclock", "serve");
  await page.goto(`${arena}#/models`);
  await field(page, "Model").waitFor();
  await fitsEveryScreen(page, "models");
  await page.goto(`${arena}#/new?game=hockey&against=cpu`);
  await field(page, "Max seconds").fill("1");
  await expect(button(page, "Start")).toBeEnabled();
  await fitsEveryScreen(page, "new");
  await button(page, "Start").click();
  await button(page.locator(".instructions"), "Start").click();
  await page.getByRole("link", { name: "Next match" }).waitFor();
  await fitsEveryScreen(page, "live-end");
  await page.getByRole("link", { name: "Next match" }).click();
  await page.getByText("Ends have changed.").waitFor();
  await fitsEveryScreen(page, "live-start");
  await page.getByRole("link", { name: "Back to the run" }).click();
  await button(page, "Stop").waitFor();
  await fitsEveryScreen(page, "running");
  await expect(button(page, "Stop")).toBeVisible();
  await page.goto(`${arena}#/runs`);
  await region(page, "Newest first").waitFor();
  await fitsEveryScreen(page, "runs");
});

test("cases and a simulator's episode fit every screen", async ({ page, workshop }) => {
  const mock = await workshop.start("shotclock-mock", "--latency=5ms");
  workshop.shotclock(
    "run",
    `sim:python3 ${example("robot.py")}`,
    "random",
    "--clock=paused",
    "--seeds=1",
    "--out=runs/s.db",
  );
  const arena = await workshop.start("shotclock", "serve");
  await page.goto(`${arena}#/cases`);
  await field(page, "Choose a file").setInputFiles(example("tickets.csv"));
  await field(page.getByRole("group", { name: /right answers/ }), "team").check();
  await field(page, "Player 1").fill(`${LONG_NAME}=jev:mock,url=${mock},price_in=1,price_out=1`);
  await field(page, "Number of cases").fill("12");
  await expect(button(page, "Start")).toBeEnabled();
  await fitsEveryScreen(page, "cases-form");
  await button(page, "Start").click();
  await page.getByText("Matching cases: 12").waitFor();
  await fitsEveryScreen(page, "cases-report");
  await fitsEveryScreen(page, "cases-browser", "#cases");
  await page.getByRole("link", { name: "Label cases" }).click();
  await page.locator(".labelling").waitFor();
  await fitsEveryScreen(page, "labelling");
  await page.goto(`${arena}#/runs/s.db/matches/1`);
  await region(page, "Timeline").waitFor();
  await fitsEveryScreen(page, "episode");
});
