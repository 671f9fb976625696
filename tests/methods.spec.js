import { crowdseg, expect, file, rows, test } from "./app.js";
import { writeFileSync } from "node:fs";

/** Seven annotators who each find three boundaries in seven. A marks late, and G marks much else besides. */
function crowd() {
  const lines = ["conversation,annotator,utterance,label"];
  for (const [rank, name] of [..."ABCDEFG"].entries()) {
    const marks = new Set();
    for (let boundary = 1; boundary < 60; boundary++) {
      const finds = (rank * (1 + (boundary % 6)) + boundary) % 7 < 3;
      if (finds) marks.add(12 * boundary + (name === "A" ? 1 : 0));
      if (name === "G" && boundary % 2) marks.add(12 * boundary + 4 + (boundary % 5));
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
  const advised = native.find((row) => row.recommended === "1").method;
  expect(advised).not.toBe("majority");
  await page.getByLabel("by").first().selectOption({ label: "Majority" });
  await expect(page.locator(".advice")).toContainText("predicts left-out annotators best");
  await page.getByRole("button", { name: /^Switch to/ }).click();
  await expect(page.getByRole("button", { name: /^Using/ })).toBeVisible();
  expect(rows((await app.download("Download boundaries")).text)[0].method).toBe(advised);

  await page.getByRole("link", { name: "See the evidence" }).click();
  await expect(app.figure("Stability of the labels")).toBeVisible({ timeout: 60_000 });
  expect(await app.csv("Scores on left-out annotators")).toEqual(native);
  await app.figure("Predicting left-out annotators").getByLabel("Score").first().selectOption({ label: "Log loss" });
  await expect(page.getByText("Log loss (lower is better)")).toBeVisible();
  await app.unfold();
  await app.expectAccessible();
});

test("the graded model names habits, and gives each boundary a grade and a range", async ({ app, page }) => {
  await app.add(file("crowd.csv", crowd()));
  await app.fitted(1);
  await app.settled();
  await page.getByLabel("by").first().selectOption({ label: "Graded" });
  const found = rows((await app.download("Download boundaries")).text);
  const blurred = found.filter((row) => row.best === "1" && row.last > row.first);
  expect(blurred.length).toBeGreaterThan(10);
  expect(blurred.every((row) => row.utterance % 12 === 0 && /^m(aj|in)or$/.test(row.grade))).toBe(true);

  await app.view("Annotators");
  await expect(page.locator(".finding", { hasText: "G splits finely. A tends to mark late." })).toBeVisible();
  await app.view("Conversation");
  await expect(app.figure("Marks and posteriors").getByText("Best sites", { exact: true })).toBeVisible();
});

test("two annotators get no verdict and no switch", async ({ app, page }) => {
  await app.add(file("pair.csv", crowd().replace(/\ntalk,[C-G],.*/g, "")));
  await app.fitted(1);
  await app.view("Which method?");
  await expect(page.locator(".finding").first()).toContainText("cannot tell which method is best");
  await expect(page.getByRole("button", { name: /^Switch to/ })).toHaveCount(0);
  await expect(app.figure("Calibration")).toHaveCount(0);
});
