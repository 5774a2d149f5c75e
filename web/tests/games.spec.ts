import {
  button,
  expect,
  field,
  hurry,
  malletIsAt,
  picture,
  playsOn,
  pointAt,
  region,
  skipCountdown,
  test,
  tick,
} from "./support";

test("built-ins play hockey as they do on the command line, with telemetry", async ({ page, onDisk, workshop }) => {
  const players = ["balanced=cpu,noise=0.1,delay=80ms", "random=random,delay=80ms"];
  const run = workshop.shotclock("run", "hockey", ...players, "--seeds=1", "--seed=7", "--clock=charged", "--json");
  const native = JSON.parse(run).matches.find(({ seats }) => seats[0] === "balanced");

  await page.goto(`${onDisk}#/hockey?seed=7`);
  await page.getByRole("combobox", { name: "Top" }).selectOption("random");
  await expect(page.getByRole("status")).toContainText("random has its playbook");
  await expect(page.locator(".count")).toBeVisible();
  await expect(page.locator(".bubble")).toContainText("canned line");
  await button(page, "To the end").click();
  await expect(page.locator(".scoreboard b")).toHaveText(native.scores.map(String));
  expect(await tick(page)).toBe(native.ticks);
  for (const name of ["balanced", "random"]) {
    const card = region(page, name);
    await expect(card).toContainText(/Simulated delay80 ms.*Adjustments.*Playbook moves/);
    await expect(card).not.toContainText(/Latency|\d%/);
    await expect(card.locator("li[aria-current=true]")).toHaveCount(5);
  }
});

test("a replay pauses, scrubs, steps and changes speed", async ({ page, onDisk }) => {
  await page.goto(`${onDisk}#/hockey`);
  await button(page, "Pause").click();
  const seek = async (to: number) => {
    await field(page, "Position").fill(String(to));
    await expect.poll(() => tick(page)).toBe(to);
    return picture(page);
  };
  const early = await seek(300);
  const late = await seek(600);
  expect(late).not.toBe(early);
  expect(await seek(300)).toBe(early);

  await button(page, "Next decision").click();
  await expect.poll(() => tick(page)).toBeGreaterThan(300);
  const landing = await tick(page);
  await seek(landing - 1);
  await expect(page.locator(".thinking:visible")).toHaveCount(1);
  await seek(landing + 1);
  await button(page, "Previous decision").click();
  await expect.poll(() => tick(page)).toBe(landing);
  await expect(page.locator(".thinking:visible")).toHaveCount(0);

  await field(page, "Speed").selectOption("64");
  await button(page, "Play").click();
  await expect(button(page, "Replay")).toBeVisible();
});

test("sounds are made until they are muted", async ({ page, onDisk }) => {
  await page.addInitScript(() => {
    window.notes = 0;
    OscillatorNode.prototype.start = () => window.notes++;
    OscillatorNode.prototype.stop = () => {};
  });
  const notes = () => page.evaluate(() => window.notes);
  await page.goto(`${onDisk}#/dash`);
  await page.getByRole("heading", { level: 1 }).click();
  await expect.poll(notes).toBeGreaterThan(0);
  await button(page, "Mute").click();
  const heard = await notes();
  await hurry(page, () => playsOn(page, 120));
  expect(await notes()).toBe(heard);
});

test("a person plays hockey by mouse and keys, and then watches it", async ({ page, onDisk }) => {
  await page.goto(`${onDisk}#/hockey?bottom=human&top=silent&goals=99`);
  await button(page, "Start").click();
  await skipCountdown(page);
  await page.mouse.move(...(await pointAt(page, 0.2, 0.7)));
  await expect.poll(() => malletIsAt(page, 0.2, 0.7)).toBe(true);
  await page.keyboard.down("ArrowRight");
  await expect.poll(() => malletIsAt(page, (324 + 266) / 648, 0.7)).toBe(true);
  await page.keyboard.up("ArrowRight");

  await page.goto(`${onDisk}#/hockey?bottom=human&goals=1`);
  await button(page, "Start").click();
  await skipCountdown(page);
  await page.mouse.move(...(await pointAt(page, 0.1, 0.55)));
  await hurry(page, () => expect(button(page, "Watch the replay")).toBeVisible());
  const score = await page.locator(".scoreboard").textContent();
  const ticks = await tick(page);
  await button(page, "Watch the replay").click();
  await expect(field(page, "Position")).toHaveAttribute("max", String(ticks));
  await button(page, "To the end").click();
  await expect(page.locator(".scoreboard")).toHaveText(score);
});

test("Dash shows what delay costs, with ghosts and the observation", async ({ page, onDisk }) => {
  await page.goto(`${onDisk}#/dash`);
  await page.getByRole("slider", { name: /Delay/ }).fill("900");
  await expect(region(page, "cpu, 900 ms")).toContainText(/Simulated delay900 ms.*upcoming_obstacles/s);
  await expect(region(page, "cpu, 900 ms")).not.toContainText("answer_delay_ticks");
  await button(page, "To the end").click();
  await expect(page.locator(".runners button")).toHaveText([
    /900 ms\d\d?\.\d%/,
    /, 0 ms100%Cleared at/,
    /300 ms/,
    /600 ms/,
  ]);
  expect(new Set(await page.locator(".runners small").allTextContents()).size).toBe(4);
  await page.getByRole("button", { name: /, 0 ms/ }).click();
  await expect(region(page, "cpu, 0 ms")).toBeVisible();
  await page.getByRole("slider", { name: /Delay/ }).fill("800");
  await expect(region(page, "cpu, 800 ms")).toBeVisible();
});

test("stepping through Dash follows the runner that is shown", async ({ page, onDisk }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto(`${onDisk}#/dash?delay=600`);
  const seen = new Set<string>();
  for (let press = 0; press < 8; press++) {
    const before = await tick(page);
    await button(page, "Next decision").click();
    await expect.poll(() => tick(page)).toBeGreaterThan(before);
    seen.add(await page.locator(".observation pre").textContent());
  }
  expect(seen.size).toBe(8);
});

test("a person runs by keyboard", async ({ page, onDisk }) => {
  await page.goto(`${onDisk}#/dash?player=human`);
  await button(page, "Start").click();
  await skipCountdown(page);
  await playsOn(page);
  await expect(page.locator(".runners button").first()).toHaveText(/^you0%/);
  await page.keyboard.down("ArrowRight");
  await expect(page.locator(".runners button").first()).toHaveText(/you[1-9]/);
  await page.keyboard.press("Escape");
  await expect(button(page, "Resume")).toBeVisible();
});

test.describe("by touch", () => {
  test.use({ viewport: { width: 375, height: 800 }, hasTouch: true, isMobile: true });

  test("a person plays hockey and Dash", async ({ page, context, onDisk }) => {
    await page.goto(`${onDisk}#/hockey?bottom=human&top=silent&goals=99`);
    await button(page, "Start").tap();
    await skipCountdown(page);
    await expect(page.locator(".pitch")).toHaveCSS("touch-action", "none");
    await page.touchscreen.tap(...(await pointAt(page, 0.75, 0.75)));
    await expect.poll(() => malletIsAt(page, 0.75, 0.75)).toBe(true);
    await button(page, "Pause").tap();
    // A swipe on the table now scrolls the page.
    await expect(page.locator(".pitch")).toHaveCSS("touch-action", "auto");

    await page.goto(`${onDisk}#/dash?player=human`);
    await button(page, "Start").tap();
    await skipCountdown(page);
    const { x, y } = await button(page, "Sprint").boundingBox();
    const finger = await context.newCDPSession(page);
    await finger.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: x + 20, y: y + 20 }] });
    await expect(page.locator(".runners button").first()).toHaveText(/you[1-9]/);
  });
});
