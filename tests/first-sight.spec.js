// What a newcomer meets: the start page, the Overview, their own words, the links of the manual, and About.
import { readFileSync, readdirSync } from "node:fs";
import { crowdseg, expect, file, rows, test } from "./app.js";

test.use({ viewport: { width: 1280, height: 720 } });

test("the start page shows the result that its example then gives", async ({ app, page }) => {
  const sample = app.figure("What you get");
  await expect(sample.locator("svg")).toBeInViewport({ ratio: 1 });
  const [told] = (await sample.locator("figcaption").innerText()).match(/The consensus has .*/);
  await app.button("Open this example").click();
  await app.fitted();
  await app.view("Conversation");
  await expect(page.locator(".finding")).toHaveText(told);
});

test("the Overview's first screen has the answer, the verdict, the lowest score and the download", async ({ app, page }) => {
  await app.example("Fifty simulated calls");
  await expect(app.main.locator("progress")).toHaveCount(0);
  for (const part of [page.locator(".headline"), page.getByText(/boundaries are sure/), page.getByText(/has the lowest score/), app.button("Download boundaries")]) {
    await expect(part).toBeInViewport({ ratio: 1 });
  }
  const [, lowest] = (await page.getByText(/has the lowest score/).innerText()).match(/^Annotator (\S+)/);
  await expect(app.table("F-scores, the lowest first").getByRole("cell").first()).toHaveText(lowest);
  await expect(page.locator(".four figure svg")).toHaveCount(3);

  const { text } = await app.download("Download CSV of the figure: Where the boundaries are");
  expect(new Set(rows(text).map((row) => row.conversation)).size).toBe(50);
  await page.locator(".four").getByRole("link", { name: "Open in full" }).nth(1).click();
  await expect(app.table("F-scores, the lowest first").getByRole("cell").first()).toHaveText(lowest);
});

test("the user's nouns come from their headings, can be changed, and outlive a reload", async ({ app, page }) => {
  const lines = ["a", "b"].flatMap((name) => ["x", "y", "z"].flatMap((who, skip) => Array.from({ length: 60 }, (_, at) => [name, who, at + 1, Number(at % 6 === 5 && at % 5 !== skip)])));
  await app.add(file("labels.csv", ["story,annotator,sentence,label", ...lines].join("\n")));
  await app.fitted(2);
  await expect(page.locator(".headline")).toContainText("in 2 stories");
  await expect(app.figure("Where the boundaries are")).toContainText("After sentence");
  await app.button("Settings").click();
  await page.getByLabel("Annotators divided each").selectOption("interview");
  await page.getByLabel("They could mark after each").selectOption("word");
  await expect(app.table("Agreement to report")).toContainText("F1 within 1 word");
  await app.kept();
  await app.reload();
  await app.fitted(2);
  await expect(page.getByRole("navigation", { name: "Views" }).getByRole("link").nth(1)).toHaveText("Interview");
  await expect(page.locator(".headline")).toContainText("in 2 interviews");
  await expect(page.locator(".changes")).toHaveCount(0);
});

test("every link to a view that the manual gives leads to a view of its own", async ({ app, page }) => {
  const manual = ["README.md", ...readdirSync("docs").filter((name) => name.endsWith(".md")).map((name) => `docs/${name}`)];
  const documented = manual.flatMap((path) => [...readFileSync(path, "utf8").matchAll(/#\/([a-z]+)/g)].map((link) => link[1]));
  const headings = {
    claims: "claims hold", annotators: "How good was each", consistency: "better throughout", habits: "early or late", groups: "conditions differ",
    systems: "as good as a person", methods: "Which method", intervals: "How long are", agreement: "annotators agree", density: "pile up",
    cues: "pauses and words", files: "Files and annotators", export: "take away", collect: "Collect annotations", about: "About crowdseg",
    start: "really end", overview: "Overview", conversation: "Story 1", learn: /./,
  };
  expect(documented.filter((name) => !(name in headings))).toEqual([]);
  await app.example("Kite stories");
  for (const [name, heading] of Object.entries(headings)) {
    await app.goTo(`#/${name}`);
    await expect(page.getByRole("heading", { level: 1 }), name).toContainText(heading);
  }
});

test("About has the version, the papers and the licence notices", async ({ app }) => {
  await app.goTo("#/about");
  await expect(app.main).toContainText(`Version ${crowdseg("--version").trim().split(" ")[1]}`);
  await expect(app.main).toContainText("Huang, Z., Zhong, J.");
  await app.unfold();
  await expect(app.main.locator("pre")).toContainText("leptos");
  await expect(app.main.locator("pre")).toContainText("Permission is hereby granted");
  await app.expectAccessible();
});

test("the zip of figures has figures and no tables", async ({ app }) => {
  await app.example("Stargazer");
  await app.goTo("#/export");
  const { name, text } = await app.download("Download figures");
  expect([name, text.includes("/posteriors.svg"), text.includes("tables/")]).toEqual(["crowdseg-figures.zip", true, false]);
});
