// The Learn tab: the playground, its links and EM on screen.
import { expect, file, test } from "./app.js";

const visit = (page, site, query) => page.goto(`${site.url}#/learn?${query}`);
const cell = (page, name) => page.locator(`td[aria-label^="${name}:"]`);
const cells = (page) => page.locator("td[aria-label]").evaluateAll((all) => all.map((one) => one.ariaLabel));
const part = (page, name) => page.getByRole("navigation", { name: "Parts of Learn" }).getByRole("link", { name }).click();

/** The numbers beside each row, by its name. */
const readings = (page) =>
  page.locator(".board tr:not(.headings)").evaluateAll((rows) =>
    Object.fromEntries(rows.map((row) => [row.cells[0].textContent, [...row.querySelectorAll(".reading")].map((one) => Number(one.textContent.replace("−", "-")))])),
  );

test("the playground answers the keyboard, and its link brings everything back", async ({ app, page, context }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.getByRole("link", { name: "Learn how it works" }).click();
  await part(page, "Playground");
  await expect(page.locator(".board [tabindex='0']")).toHaveCount(1);
  await page.getByRole("slider", { name: "Annotators" }).fill("1");
  await expect(cell(page, "Majority, place 2")).toHaveAttribute("aria-label", /not accepted/);
  await page.locator(".board [tabindex='0']").focus();
  for (const key of ["ArrowDown", "ArrowRight", "Space"]) await page.keyboard.press(key);
  await expect(cell(page, "A, place 2")).toHaveAttribute("aria-label", /: marked, flipped/);
  await expect(cell(page, "A, place 2")).toBeFocused();
  await expect(cell(page, "Majority, place 2")).toHaveAttribute("aria-label", /: accepted/);

  await page.getByRole("slider", { name: "Annotators" }).fill("6");
  await app.button("Add a spammer").click();
  await app.button("Add a lumper").click();
  await cell(page, "Spammer 1, place 30").click();
  await expect(page.locator(".methods")).not.toContainText("…", { timeout: 30_000 });
  await expect(page.getByRole("rowheader", { name: "Consensus" })).toBeInViewport({ ratio: 1 });
  await expect(app.button("New crowd")).toBeInViewport({ ratio: 1 });
  await app.expectAccessible();
  await app.button("Present").click();
  await expect(app.button("New crowd")).toBeInViewport({ ratio: 1 });

  await page.getByLabel("Show the truth").uncheck();
  await expect(page).toHaveURL(/truth=0&flips=0\.1_9\.29$/);
  await expect(page.locator(".board .true")).toHaveCount(0);
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.button("Copy link").click();
  await expect(app.button("Copied")).toBeVisible();
  const student = await context.newPage();
  await student.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await expect(cell(student, "Person 3, place 1")).toBeVisible();
  expect(await cells(student)).toEqual(await cells(page));
});

test("the playground has every picture, and a flip shows in them", async ({ app, page, site }) => {
  await visit(page, site, "page=playground");
  const menu = page.getByRole("combobox", { name: "Add a picture" });
  for (const title of (await menu.locator("option").allInnerTexts()).slice(1)) {
    await menu.selectOption(title);
    await expect(page.locator(".picture > :last-child")).toHaveAttribute("aria-label", title);
    await expect(page.locator(".picture > :last-child").locator("svg, table")).toBeVisible();
    await app.expectAccessible();
  }
  await page.getByRole("slider", { name: "Place" }).fill("20");
  for (const name of ["A", "B", "C"]) await cell(page, `${name}, place 20`).click();
  await expect(app.figure("The ID HMM's messages").locator("svg")).toContainText(/was \d\.\d\d/);
});

test("EM steps, plays and scrubs, with its arithmetic", async ({ app, page, site }) => {
  await visit(page, site, "lesson=trust&step=3&page=em");
  await app.button("Step").click();
  await cell(page, "B, place 9").click();
  const terms = (name) => page.getByRole("region", { name }).locator("b").allInnerTexts();
  await expect(page.getByRole("heading", { name: "the hit rate of B" })).toBeVisible();
  const [marked, all, rate] = (await terms("M step")).map((term) => term.match(/[\d.]+/g).reduce((sum, one) => sum + Number(one), 0));
  expect(Math.abs(marked / all - rate)).toBeLessThan(0.01);
  expect((await readings(page)).B[0]).toBe(rate);

  await app.button("Step").click();
  await expect(page.locator(".moment")).toHaveText(/^E step 1 of/);
  const factors = (await terms("E step")).map(Number);
  const [odds, posterior] = factors.splice(-2);
  expect(factors.reduce((product, factor) => product * factor) / odds).toBeCloseTo(1, 1);
  await expect(cell(page, "Posterior, place 9")).toHaveAttribute("aria-label", new RegExp(`${posterior.toFixed(2)}$`));
  await app.expectAccessible();

  await app.button("Play").click();
  await expect(page.locator(".moment")).not.toHaveText(/step 1 of/);
  await app.button("Pause").click();
  await page.getByRole("slider", { name: "Steps of EM" }).press("End");
  await expect(page.locator(".moment")).toHaveText(/^E step (\d+) of \1$/);
});

test("the E step's factors come from the rates on show, in the double chain and after either step", async ({ page, site }) => {
  for (const moment of [5, 6]) {
    await visit(page, site, `lesson=sequence&page=em&model=dcd_hmm&moment=${moment}`);
    const marked = await page.locator(".board").getByLabel(/^A, place \d+: marked/).first().getAttribute("aria-label");
    await cell(page, `A, place ${Number(/\d+/.exec(marked)) + 1}`).click();
    const card = page.getByRole("region", { name: "E step" });
    await expect(card).toContainText(/A \w+ after a mark/);
    expect(await page.locator(".board :is(td.reading, th:first-child)").evaluateAll((all) => all.every((one) => one.scrollWidth <= one.clientWidth))).toBe(true);
    const rates = await readings(page);
    const terms = (await card.locator(".term").allInnerTexts()).slice(1, -2);
    expect(terms).toHaveLength(9);
    for (const term of terms) {
      const [, factor, name, label, afterMark] = /× (\S+)\s+(\w) (marks|silent)( after a mark)?/.exec(term);
      const [hit, falseAlarm] = rates[name].slice(afterMark ? 2 : 0).map((rate) => (label === "marks" ? rate : 1 - rate));
      expect(Math.abs(hit / falseAlarm / factor - 1), term).toBeLessThan(0.015);
    }
  }
});

test("with the truth hidden, no row's name gives a guesser away", async ({ page, site }) => {
  await visit(page, site, "lesson=trust");
  await expect(page.locator(".board")).toContainText("Person 7");
  await expect(page.locator(".board")).not.toContainText("Spammer");
});

test("EM takes a bounded part of the user's conversation, and keeps it out of the link", async ({ app, page }) => {
  const lines = Array.from({ length: 2000 }, (_, at) => [at + 1, at % 9 === 8, at % 18 === 8, at % 9 === 8 || at % 50 === 0].map(Number));
  await app.add(file("secret.csv", ["utterance,hidden1,hidden2,hidden3", ...lines].join("\n")));
  await app.fitted(1);
  await app.view("Learn");
  await part(page, "EM step by step");
  await page.getByRole("combobox", { name: "Labels" }).selectOption("secret");
  await page.getByRole("slider", { name: "Page of places" }).fill("12");
  await expect(page.getByText("places 601 to 1200 alone")).toBeVisible();
  await cell(page, "hidden2, place 675").click();
  await app.button("Step").click();
  await expect(page.getByRole("heading", { name: "is place 675 a boundary?" })).toBeVisible();
  await expect(page).toHaveURL(/moment=1$/);
  expect(page.url()).not.toMatch(/secret|hidden/);
  await app.button("Present").click();
  await expect(page.locator(".board")).not.toContainText("hidden");
});

test("on a dark phone nothing spills, and a broken link still opens", async ({ app, page, site }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await page.emulateMedia({ colorScheme: "dark", reducedMotion: "reduce" });
  for (const query of ["page=class", "page=em&moment=4&model=id_hmm", "page=em&recall=0&false=0", "lesson=lengths&n=0&flips=..&seed=%ff", "page=playground&panel=chain"]) {
    await visit(page, site, query);
    await expect(page.getByRole("heading", { name: "Learn", exact: true })).toBeVisible();
    expect(await page.evaluate(() => document.documentElement.scrollWidth), query).toBe(390);
  }
  expect(await cell(page, "Both HMMs, place 1").evaluate((one) => getComputedStyle(one, "::before").transitionDuration)).toBe("0s");
  await app.expectAccessible();
});
