// The class exercise: one text, on the students' page and on paper.
import { readFileSync } from "node:fs";
import { expect } from "./app.js";
import { begin, saved, test } from "./profiles.js";

const TEXT = "Boil <b>water</b>. Warm the pot. Add leaves. Now the cake. Slice it. Serve.";

test("a page, a handout and typed answers make one conversation, through a corrected word and title", async ({ profile }) => {
  const teacher = await profile("dist/crowdseg.html");
  const { page } = teacher;
  const text = page.getByRole("textbox", { name: "Text" });
  const answers = page.getByRole("textbox", { name: "Answers" });
  await teacher.goTo("#/learn?page=class");
  await page.getByLabel("Title").fill("Tea");
  await text.fill(TEXT);
  await expect(page.locator(".handout li")).toHaveCount(6);
  await expect(page.getByText("iPhone")).toBeVisible();
  await teacher.expectAccessible();

  const student = await profile(await saved(teacher, "Download the students' page"));
  await begin(student, "s3");
  await student.button("Go to Tea").click();
  await student.page.getByRole("checkbox").nth(2).check();
  for (const field of await student.page.getByRole("textbox").all()) await field.fill("making tea");
  await student.button("I have finished this one").click();
  const answer = await saved(student, "Save my answers");

  await teacher.goTo("#/collect?class");
  await page.emulateMedia({ media: "print" });
  await expect(page.locator(".handout").getByText("Boil <b>water</b>.")).toBeVisible();
  await expect(page.locator("main").locator("input:visible, textarea:visible, button:visible")).toHaveCount(0);
  await page.emulateMedia({ media: "screen" });

  await text.fill(TEXT.replace("cake", "tart"));
  await page.getByLabel("Title").fill("Teatime");
  await expect(page.getByText("The answers will go to “Tea”")).toBeVisible();
  await answers.fill("s1: 3\ns2: 2, 30");
  await expect(page.getByText("row 2: unit 30 is past the end")).toBeVisible();
  await expect(teacher.button("Analyse the answers")).toBeDisabled();
  await answers.fill("s1: 1\n王明：2, 3\ns1: 3");
  await expect(page.getByText("Read as 2 answers")).toBeVisible();
  await teacher.button("Analyse the answers").click();
  await teacher.fitted(1);
  await teacher.add(answer);
  await teacher.goTo("#/overview");
  await expect(page.locator(".status-line")).toContainText("3 annotators");
  await teacher.fitted(1);

  await teacher.goTo("#/learn?page=class");
  await teacher.reload();
  await expect(answers).toHaveValue(/王明/);
  await text.clear();
  await teacher.button("Use the open text").click();
  await expect(page.locator(".handout li").nth(3)).toHaveText("Now the tart.");
  expect(page.url()).not.toMatch(/Tea|Boil/);
});

test("an exercise that was stored with ticks opens, and gives them up as an answer file", async ({ app, page }) => {
  await page.addInitScript((stored) => sessionStorage.setItem("class exercise", stored), readFileSync("tests/stored/exercise-1.json", "utf8"));
  await app.goTo("#/learn?page=class");
  await page.addInitScript(() => Object.keys(sessionStorage).filter((key) => !/exercise/.test(key)).forEach((key) => sessionStorage.removeItem(key)));
  await app.reload();
  await expect(page.locator(".handout li")).toHaveText(["Boil water.", "Add leaves.", "Serve."]);
  const answer = JSON.parse((await app.download("Save that answer")).text);
  expect([answer.annotator.name, answer.work[0].marks]).toEqual(["s9", [{ at: 2, description: "making tea" }]]);
  await app.button("Discard it").click();
  await expect(app.button("Save that answer")).toBeHidden();
});
