// The Export view: the zip, the workbook, single tables, labels and the methods paragraph.
import { strFromU8, unzipSync } from "fflate";
import { readFileSync, writeFileSync } from "node:fs";
import { crowdseg, expect, file, rows, test } from "./app.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const ODD = `conversation,utterance,text,start,end,${MARKUP},=1+1,a_b & 50%\n${Array.from({ length: 24 }, (_, n) => {
  const marks = [n % 4 === 3, n % 4 === 3, n % 6 === 5].map(Number);
  return `${n < 12 ? "../up" : MARKUP},${(n % 12) + 1},=2+${n},${n},${n + 1},${marks}\n`;
}).join("")}`;

const open = (page) => page.getByRole("link", { name: "Export", exact: true }).click();
const unzip = ({ bytes }) => Object.fromEntries(Object.entries(unzipSync(bytes)).map(([name, data]) => [name, strFromU8(data)]));
/** Cochran's p differs between wasm and native code in its last digits. */
const rounded = ([name, text]) => [name, text.replace(/\d\.\d{12,}/g, (number) => Number(number).toPrecision(10))];

test("the zip has the command line's tables and figures, all sound SVG, and the run", async ({ app, page }, info) => {
  await app.add(file("odd.csv", ODD));
  await page.getByRole("link", { name: "Check or change" }).click();
  await expect(page.getByLabel(`Part of ${MARKUP}`)).toBeVisible();
  await expect(page.locator("main img")).toHaveCount(0);
  await open(page);
  const zip = unzip(await app.download("Download zip"));

  writeFileSync(info.outputPath("odd.csv"), ODD);
  crowdseg("export", "zip", "--method", "consensus", "--out", info.outputPath("all.zip"), info.outputPath("odd.csv"));
  const entries = Object.entries(zip);
  const native = Object.entries(unzip({ bytes: readFileSync(info.outputPath("all.zip")) }));
  expect(entries.map(rounded)).toEqual(native.map(rounded));
  expect(JSON.parse(zip["settings.json"])).toMatchObject({ method: "consensus", settings: { seed: 1 } });
  expect(zip["tables/labels.csv"]).toContain(",'=1+1,");
  await expect(page.locator(".paragraph")).toHaveText(zip["methods.txt"]);

  const figures = entries.filter(([name]) => name.endsWith(".svg"));
  expect(figures.filter(([name]) => name.endsWith("/posteriors.svg"))).toHaveLength(2);
  expect(entries.filter(([name]) => name.includes(".."))).toEqual([]);
  const isUnsound = ([, svg]) => new DOMParser().parseFromString(svg, "image/svg+xml").querySelector("parsererror, img");
  expect(await page.evaluate(`${JSON.stringify(figures)}.filter(${isUnsound}).map(([name]) => name)`)).toEqual([]);
  expect(zip["figures/annotator-scores.svg"]).toContain("a_b &amp; 50%");
  await app.expectAccessible();
});

test("odd names stay text in the workbook, in LaTeX and on the clipboard", async ({ app, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.add(file("odd.csv", ODD));
  await open(page);
  const sheets = Object.values(unzip(await app.download("Download workbook"))).join("");
  for (const text of [">=1+1</t>", ">&lt;img src=x", ">a_b &amp; 50%</t>"]) expect(sheets).toContain(text);
  expect(sheets).not.toMatch(/<f[ >]|<img/);

  await page.getByText("One table", { exact: true }).click();
  await page.getByRole("combobox", { name: "Table" }).selectOption({ label: "Annotators scored against each method, over all conversations" });
  const latex = await app.download("Download LaTeX");
  expect(latex.name).toBe("annotators_overall.tex");
  expect(latex.text).toContain(String.raw`a\_b \& 50\%`);
  await app.button("Copy table").click();
  await expect(page.getByText("Copied to the clipboard.")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain("'=1+1\t");
});

test("a method's tiers read back, on a phone", async ({ app, page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await app.add(file("odd.csv", ODD));
  await open(page);
  await page.getByLabel("Method to export").selectOption("Majority");
  const long = await app.download("Download labels");
  expect(rows(long.text).filter((row) => row.label === "1").map((row) => row.utterance)).toEqual(["4", "8", "12", "4", "8", "12"]);
  await page.getByRole("combobox", { name: "Format" }).selectOption("ELAN tiers");
  const tiers = await app.download("Download labels");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

  await page.getByRole("link", { name: "Files and annotators" }).click();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await app.button("Remove odd.csv").click();
  await expect(page.locator(".finding")).toContainText("No file has been read");
  await app.add(file(tiers.name, tiers.bytes));
  await open(page);
  await page.getByLabel("Labels of").selectOption("The annotators");
  expect((await app.download("Download labels")).text).toBe(long.text);
});

test("an export can be cancelled or refused, and an example's zip keeps its credit", async ({ app, page }) => {
  await app.example("Fifty");
  await open(page);
  await app.button("Download zip").click();
  await app.button("Cancel the export").click();
  await expect(page.getByRole("progressbar", { name: "Export" })).toHaveCount(0);
  await page.getByRole("combobox", { name: "Format" }).selectOption("Praat TextGrid tiers");
  await app.button("Download labels").click();
  await expect(page.getByRole("alert")).toContainText("has no time");

  await app.example("Stargazer");
  await open(page);
  expect(unzip(await app.download("Download zip"))["credit.txt"]).toContain("Hearst");
});

test("a second download leaves the first to finish", async ({ app, page }) => {
  const names = [];
  page.on("download", (download) => names.push(download.suggestedFilename()));
  await app.example("Kite");
  await open(page);
  for (const what of ["zip", "workbook", "labels"]) await app.button(`Download ${what}`).click();
  await expect.poll(() => names.map((name) => name.split(".").pop()).sort(), { timeout: 100_000 }).toEqual(["csv", "xlsx", "zip"]);
  await expect(page.getByRole("progressbar", { name: "Export" })).toHaveCount(0);
});

test("a figure's numbers download, and the copied command repeats the analysis", async ({ app, page, context }, info) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.add(file("odd.csv", ODD));
  await app.fitted();
  await app.button("Settings").click();
  await page.getByLabel("A tied vote is a majority").uncheck();
  await app.view("The papers", "Segment lengths");
  await page.getByRole("combobox", { name: "Segment lengths" }).first().selectOption("Poisson");
  await app.settled();
  const drawn = await app.download("Download CSV of the figure: Lengths of segments");

  await open(page);
  await page.getByText("The same from a script").click();
  await app.button("Copy as a command").click();
  await expect(page.getByText("Copied to the clipboard.")).toBeVisible();
  const line = await page.evaluate(() => navigator.clipboard.readText());
  expect(line).toBe("crowdseg export zip --out crowdseg-results.zip --method consensus --ties reject --hazard poisson odd.csv");
  writeFileSync(info.outputPath("odd.csv"), ODD);
  crowdseg(...line.split(" ").slice(1).map((word) => (word.includes(".") ? info.outputPath(word) : word)));
  expect(unzip({ bytes: readFileSync(info.outputPath("crowdseg-results.zip")) })["figures/intervals.csv"]).toBe(drawn.text);
});
