import { crowdseg, expect, file, rows, test } from "./app.js";
import { writeFileSync } from "node:fs";

/** Where the true boundaries are: about every 12 utterances, and never at even gaps. */
const place = (boundary) => 12 * boundary - ((boundary * boundary * boundary) % 11 % 6);

/** Seven annotators who each find three boundaries in seven. A marks late, C slips at times, and G marks much else besides. */
function crowd() {
  const lines = ["conversation,annotator,utterance,label"];
  for (const [rank, name] of [..."ABCDEFG"].entries()) {
    const marks = new Set();
    for (let boundary = 1; boundary < 60; boundary++) {
      const finds = (rank * (1 + (boundary % 6)) + boundary) % 7 < 3;
      const slip = name === "C" && boundary % 2 === 0 ? -1 : 0;
      if (finds) marks.add(place(boundary) + (name === "A" ? 1 : slip));
      if (name === "G" && boundary % 2) marks.add(place(boundary) + 4);
    }
    for (let utterance = 1; utterance <= 720; utterance++) lines.push(`talk,${name},${utterance},${+marks.has(utterance)}`);
  }
  return lines.join("\n");
}

test("the verdict switches the download, and its evidence is the command line's", async ({ app, page }, info) => {
  const path = info.outputPath("crowd.csv");
  writeFileSync(path, crowd());
  await app.add(path);
  await app.fitted(1);
  await app.settled();

  const native = rows(crowdseg("table", "held_out", path));
  const advised = native.find((row) => row.advised === "1").method;
  expect(advised).toBe("consensus");
  expect(native.map((row) => row.method)).toContain("peaks");
  await page.getByLabel("Method").and(page.locator("select")).selectOption({ label: "Majority" });
  await page.getByRole("link", { name: "The evidence" }).click();
  await expect(page.locator(".finding").first()).toContainText("The consensus predicts the marks of left-out annotators");
  await page.getByRole("button", { name: /^Switch to/ }).click();
  await expect(page.getByRole("button", { name: /^Using/ })).toBeVisible();
  await app.view("Overview");
  expect(rows((await app.download("Download boundaries")).text)[0].method).toBe(advised);

  await app.view("Compare");
  await expect(app.figure("Agreement between two groups, by their size")).toBeVisible({ timeout: 60_000 });
  await app.unfold();
  expect(await app.csv("Scores on left-out annotators")).toEqual(native);
  await expect(app.figure("Stated chances against what was found")).toBeVisible();
  await app.figure("Predicting left-out annotators").getByLabel("Score").first().selectOption({ label: "Log loss" });
  await expect(page.getByText("Log loss (lower is better)")).toBeVisible();
  await app.unfold();
  await app.expectAccessible();
});

test("the consensus names habits, and gives each boundary a grade and a range", async ({ app, page }) => {
  await app.add(file("crowd.csv", crowd()));
  await app.fitted(1);
  await app.settled();
  const found = rows((await app.download("Download boundaries")).text);
  const blurred = found.filter((row) => Number(row.to) > Number(row.from));
  expect(blurred.length).toBeGreaterThan(10);
  expect(blurred.every((row) => Number(row.utterance) === place(Math.ceil(row.utterance / 12)) && /^m(aj|in)or$/.test(row.grade))).toBe(true);

  await app.goTo("#/habits");
  await expect(page.locator(".finding", { hasText: "G splits finely. A tends to mark late." })).toBeVisible();
  await app.view("Conversation");
  await expect(app.figure("Marks and probabilities").getByText("Major, minor", { exact: true })).toBeVisible();
});

test("two annotators get no verdict and no switch", async ({ app, page }) => {
  await app.add(file("pair.csv", crowd().replace(/\ntalk,[C-G],.*/g, "")));
  await app.fitted(1);
  await app.view("Compare");
  await expect(page.locator(".finding").first()).toContainText("cannot tell which method is best");
  await expect(page.getByRole("button", { name: /^Switch to/ })).toHaveCount(0);
  await expect(app.figure("Predicted against observed marks")).toHaveCount(0);
});

test("the Overview leads with the consensus, which downloads unasked and follows one control", async ({ app, page }, info) => {
  const path = info.outputPath("crowd.csv");
  writeFileSync(path, crowd());
  await app.add(path);
  await app.fitted(1);
  const download = await app.download("Download boundaries");
  const native = rows(crowdseg("table", "consensus", path));
  const facts = (row) => [row.utterance, row.from, row.to, row.grade, row.support, row.repeat];
  expect([download.name, rows(download.text).map(facts)]).toEqual(["boundaries-consensus.csv", native.map(facts)]);
  const finding = page.locator(".headline");
  await expect(finding).toContainText(`The consensus has ${native.length} boundaries`);
  await expect(page.locator(".trust")).toContainText("A test on two halves");

  await page.getByRole("slider", { name: "Boundaries" }).fill("-0.6");
  const coarser = rows(crowdseg("table", "consensus", "--grain=-0.6", path)).length;
  expect(coarser).toBeLessThan(native.length);
  await expect(finding).toContainText(`The consensus has ${coarser} boundaries`);
  await app.expectInView("Fewer boundaries");
  await page.keyboard.press("Control+z");
  await expect(finding).toContainText(`The consensus has ${native.length} boundaries`);

  await app.goTo(`#/conversation/1/${native[0].utterance}`);
  await expect(app.figure("Why this place?")).toContainText(`A boundary after utterance ${native[0].utterance}:`);
  await expect(page.locator("main")).not.toContainText("Graded");
  await page.getByLabel("Learn from my decisions").check();
  await app.button("Reject").click();
  await app.goTo(`#/conversation/1/${native[0].utterance}`);
  await expect(app.figure("Why this place?")).toContainText(`No boundary after utterance ${native[0].utterance}: its label was given as known`);
});

test("marks that look like chance are called so before the answer", async ({ app, page }) => {
  await app.add(file("noise.csv", crowdseg("simulate", "--conversations", "2", "--annotators", "6", "--recall", "0.1", "--false-alarms", "0.1")));
  await app.fitted(2);
  await expect(page.locator("main .caution, main .finding").first()).toContainText("no more than they might by chance");
  await expect(page.locator("main")).not.toContainText("(HMMs) agree on");
});
