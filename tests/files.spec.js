// The Files view: refusals, guesses, folders and annotators.
import { mkdirSync, writeFileSync } from "node:fs";
import { expect, file, rows, test } from "./app.js";

const WORDS = "utterance,text,ann,bob\n1,one,0,0\n2,two,0,0\n3,three,1,1\n4,four,0,1\n5,five,0,0\n6,six,0,0\n";

const link = (page, name) => page.getByRole("link", { name, exact: true });
const flags = (page) => page.locator(".marked-text > span:has(.flag)");

async function type(page, label, text) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

async function annotations(app) {
  await link(app.page, "Export").click();
  await app.page.getByLabel("Labels of").selectOption("The annotators");
  const labels = rows((await app.download("Download labels")).text);
  await link(app.page, "Files and annotators").click();
  return [...new Set(labels.map((row) => `${row.conversation}:${row.annotator}`))];
}

test("one bad file among fifty is named, listed first and removed", async ({ app, page }) => {
  const good = Array.from({ length: 49 }, (_, n) => file(`call${n}.csv`, WORDS));
  await app.add(...good, file("zz.csv", "conversation,annotator,utterance,label\nz,ann,1,0\nz,ann,2,maybe\n"));
  await app.fitted(49);
  await expect(page.getByRole("alert")).toContainText("zz.csv, row 3");
  await link(page, "Look at the files").click();
  await expect(page.locator(".entry").first()).toContainText("zz.csv");
  await expect(page.getByText("1–8 of 50")).toBeVisible();
  await app.expectAccessible();
  await app.button("Remove zz.csv").click();
  await expect(page.locator(".finding")).toContainText("49 files read.");
  await page.getByLabel("Find a file").fill("CALL17");
  await app.button("call17.csv").click();
  await expect(page.getByRole("heading", { name: "Reading call17.csv" })).toBeVisible();
});

test("a changed guess moves the marks, for one file or for all, and is undone", async ({ app, page }) => {
  await app.add(file("a.csv", WORDS), file("b.csv", WORDS));
  await link(page, "Check or change").click();
  await expect(flags(page)).toHaveText(["3three2", "4four1"]);
  await page.getByRole("combobox", { name: "Marks", exact: true }).selectOption("A mark starts a segment");
  await expect(flags(page)).toHaveText(["2two2", "3three1"]);
  await app.expectAccessible();
  await app.button("b.csv").click();
  await expect(flags(page)).toHaveText(["3three2", "4four1"]);
  await page.getByLabel("Change all files at once").check();
  await page.getByText("Every column's role").click();
  await page.getByLabel("Role of bob").selectOption("Ignored");
  await expect(page.locator(".account")).toContainText("2 conversations, 1 annotator");
  await app.button("Undo the reading choice").click();
  await expect(page.getByLabel("Role of bob")).toHaveValue("labels");
  await expect(page.locator(".account")).toContainText("2 annotators");
});

test("a refusal is settled by answers given in quick succession, with nothing fitted", async ({ app, page }) => {
  await app.add(file("clicks.csv", "conversation,annotator,utterance\nx,ann,3\nx,bob,4\ny,ann,2\ny,bob,2\n"));
  await link(page, "Look at the files").click();
  await expect(page.getByText("Give the length of each item")).toBeVisible();
  await page.getByLabel("Length of x").evaluate(() => {
    document.querySelectorAll(".length input").forEach((input, at) => {
      input.value = String(9 + at);
      input.dispatchEvent(new Event("change", { bubbles: true }));
    });
  });
  await app.fitted(2);
  await expect(page.getByRole("link", { name: "x 9" })).toBeVisible();
  await expect(page.getByLabel("Length of y")).toHaveValue("10");
});

test("a folder is added and removed whole", async ({ app, page }, info) => {
  mkdirSync(info.outputPath("round/late"), { recursive: true });
  for (const name of ["b.csv", "late/c.csv"]) writeFileSync(info.outputPath("round", name), WORDS);
  await app.add(file("a.csv", WORDS));
  await link(page, "Files and annotators").click();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), app.button("Add a folder").click()]);
  // The choice must arrive although the view behind the dialog has changed.
  await app.view("Overview");
  await chooser.setFiles(info.outputPath("round"));
  await app.fitted(3);
  await page.goBack();
  await page.getByText("Folders", { exact: true }).click();
  await app.button("Remove all of round").click();
  await app.fitted(1);
  await expect(page.locator(".entry .name")).toHaveText(["a.csv"]);
});

test("annotators are merged, left out and hidden, in exports too", async ({ app, page }) => {
  await app.add(file("a.csv", WORDS), file("b.csv", WORDS.replace("ann,bob", "anne,cy")));
  await link(page, "Files and annotators").click();
  await type(page, "New name for bob", "ann");
  await app.expectInView(/Not changed.*both labelled a and differ after word 4/);
  await expect(page.getByLabel("New name for bob")).toHaveValue("");
  await type(page, "New name for anne", "ann");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.getByLabel("Part of cy").selectOption("Is left out");
  expect(await annotations(app)).toEqual(["a:ann", "a:bob", "b:ann"]);
  await page.getByLabel("Use neutral names").check();
  expect(await annotations(app)).toEqual(["a:Annotator 1", "a:Annotator 2", "b:Annotator 1"]);

  await page.getByLabel("Part of bob").selectOption("Is a reference");
  await app.button("Settings").click();
  await page.getByLabel("Presentation mode").check();
  await expect(page.getByLabel("Part of Reference 2")).toHaveValue("Is a reference");
  expect(await page.locator("main").innerHTML()).not.toMatch(/\b(ann|anne|bob|cy)\b/);
});
