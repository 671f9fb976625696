import { readFileSync } from "node:fs";
import { VIEWS, crowdseg, expect, file, rows, test } from "./app.js";
import { CASE, wide } from "./labels.js";

const SITES = "Places that anyone marked or any method accepted";

test("a dropped file gives the four figures, and the same digits as the command line", async ({ app, page }) => {
  const dataTransfer = await page.evaluateHandle((text) => {
    const data = new DataTransfer();
    data.items.add(new File([text], "input.csv"));
    return data;
  }, readFileSync(CASE, "utf8"));
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await app.fitted(3);
  await app.settled();
  expect(await page.evaluate(() => performance.getEntriesByName("crowdseg:fit").length)).toBe(1);
  expect(await app.totals()).toEqual(rows(crowdseg("table", "methods", CASE)));
  expect((await app.download("Download boundaries")).text).toBe(crowdseg("table", "boundaries", CASE));
  await page.getByLabel("Method").and(page.locator("select")).selectOption("Both HMMs");
  expect((await app.download("Download boundaries")).text).toBe(crowdseg("table", "boundaries", "--method", "final", CASE));

  await app.view("Conversation");
  await expect(app.figure("Marks and probabilities").locator("svg")).toContainText("Not judged");
  const native = rows(crowdseg("table", "candidates", CASE));
  expect(await app.csv(SITES)).toEqual(native.filter((row) => row.conversation === native[0].conversation));

  await app.view("The papers", "Segment lengths");
  await expect(app.figure("Lengths of segments").locator("svg")).toContainText("Poisson");
  await page.getByText("Each split", { exact: true }).click();
  const splits = await app.csv("Splits");
  expect(splits).toEqual(rows(crowdseg("table", "splits", CASE)));
  await app.button("Previous split").click();
  await expect(app.figure("Two random halves, compared")).toContainText(`Largest gap ${Number(splits[49].max_gap).toFixed(4)}`);

  await app.view("Annotators");
  await page.getByLabel("Every method").check();
  await app.table("F-scores, the lowest first").getByRole("button", { name: "Both HMMs" }).click();
  const scores = (await app.csv("F-scores, the lowest first")).map((row) => Number(row.final));
  const overall = rows(crowdseg("table", "annotators_overall", CASE)).filter((row) => row.method === "final");
  expect(scores).toEqual(overall.map((row) => Number(row.f_score)).sort((a, b) => b - a));
  await page.goBack();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("How long are the segments");
});

test("a figure downloads as SVG and PNG, and answers hover, drag and click", async ({ app, page }) => {
  await app.example("Conversation 945");
  await expect(page.getByText("Partial: only the votes")).toBeVisible();
  await app.view("Conversation");
  expect((await app.download("Download SVG: Marks and probabilities")).text).toMatch(/^<svg width="900".*Tie.*<\/svg>\n$/s);
  const { bytes } = await app.download("Download PNG: Marks and probabilities");
  expect([bytes.toString("latin1", 1, 4), bytes.readUInt32BE(16)]).toEqual(["PNG", 2700]);

  const figure = app.figure("Marks and probabilities");
  const tick = async (label) => {
    const box = await figure.locator("svg text").getByText(label, { exact: true }).boundingBox();
    return [box.x + box.width / 2, box.y - 150];
  };
  await figure.scrollIntoViewIfNeeded();
  await page.mouse.move(...(await tick("300")));
  await expect(page.locator(".tooltip")).toContainText("5 of 6 marked: A, B, D, E and I");
  await page.mouse.click(...(await tick("300")));
  await expect(page).toHaveURL(/#\/conversation\/1\/300$/);
  await page.mouse.down();
  await page.mouse.move(...(await tick("200")), { steps: 3 });
  await page.mouse.up();
  await app.button("Choose rows").click();
  await expect(figure.getByLabel("From utterance")).toHaveValue(/20[01]/);
  await expect(figure.getByLabel("To", { exact: true })).toHaveValue(/299|300/);
});

test("a bad file is named with its row and remedy, and the results stay", async ({ app, page }) => {
  await app.add(wide("one.csv"), wide("two.csv"));
  await app.fitted(2);
  const bad = "annotator,utterance,label\nA,1,0\nA,2,perhaps\n";
  await app.add(file("three.csv", bad));
  await expect(page.getByRole("alert")).toContainText(/three\.csv, row 3.*perhaps.*\. \w+/);
  await app.add(file("one.csv", bad));
  await expect(page.getByRole("alert").first()).toContainText("What was read before stays");
  await app.fitted(2);
  await expect(app.conversations()).toHaveText(["one", "two"]);
});

test("pasted cells are fitted, and an example leaves them alone", async ({ app, page }) => {
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, wide("").buffer.toString().replaceAll(",", "\t"));
  await app.fitted(1);
  for (const [example, conversations, credit] of [
    ["Fifty simulated calls", 50, "This is not their data"],
    ["The Moonstone", 8, "Kazantseva & Szpakowicz 2012"],
    ["Stargazer", 1, "Hearst 1997"],
  ]) {
    await app.example(example);
    await app.fitted(conversations);
    await expect(page.locator(".notice")).toContainText(credit);
  }
  await app.button("Back to your work").click();
  await expect(app.conversations()).toHaveText(["pasted"]);
});

test("settings refit, a long fit can be cancelled, and the corpus outlives that", async ({ app, page }) => {
  await app.example("Fifty simulated calls");
  const finding = page.getByText("(HMMs) agree on");
  const before = await finding.textContent();
  await app.button("Settings").click();
  await page.getByRole("combobox", { name: "Segment lengths" }).selectOption("Poisson");
  await expect(finding).not.toHaveText(before);
  await page.getByLabel("Random restarts").fill("1000");
  await page.keyboard.press("Enter");
  await expect(app.status).toHaveText("Fitting 50 conversations…");
  await app.button("Cancel").click();
  await expect(app.main).toHaveAttribute("data-state", "stopped");
  await app.button("Reset to the defaults").click();
  await app.fitted(50);
  await expect(finding).toHaveText(before);
});

for (const [name, table, says] of [
  ["all zeros", "A,B\n0,0\n0,0\n0,0", "All labels are the same"],
  ["all ones", "A,B\n1,1\n1,1\n1,1", "All labels are the same"],
  ["one annotator", "utterance,A\n1,0\n2,1\n3,0\n4,1", "No place was judged by two"],
  ["one utterance", "utterance,A,B\n1,1,1", "It is too short"],
  ["two utterances", "utterance,A,B\n1,0,1\n2,1,1", "the ID HMM has no lengths"],
]) {
  test(`${name} gives a reason, and every view opens`, async ({ app, page }) => {
    await app.add(file("few.csv", table));
    await expect(page.locator(".caution", { hasText: says })).toBeVisible();
    for (const view of VIEWS) {
      await app.goTo(`#/${view}`);
      await app.settled();
      await app.unfold();
      await expect(page.locator("main")).not.toContainText(/NaN|\binf\b/);
    }
  });
}

for (const [colorScheme, width] of [["light", 1280], ["dark", 390]]) {
  test(`every view is accessible and fits ${width} px in ${colorScheme}`, async ({ app, page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 720 });
    const check = async () => {
      await app.settled();
      await app.expectAccessible();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    };
    await check();
    await app.example("The Moonstone");
    for (const tab of await page.getByRole("navigation", { name: "Views" }).getByRole("link").all()) {
      await tab.click();
      await page.keyboard.press("b");
      await app.settled();
      await app.unfold();
      await check();
    }
    await app.view("The papers", "Segment lengths");
    await app.button("Settings").click();
    await check();
    await app.button("Save").click();
    await check();
  });
}
