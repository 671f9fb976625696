// Whatever makes the results differ from the files as read is in view, and is named in what is downloaded.
import { strFromU8, unzipSync } from "fflate";
import { expect, file, rows, test } from "./app.js";
import { wide } from "./labels.js";

const whatIf = (page) => page.getByRole("region", { name: "What if" });
const fits = (page) => page.evaluate(() => performance.getEntriesByName("crowdseg:fit").length);

async function open(app, ...files) {
  await app.add(wide("call.csv"), ...files);
  await app.fitted(1);
}

async function flip(app, site, names) {
  await app.goTo(`#/conversation/1/${site}`);
  for (const name of names) {
    await app.button(`Mark by ${name}`).click();
    await expect(app.button(`Mark by ${name}`)).toHaveClass(/flipped/);
  }
  await app.fitted(1);
}

test("flips are named on every view and in downloads after a reload, and are taken back one by one", async ({ app, page }) => {
  await open(app, file("empty.csv", ""));
  await flip(app, 25, "AB");
  await app.reload();
  await app.fitted(1);
  await expect(app.figure("Marks and probabilities")).toContainText("Vote flipped by you");
  const figure = await app.download("Download SVG: Marks and probabilities");
  expect(figure.text).toContain("<desc>Changed from the files as read: 1 file not read, 2 votes flipped.</desc>");
  for (const view of ["annotators", "methods", "intervals", "agreement", "cues", "learn", "files", "export", "start", "overview"]) {
    await app.goTo(`#/${view}`);
    await app.expectInView("1 file not read, 2 votes flipped");
  }
  const boundaries = await app.download("Download boundaries");
  expect(boundaries.name).toBe("boundaries-consensus_1-file-not-read-2-votes-flipped.csv");
  expect(rows(boundaries.text)[0].changes).toContain("mark added for B after utterance 25 in call");
  await page.getByText("The size of the data, and each call").click();
  expect((await app.download("Download LaTeX: Calls")).text).toMatch(/^% Changed.*2 votes flipped/);
  await app.goTo("#/export");
  const bundle = unzipSync((await app.download("Download zip")).bytes);
  expect(JSON.parse(strFromU8(bundle["settings.json"])).changes).toHaveLength(3);

  await page.locator(".changes summary").click();
  await app.expectAccessible();
  await app.button("Take back: mark added for A after utterance 25 in call").click();
  await app.expectInView("1 vote flipped");
});

test("the comparison is with the project less its trials, after a reload and a new seed too", async ({ app, page }) => {
  await open(app);
  await flip(app, 25, "ABCD");
  await app.reload();
  await expect(whatIf(page)).toContainText(/New after.* 25\b/);
  await app.button("Settings").click();
  await page.getByLabel("Seed").fill("7");
  await page.keyboard.press("Enter");
  await app.fitted(1);
  await expect(whatIf(page)).toContainText(/New after.* 25\b/);
});

test("an exclusion is no trial, and waits for its annotator until it is discarded", async ({ app, page }) => {
  await open(app);
  await app.goTo("#/files");
  await page.getByLabel("Part of A", { exact: true }).selectOption("Is left out");
  await flip(app, 25, "B");
  await app.button("Take it all back").click();
  await expect(page.locator(".changes summary")).toHaveText(/read: 1 annotator left out\.$/);
  await app.goTo("#/files");
  await app.button("Remove call.csv").click();
  await page.getByText("Work that waits").click();
  await app.button("Discard: A is not in the files: left out").click();
  await app.add(wide("other.csv"));
  await app.fitted(1);
  await expect(page.getByLabel("Part of A", { exact: true })).toHaveValue("Votes");
  await expect(page.locator(".changes")).toHaveCount(0);
});

test("a rename, a note and presentation mode refit nothing", async ({ app, page }) => {
  await open(app);
  await app.settled();
  const before = await fits(page);
  await app.goTo("#/files");
  await page.getByLabel("New name for A").fill("Zed");
  await page.keyboard.press("Enter");
  await app.goTo("#/conversation/1/10");
  await expect(app.button("Mark by Zed")).toBeVisible();
  await page.getByLabel("Note on your decision").fill("why");
  await app.button("Settings").click();
  await page.getByLabel("Presentation mode").check();
  await expect(app.button("Mark by Annotator 4")).toBeVisible();
  await app.settled();
  expect([before, await fits(page)]).toEqual([1, 1]);
});

test("in Learn and on Export, undo and paste leave the files alone", async ({ app, page }) => {
  const paste = () => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "utterance\tx\ty\n1\t0\t1\n2\t1\t1\n3\t0\t0");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  };
  await open(app);
  await app.goTo("#/export");
  await page.evaluate(paste);
  await app.goTo("#/learn?page=playground");
  const cell = page.locator("td[aria-label]").nth(70);
  const before = await cell.getAttribute("aria-label");
  await cell.click();
  await expect(app.button("Undo flipping a mark")).toBeVisible();
  for (let press = 0; press < 3; press++) await page.keyboard.press("Control+z");
  await expect(cell).toHaveAttribute("aria-label", before);
  await page.evaluate(paste);
  await app.fitted(1);
  await app.goTo("#/files");
  await page.evaluate(paste);
  await app.fitted(2);
});

test("namesakes and good companions stay, a mended file replaces the broken one, and every step is undone", async ({ app, page }) => {
  const labels = (name, conversation, first = 0) =>
    file(name, `conversation,annotator,utterance,label\n${[first, 1, 0].map((label, at) => `${conversation},ann,${at + 1},${label}`).join("\n")}`);
  const drops = [
    [1, labels("labels.csv", "a")],
    [2, labels("labels.csv", "b")],
    [4, labels("c.csv", "c"), labels("d.csv", "d"), labels("rival.csv", "a", 1)],
    [5, labels("rival.csv", "e")],
    [6, labels("f.csv", "f")],
    [7, labels("g.csv", "g")],
  ];
  for (const [conversations, ...files] of drops) {
    await app.add(...files);
    await app.fitted(conversations);
    if (files.length > 1) await app.expectInView("1 file not read");
  }
  await expect(page.getByRole("alert")).toHaveCount(0);
  for (let step = 0; step < drops.length; step++) await app.button("Undo adding files").click();
  await expect(app.main).toHaveAttribute("data-state", "empty");
});

test("resetting the settings spares the cue list", async ({ app, page }) => {
  await app.example("Kite stories");
  await app.view("The papers", "Cues");
  await app.unfold();
  const words = page.getByRole("textbox", { name: /cue words/i });
  await words.fill("anyway");
  await words.blur();
  await app.button("Settings").click();
  await page.getByRole("complementary", { name: "Settings" }).getByLabel("Threshold").fill("0.7");
  await app.expectInView("Threshold 0.7");
  await app.button("Reset to the defaults").click();
  await expect(page.locator(".changes")).not.toContainText("hreshold");
  await expect(words).toHaveValue("anyway");
});
