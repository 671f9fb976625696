// The app as one piece: what holds of every view, and figures for a paper.
import { VIEWS, expect, file, test } from "./app.js";

const SPELT_OUT = { "DCD": "double-chain", "ID HMM": "interval-dependent", "DC": "directional consistency", "I&SI": "inconsistencies and", "EM": "expectation", "SD": "standard deviation", "CDF": "cumulative" };

test.use({ viewport: { width: 1280, height: 720 } });

async function visit(app, view) {
  await app.goTo(`#/${view}`);
  await expect(app.main.locator(".waiting:visible")).toHaveCount(0, { timeout: 60_000 });
  await app.settled();
  await expect(app.main.locator(".plot:not(:has(svg))")).toHaveCount(0);
}

for (const example of ["Kite stories", "Simulated presses"]) {
  test(`every view of ${example} is within three screens, spells out its abbreviations and fits a phone`, async ({ app, page }) => {
    await app.example(example);
    await expect(page.getByRole("navigation", { name: "Views" }).getByRole("link")).toHaveCount(6);
    for (const view of VIEWS) {
      await page.setViewportSize({ width: 1280, height: 720 });
      await visit(app, view);
      expect.soft(await page.evaluate(() => document.documentElement.scrollHeight), view).toBeLessThanOrEqual(3 * 720);
      const text = await page.locator(".layout").innerText();
      // These views quote the papers' figures, or the names of columns.
      if (!["claims", "files", "cues"].includes(view)) expect.soft(text.match(/.{0,40}\b(conversations?|utterances?|sites?|near F1|Final)\b.{0,40}/gi), view).toBeNull();
      for (const [short, long] of Object.entries(SPELT_OUT)) {
        expect.soft(!new RegExp(`\\b${short}\\b`).test(text) || text.toLowerCase().includes(long), `${short} in ${view}`).toBe(true);
      }
      await page.setViewportSize({ width: 390, height: 780 });
      await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth), view).toBe(390);
    }
  });
}

test("the first example fills every view, with no fault for axe", async ({ app, page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await page.locator(".example").first().click();
  await app.fitted();
  for (const view of VIEWS) {
    await visit(app, view);
    if (!["claims", "export", "files"].includes(view)) await expect(app.main.locator("figure svg text").nth(5), view).toBeAttached();
    if (view !== "claims") await expect(app.main.getByText(/add (a “|its|their)|are not in two|There are no/).locator("visible=true"), view).toHaveCount(0);
    await app.expectAccessible();
  }
  await app.button("Glossary").click();
  await expect(page.getByRole("region", { name: "Glossary" })).toContainText("Krippendorff");
  await app.expectAccessible();
});

test("the plot, twelve lines of text and the picked site share a laptop's screen", async ({ app, page }) => {
  await app.example("Kite stories");
  await visit(app, "conversation/1/12");
  for (const part of [page.locator("#transcript"), page.locator(".line[aria-current]"), page.locator(".votes"), app.button("Accept")]) {
    await expect(part).toBeInViewport({ ratio: 0.95 });
  }
  await expect(page.locator(".chart .plot")).toBeInViewport({ ratio: 0.4 });
  const lines = await page.locator("#transcript").evaluate((text) => text.clientHeight / parseFloat(getComputedStyle(text).lineHeight));
  expect(lines).toBeGreaterThanOrEqual(12);
  await app.example("Simulated presses");
  await visit(app, "conversation/1/12");
  await expect(page.locator("#transcript")).toHaveCount(0);
  await expect(app.button("Accept")).toBeInViewport({ ratio: 0.95 });
});

test("a figure goes out with the lanes, range, width and greys that are on screen", async ({ app, page }) => {
  await app.example("Simulated presses");
  await visit(app, "conversation/1");
  const figure = app.figure("Marks and probabilities");
  await expect(figure.locator("svg")).toContainText("trained");
  await app.button("Choose rows").click();
  await figure.getByLabel("DCD HMM", { exact: true }).uncheck();
  await figure.getByLabel("Dawid-Skene", { exact: true }).check();
  await figure.getByLabel("Annotators by").selectOption("Score");
  for (const [label, value] of [["From second", "30"], ["To", "90"]]) {
    await figure.getByLabel(label, { exact: true }).fill(value);
    await page.keyboard.press("Enter");
  }
  await app.button("For a paper: Marks and probabilities").click();
  await figure.getByLabel("Greyscale").check();
  await app.expectAccessible();
  const { text } = await app.download("Download SVG: Marks and probabilities");
  expect(text).toMatch(/^<svg width="85.0mm".*Best first.*Dawid-Skene/s);
  expect(text).not.toMatch(/DCD|="#(..)(?!\1\1)/);
  const { bytes } = await app.download("Download PNG: Marks and probabilities");
  expect((bytes.readUInt32BE(16) / 85) * 25.4).toBeCloseTo(600, -1);
  const seconds = (await app.download("Download CSV of the figure: Marks and probabilities")).text.trim().split("\n").map((line) => line.split(",")[1]);
  expect([seconds[1], seconds.at(-1)]).toEqual(["30", "90"]);
});

test("small things stay true: a filter, accents, a page of rows, a seed and an empty crowd", async ({ app, page }) => {
  const lines = ["a", "b"].flatMap((name) => Array.from({ length: 120 }, (_, at) => [name, at + 1, at % 4 === 3, at % 8 === 3, at % 4 === 1].map((cell) => (cell === name ? name : Number(cell)))));
  await app.add(file("labels.csv", ["conversation,utterance,Zoë,bob,cy", ...lines].join("\n")));
  await app.fitted(2);
  await visit(app, "intervals/2");
  await page.getByLabel("Annotator", { exact: false }).and(page.locator("select")).selectOption("Zoë");
  const histogram = await app.download("Download SVG: Lengths of segments");
  expect([histogram.name, histogram.text.includes("only Zoë in b")]).toEqual(["intervals-Zoë-b.svg", true]);

  await visit(app, "annotators");
  expect((await app.download("Download CSV: F-scores, the lowest first")).text).toMatch(/^\ufeffannotator.*Zoë/s);
  await visit(app, "conversation/1");
  await app.button("Next page").click();
  await visit(app, "conversation/2");
  await expect(page.locator(".pager:visible")).toContainText("1–6 of");
  await app.button("Show up to 100 rows").click();
  await expect(page.locator(".pager:visible")).toHaveCount(0);

  await app.button("Settings").click();
  await page.getByLabel("Seed").fill("-5");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("“Seed” cannot be -5");
  await expect(page.getByLabel("Seed")).toHaveValue("1");
  await app.button("Dismiss").click();
  await visit(app, "files");
  for (const name of ["Zoë", "bob", "cy"]) await page.getByLabel(`Part of ${name}`).selectOption("Is left out");
  await expect(page.getByText("Nobody is left to vote.")).toBeVisible();
});

test("a menu of hundreds is narrowed by typing", async ({ app, page }) => {
  const lines = Array.from({ length: 450 }, (_, who) => `p${who + 1}: ${3 + (who % 2)}, 8, 12`);
  await app.add(file("talk.txt", lines.join("\n")), file("talk.csv", `text\n${"words\n".repeat(12)}`));
  await app.fitted(1);
  await visit(app, "intervals");
  const menu = page.getByRole("combobox", { name: /^Annotator/ });
  expect(await menu.getByRole("option").count()).toBeLessThan(450);
  await page.getByLabel("Narrow the menu Annotator", { exact: true }).fill("p449");
  await menu.selectOption("p449");
  await expect(app.figure("Lengths of segments")).toContainText("only p449");
});

test("on a short phone the Save menu scrolls, and squeezes none of its rows", async ({ app, page }) => {
  await app.example("Kite stories");
  await page.setViewportSize({ width: 390, height: 500 });
  await app.button("Save").click();
  const menu = page.getByRole("region", { name: "Save" });
  await expect(menu).toBeVisible();
  const squeezed = (menu) => [...menu.children].filter((row) => row.scrollHeight > row.clientHeight + 1).map((row) => row.textContent);
  expect(await menu.evaluate(squeezed)).toEqual([]);
});
