// Tables in shapes that nobody foresaw, read by pointing at them once every offer is declined.
import { expect, file, rows, test } from "./app.js";

const PEOPLE = ["ada", "ben", "cyd", "dev"];
const FILMS = { tea: [12, 31, 55, 80], wash: [20, 44, 67] };
const presses = (who, film) => FILMS[film].filter((_, at) => at !== who).map((time) => time + (who + 1) / 8);
const pressed = PEOPLE.flatMap((name, who) => Object.keys(FILMS).flatMap((film) => presses(who, film).map((time) => `${film} ${name} ${time}`))).sort();
const csv = (name, lines) => file(name, lines.map((line) => line.join(";")).join("\n"));

const heading = (page, name) => page.locator(".own-table thead").getByRole("button", { name, exact: true });
const sketch = (page) => page.locator(".sketch");

/** Declines the offers, takes the steps, and gives the marks that were read and the number of clicks. */
async function pointed(app, steps) {
  const { page } = app;
  await page.evaluate(() => {
    window.clicks = 0;
    document.addEventListener("click", () => window.clicks++, true);
    // A menu takes a click to open and one to choose.
    document.addEventListener("change", (event) => (window.clicks += event.target.matches("select") ? 2 : 0), true);
  });
  await expect(page.locator(".reading-offer").first()).toBeVisible();
  await page.getByRole("link", { name: "None of these: point at the table" }).click();
  await steps();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await app.fitted();
  const clicks = await page.evaluate(() => window.clicks);
  await app.expectAccessible();
  return clicks;
}

async function marks(app) {
  await app.goTo("#/export");
  await app.page.getByLabel("Labels of").selectOption("The annotators");
  const labels = rows((await app.download("Download labels")).text);
  const times = labels.flatMap((row) => (row.crowdseg_times ?? "").split(" ").filter(Boolean).map((time) => `${row.conversation} ${row.annotator} ${time}`));
  const ticks = labels.filter((row) => row.label === "1").map((row) => `${row.annotator} ${row.utterance}`);
  return (times.length > 0 ? times : ticks).sort();
}

test("a log with rows for other events is read in five clicks, which are undone one by one and survive a reload", async ({ app, page }) => {
  const log = PEOPLE.flatMap((name, who) =>
    Object.keys(FILMS).flatMap((film, order) => [
      [name, "alku", film, 0.25 + who / 100, 100 * order + who + 0.5],
      ...presses(who, film).map((time) => [name, "painallus", film, time, 100 * order + 7 * who + time]),
    ]),
  );
  await app.add(csv("loki.csv", [["henkilö", "laji", "elokuva", "hetki", "kello"], ...log]));
  const clicks = await pointed(app, async () => {
    await heading(page, "hetki").click();
    await heading(page, "henkilö").click();
    await heading(page, "elokuva").click();
    await page.getByRole("button", { name: "Rows with painallus in laji" }).first().click();
    await expect(sketch(page)).toContainText(new RegExp(`In all: 2 \\w+, 4 annotators, ${pressed.length} marks`));
  });
  expect(clicks).toBeLessThanOrEqual(6);
  await expect(sketch(page).locator("svg")).toContainText("cyd");
  await expect(page.locator(".own-table tr.left-out").first()).toContainText("alku");
  await app.button("Undo the reading choice").click();
  await expect(page.getByRole("button", { name: "Which rows count?" })).toContainText("Guess");
  await page.keyboard.press("Control+Shift+z");
  await expect(page.getByRole("button", { name: "Which rows count?" })).toHaveText("4. Which rows count?laji: painallus");
  await app.kept();
  await app.reload();
  await app.fitted(2);
  expect(await marks(app)).toEqual(pressed);
});

test("a file per person with lists in cells is read in four clicks, and a late file likewise in none", async ({ app, page }) => {
  const own = (name, who) => csv(`run_${name}.csv`, [["何", "時", "番"], ["", "", 0], ...Object.keys(FILMS).map((film, at) => [film, `[${presses(who, film).join(", ")}]`, at + 1])]);
  const files = PEOPLE.map(own);
  await app.add(...files.slice(0, 3));
  const clicks = await pointed(app, async () => {
    await heading(page, "時").click();
    await heading(page, "File name, part 2").click();
    await heading(page, "何").click();
    await expect(sketch(page)).toContainText(/In all: 2 \w+, 3 annotators/);
  });
  expect(clicks).toBeLessThanOrEqual(6);
  await app.add(files[3]);
  await expect(sketch(page)).toContainText(/In all: 2 \w+, 4 annotators/);
  await app.fitted(2);
  expect(await marks(app)).toEqual(pressed);
});

test("a row per person with any two words for yes and no is read in six clicks", async ({ app, page }) => {
  const words = ["один", "два", "три", "четыре", "пять", "шесть", "семь", "восемь"];
  const isMark = (who, at) => at === 2 || at === 3 + who;
  await app.add(csv("опрос.csv", [["кто", ...words], ...PEOPLE.map((name, who) => [name, ...words.map((_, at) => (isMark(who, at) ? "да" : "нет"))])]));
  const clicks = await pointed(app, async () => {
    await heading(page, "один").click();
    await heading(page, "восемь").click({ modifiers: ["Shift"] });
    await heading(page, "кто").click();
    await page.getByLabel("A boundary is").selectOption("да");
    await expect(sketch(page)).toContainText(/In all: 1 \w+, 4 annotators, 8 marks/);
  });
  expect(clicks).toBeLessThanOrEqual(6);
  expect(await marks(app)).toEqual(PEOPLE.flatMap((name, who) => [3, 4 + who, 8].map((number) => `${name} ${number}`)).sort());
});
