// A study's own files: presses in seconds, questions, wide sheets and many files.
import { writeFileSync } from "node:fs";
import { crowdseg, expect, file, rows, test } from "./app.js";
import { recording } from "./labels.js";

const link = (page, name) => page.getByRole("link", { name, exact: true });

/** Simulated presses: six people on two films at two grains, near every 40 s or every 20 s. */
function presses() {
  const lines = ["subid\tmovie\tgrain\tbpTime"];
  for (const film of ["kitchen", "walk"]) {
    for (const [grain, gap] of [["c", 40], ["f", 20]]) {
      for (let person = 1; person <= 6; person++) {
        for (let time = gap; time < 200; time += gap) lines.push(`sim${person}\t${film}\t${grain}\t${time + ((person * time) % 7) / 10}`);
      }
    }
  }
  return lines.join("\n");
}

async function type(page, label, text) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

test("presses are fitted with no question, in seconds, and a decision keeps its time when the bins change", async ({ app, page }, info) => {
  writeFileSync(info.outputPath("presses.txt"), presses());
  await app.add(info.outputPath("presses.txt"));
  await app.fitted(4);
  await page.evaluate(() => (location.hash = "#/conversation/1/40"));
  await expect(page.getByRole("heading", { name: "At 40 s" })).toBeVisible();
  await app.button("Reject").click();

  await app.button("Settings").click();
  await type(page, "Bin width, in seconds", "2");
  await expect(page).toHaveURL(/#\/conversation\/1\/20$/);
  await expect(page.getByRole("heading", { name: "At 40 s" })).toBeVisible();
  await expect(app.button("Reject")).toHaveAttribute("aria-pressed", "true");
  await app.button("Clear").click();

  for (const view of [["Overview"], ["Conversation"], ["Annotators"], ["Compare"], ["The papers", "Segment lengths"], ["Annotators", "Agreement"]]) {
    await app.view(...view);
    await app.settled();
    await app.unfold();
    await app.settled();
    expect(await page.locator("main").innerText()).not.toMatch(/utterance/i);
  }
  await app.view("Overview");
  const boundaries = rows((await app.download("Download boundaries")).text);
  expect(boundaries.slice(0, 2).map((row) => row.seconds)).toEqual(["40", "80"]);
  const totals = rows(crowdseg("table", "methods", "--bin-seconds", "2", info.outputPath("presses.txt")));
  expect(await app.totals()).toEqual(totals.filter((row) => row.condition === "grain c"));

  await type(page, "Bin width, in seconds", "0.00001");
  await expect(page.getByRole("alert")).toContainText("must be between 0.001");
  await expect(page.getByLabel("Bin width, in seconds")).toHaveValue("2");
});

test("decisions stay with their condition while only some rows are kept", async ({ app, page }) => {
  await app.add(file("presses.txt", presses()));
  await app.fitted(4);
  await app.goTo("#/conversation/1/40");
  await app.button("Reject").click();
  for (const [step, [toggled, first, rejected]] of [[["c"], "kitchen (c)", 1], [["f", "c"], "kitchen (f)", 0], [["f"], "kitchen (c)", 1]].entries()) {
    await app.goTo("#/files");
    await page.getByRole("button", { name: "Which rows count?" }).click();
    await page.locator(".own-table thead").getByRole("button", { name: "grain" }).click();
    for (const value of toggled) await page.locator(".values").getByRole("button", { name: `Rows with ${value} in grain` }).click();
    await expect(app.conversations().first()).toHaveText(first);
    await app.fitted(step < 2 ? 2 : 4);
    await expect(page.locator(".set-aside")).toHaveCount(1 - rejected);
    await app.view("Overview");
    expect(rows((await app.download("Download boundaries")).text).filter((row) => row.decision === "0")).toHaveLength(rejected);
  }
});

test("a recording or a typed duration says how long a film lasts", async ({ app, page }) => {
  const listed = (name) => page.locator(".sidebar").getByRole("link", { name });
  await app.add(file("presses.txt", presses()));
  await app.fitted(4);
  await app.add(recording("walk.wav", 230));
  await expect(listed("walk (f)")).toContainText("230 s");
  await link(page, "Files and annotators").click();
  await page.getByText("Lengths and durations").click();
  await type(page, "Seconds in kitchen (c)", "250");
  await expect(listed("kitchen (c)")).toContainText("250 s");
});

test("280 like files are asked about once, with a picture of each reading, and one click reads them all", async ({ app, page }) => {
  const text = "line,ann_coarse,ann_fine,bob_coarse,bob_fine\n1,0,1,0,0\n2,1,1,0,1\n3,0,0,1,1\n4,1,1,1,1\n";
  await app.add(...Array.from({ length: 280 }, (_, n) => file(`story${n}.csv`, text)));
  await expect(page.getByRole("alert")).toHaveCount(1);
  await expect(page.getByRole("alert")).toContainText("How are these 280 files meant?");
  expect(await page.locator(".reading-offer svg").count()).toBeGreaterThan(1);
  await app.expectAccessible();
  await page.locator(".reading-offer").first().click();
  await app.fitted();
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("all of 42 columns are in reach, and many are set at once", async ({ app, page }) => {
  const names = Array.from({ length: 41 }, (_, n) => (n < 36 ? `sim${n + 1}` : `model_${n - 35}`));
  const row = (line) => [line, ...names.map((_, n) => Number(line % 5 === 0 || (line * n) % 23 === 1))].join();
  await app.add(file("sheet.csv", [["line", ...names].join(), ...Array.from({ length: 40 }, (_, n) => row(n + 1))].join("\n")));
  await app.fitted(1);
  await link(page, "Check or change").click();
  await page.getByText("Every column's role").click();
  await expect(page.locator(".column-list select")).toHaveCount(42);
  await expect(app.figure("The marks in sheet.csv").locator("svg")).toContainText("and 17 more annotators");
  await page.getByRole("checkbox", { name: "sim1", exact: true }).click();
  await page.getByRole("checkbox", { name: "sim6", exact: true }).click({ modifiers: ["Shift"] });
  await page.getByLabel("Find a column").fill("model");
  await app.button("Tick these 5").click();
  await page.getByLabel("Role of the ticked columns").selectOption("One system's labels");
  await expect(page.locator(".account")).toContainText("30 annotators");
  await expect(page.getByLabel("Part of model_5")).toHaveValue("Is a system");
  await app.expectAccessible();
});

test("the encoding can be chosen", async ({ app, page }) => {
  await app.add(file("a.csv", Buffer.from("utterance,text,ann,bob\n1,caf\xe9,0,0\n2,b,1,1\n3,c,1,1\n", "latin1")));
  await link(page, "Check or change").click();
  await page.getByLabel("Encoding").selectOption("Cyrillic: windows-1251");
  await expect(page.locator(".marked-text")).toContainText("cafй");
});

test("a file of the same name replaces one of the same conversations, and otherwise both stay", async ({ app, page }) => {
  const labels = (name, first) => file("labels.csv", `conversation,utterance,ann,bob\n${name},1,${first},0\n${name},2,1,1\n${name},3,1,1\n`);
  await app.add(labels("x", 0));
  await app.fitted(1);
  await app.add(labels("y", 0));
  await app.fitted(2);
  await expect(page.getByText("so both are kept. Look for labels (2).csv.")).toBeInViewport();
  await app.add(labels("x", 1));
  await expect(page.getByText("The earlier version of labels.csv was replaced")).toBeInViewport();
  await app.fitted(2);
});
