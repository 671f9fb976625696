import { expect, rows, test } from "./app.js";
import { recording, wide } from "./labels.js";

const SITES = "Places that anyone marked or any method accepted";
const text = (utterance) => (utterance === 47 ? "the <b>ferry</b> is late" : `invented line ${utterance}`);
const picked = (page) => page.locator(".line[aria-current]");

test("the transcript follows search, keys and the table, and plays from an utterance", async ({ app, page }) => {
  await app.add(wide("call.csv", { text }), recording("call.wav", 31));
  await app.fitted(1);
  await app.view("Conversation");
  await page.keyboard.press("b");
  await page.keyboard.press("b");
  await expect(picked(page)).toContainText("invented line 20");
  await page.keyboard.press("Shift+B");
  await expect(page).toHaveURL(/conversation\/1\/10$/);
  await page.getByLabel("Search the transcript").fill("2");
  await page.keyboard.press("Enter");
  await expect(picked(page).locator(".number")).toHaveText("2");
  await page.getByLabel("Search the transcript").fill("FERRY");
  await expect(picked(page)).toContainText("the <b>ferry</b> is late");
  const clock = () => page.locator("audio").evaluate((audio) => audio.currentTime);
  await expect.poll(clock).toBe(23.5);
  await page.getByLabel("Search the transcript").fill("0:12");
  await expect(picked(page)).toContainText("invented line 25");
  await app.button("Play the picked place").click();
  await expect.poll(clock).toBeGreaterThan(12.5);
  await app.table(SITES).getByRole("link", { name: "10", exact: true }).click();
  await expect(picked(page)).toContainText("invented line 10");
  await expect(picked(page)).toBeInViewport();
});

test("a long conversation has only a passage on the page, wherever one is in it", async ({ app, page }) => {
  await app.add(wide("long.csv", { utterances: 100_000, annotators: ["A", "B", "C"], text }));
  await app.fitted(1);
  await app.view("Conversation");
  await app.button("Later text").click();
  await expect(page.locator("#utterance-300")).toBeInViewport();
  await expect(page.locator("#utterance-500")).toBeAttached();
  await page.getByLabel("Search the transcript").fill("54321");
  await expect(picked(page).locator(".number")).toHaveText("54321");
  expect(await page.locator("#transcript .line").count()).toBeLessThan(700);
});

test("the reasons for a site add up to its posterior", async ({ app, page }) => {
  await app.example("Conversation 945");
  await app.settled();
  await page.evaluate(() => (location.hash = "#/conversation/1/191"));
  const site = (await app.csv(SITES)).find((row) => row.utterance === "191");
  await page.getByLabel(/^Model/).selectOption("ID HMM");
  await page.getByText("The sum as a table").click();
  for (const [model, column] of [["DCD HMM", "dcd_hmm"], ["ID HMM", "id_hmm"]]) {
    await page.getByLabel(/^Model/).selectOption(model);
    await expect(app.figure("Why this place?")).toContainText(`${model}: these add up`);
    const terms = (await app.csv("Terms of the log-odds")).slice(0, -1);
    const sum = terms.reduce((sum, term) => sum + Number(term.log_odds), 0);
    expect(1 / (1 + Math.exp(-sum))).toBeCloseTo(Number(site[column]), 9);
    expect(terms.filter((term) => term.term === "mark").map((term) => term.annotator)).toEqual(["C", "I"]);
  }
});

test("what-ifs show which boundaries came and went, and can all be undone", async ({ app, page }) => {
  await app.example("Conversation 945");
  await app.settled();
  await page.evaluate(() => (location.hash = "#/conversation/1/90"));
  const before = await app.csv(SITES);
  await app.status.evaluate((status) => {
    globalThis.said = [];
    new MutationObserver(() => globalThis.said.push(status.textContent)).observe(status, { subtree: true, characterData: true, childList: true });
  });
  for (const name of "ABDE") {
    await app.button(`Mark by ${name}`).click();
    await expect(app.button(`Mark by ${name}`)).toHaveAttribute("aria-pressed", "true");
  }
  const whatIf = page.getByRole("region", { name: "What if" });
  await expect(whatIf).toContainText(/With 4 votes flipped.*New after.* 90\b/);
  await app.fitted(1);
  expect((await page.evaluate(() => globalThis.said)).join()).toContain("Provisional");

  await page.getByText("The effect of leaving out each annotator").click();
  await expect(app.table("Leaving out each annotator").locator("tbody tr")).toHaveCount(6);
  await whatIf.getByLabel("Without").selectOption("A");
  await app.button("Leave out").click();
  await expect(app.button("Mark by A")).toHaveCount(0);
  await page.keyboard.press("Escape");
  await app.button("Undo leaving out an annotator").click();
  await expect(app.button("Mark by A")).toBeVisible();
  await app.button("Take it all back").click();
  await expect.poll(() => app.csv(SITES)).toEqual(before);
});

test("decisions are made by key, outlive a refit, and stand beside the labels", async ({ app, page }) => {
  await app.example("Conversation 945");
  await app.view("Conversation");
  await page.getByText("The annotators' queue as a table").click();
  const [first, second] = await app.csv("The queue");
  await page.keyboard.press("u");
  await expect(page.getByRole("heading", { name: `After utterance ${first.utterance}` })).toBeVisible();
  await page.keyboard.press("n");
  await page.keyboard.type("a real shift");
  await page.keyboard.press("Enter");
  await page.keyboard.press("a");
  await expect(page.getByRole("heading", { name: `After utterance ${second.utterance}` })).toBeVisible();
  await page.keyboard.press("r");

  await app.button("Settings").click();
  await page.getByRole("combobox", { name: "Segment lengths" }).selectOption("Geometric");
  await page.getByRole("complementary").getByLabel("Threshold").fill("0.99");
  await app.fitted(1);
  // The second decision goes against the final label, and leaves it as it is.
  await expect
    .poll(async () => (await app.csv(SITES)).filter((row) => row.decision).map((row) => [row.utterance, row.final, row.decision, row.note]))
    .toEqual([
      [first.utterance, "1", "1", "a real shift"],
      [second.utterance, "1", "0", ""],
    ]);
});

const heading = (page, site) => page.getByRole("heading", { name: new RegExp(`^After \\w+ ${site.utterance}$`) });

const placeOf = (row) => `${row.conversation} ${row.utterance}`;

async function reviewed(app) {
  await app.settled();
  await app.goTo("#/overview");
  const sites = rows((await app.download("Download boundaries")).text).filter((row) => row.decision || row.note);
  return Object.fromEntries(sites.map((row) => [placeOf(row), [row.decision, row.note]]));
}

async function openQueue(app) {
  await app.example("The Moonstone");
  await app.view("Conversation");
  await app.page.getByText("The annotators' queue as a table").click();
  return app.csv("The queue");
}

test("a note stays with the site that it was written for", async ({ app, page }) => {
  const [first, second, third] = await openQueue(app);
  await page.keyboard.type("unundecided");
  await page.keyboard.press("Enter");
  await page.keyboard.type("uanjust decided");
  await expect(heading(page, second)).toBeVisible();
  await page.keyboard.press("Enter");
  await expect(heading(page, third)).toBeVisible();
  await page.keyboard.type("nbefore a reload");
  await app.reload();
  await app.fitted();
  expect(await reviewed(app)).toEqual({
    [placeOf(first)]: ["", "undecided"],
    [placeOf(second)]: ["1", "just decided"],
    [placeOf(third)]: ["", "before a reload"],
  });
});

test("accepting moves on past skipped sites, and only once while the key is held", async ({ app, page }) => {
  const [, second, third] = await openQueue(app);
  await page.keyboard.type("uu");
  for (let repeat = 0; repeat < 4; repeat++) await page.keyboard.down("a");
  await page.keyboard.up("a");
  await expect(heading(page, third)).toBeVisible();
  expect(await reviewed(app)).toEqual({ [placeOf(second)]: ["1", ""] });
});

test("a menu with the focus neither acts on arrows nor swallows the keys", async ({ app, page }) => {
  await app.add(wide("call.csv"));
  await app.fitted(1);
  await app.goTo("#/conversation/1/10");
  await page.getByLabel("Without", { exact: false }).and(page.locator("select")).focus();
  for (let press = 0; press < 3; press++) await page.keyboard.press("ArrowDown");
  await expect(page.locator(".votes button")).toHaveCount(4);
  await app.button("Mark by A").click();
  await page.getByLabel("Method").and(page.locator("select")).focus();
  await page.keyboard.press("d");
  await expect(page.getByLabel("Method").and(page.locator("select")).locator("option:checked")).toHaveText("Consensus");
  await expect(page.getByLabel("Method").and(page.locator("select"))).not.toBeFocused();
  await page.keyboard.press("Control+z");
  await expect(page.locator(".changes")).toHaveCount(0);
});

test("after a reload, Back shows the rows of the site that it returns to", async ({ app, page }) => {
  await app.add(wide("call.csv", { utterances: 600, text }));
  await app.fitted(1);
  for (const site of [100, 300, 500]) {
    await app.goTo(`#/conversation/1/${site}`);
    await expect(picked(page)).toContainText(`invented line ${site}`);
  }
  await app.reload();
  await app.fitted(1);
  for (const site of [300, 100]) {
    await page.goBack();
    await expect(heading(page, { utterance: site })).toBeVisible();
    await app.settled();
    await expect(picked(page)).toContainText(`invented line ${site}`);
    await expect(picked(page)).toBeInViewport();
  }
});
