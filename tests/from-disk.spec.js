// Opened from disk, work outlives a reload by default, and no other local page can read it.
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { App, expect, rows, test } from "./app.js";
import { wide } from "./labels.js";
import { everythingStored } from "./snooping.js";

const SINGLE_FILE = pathToFileURL(resolve("dist/crowdseg.html")).href;
const question = (page) => page.getByRole("region", { name: "Keeping your work" });

async function withFiles(page) {
  const app = new App(page);
  await app.open(SINGLE_FILE);
  // Large enough to be sealed in several pieces.
  await app.add(wide("secret-call.csv", { annotators: ["secret-a", "secret-b", "secret-c"], text: () => "secret-words ".repeat(3000) }));
  await app.fitted(1);
  await app.kept("tab");
  return app;
}

async function reject(app, site) {
  await app.goTo(`#/conversation/1/${site}`);
  await app.button("Reject").click();
  await app.page.getByLabel("Note on your decision").fill("secret-note");
}

async function rejected(app) {
  await app.fitted(1);
  await app.view("Overview");
  return rows((await app.download("Download boundaries")).text).filter((row) => row.note === "secret-note").map((row) => Number(row.utterance));
}

test("work outlives a reload unasked, and the next page in the tab finds nothing that it can read", async ({ page }, info) => {
  const app = await withFiles(page);
  await app.reload();
  await app.fitted(1);
  await expect(page.locator(".notice")).toHaveCount(0);
  await reject(app, 20);
  await expect(question(page)).toBeInViewport();
  await app.expectAccessible();
  await app.button("Only in this tab").click();
  await reject(app, 30);
  await app.reload();
  expect(await rejected(app)).toEqual([20, 30]);
  await expect(page.locator(".notice")).toHaveCount(0);

  await app.view("Learn");
  await page.getByRole("navigation", { name: "Parts of Learn" }).getByRole("link").last().click();
  await app.button("Use an invented story").click();
  await page.getByLabel("Answers").fill("secret-pupil: 4, 8");
  writeFileSync(info.outputPath("other.html"), "<title>Another page</title>");
  await page.goto(pathToFileURL(info.outputPath("other.html")).href);
  const stored = await page.evaluate(everythingStored);
  expect(stored.length).toBeGreaterThan(2e6);
  expect(stored).not.toMatch(/secret|invented/);
  await page.goBack();
  await expect(page.getByLabel("Answers")).toHaveValue("secret-pupil: 4, 8");
  expect(await rejected(app)).toEqual([20, 30]);
});

/** Playwright gives up a page that has crashed, so this drives its tab through the browser's own protocol. */
async function tabOf(browser, page) {
  const { targetInfo } = await (await page.context().newCDPSession(page)).send("Target.getTargetInfo");
  const session = await browser.newBrowserCDPSession();
  const { sessionId } = await session.send("Target.attachToTarget", { targetId: targetInfo.targetId, flatten: false });
  const heard = (isIt) => new Promise((resolve) => session.on("Target.receivedMessageFromTarget", ({ message }) => isIt(JSON.parse(message)) && resolve(JSON.parse(message))));
  let sent = 0;
  async function send(method, params, isAnswer) {
    const id = ++sent;
    const answer = heard(isAnswer ?? ((message) => message.id === id));
    await session.send("Target.sendMessageToTarget", { sessionId, message: JSON.stringify({ id, method, params }) });
    return (await answer).result;
  }
  return {
    value: async (expression) => (await send("Runtime.evaluate", { expression }))?.result.value,
    async crashAndReload() {
      await send("Page.crash", {}, (message) => message.method === "Inspector.targetCrashed");
      await send("Page.reload");
    },
  };
}

test("work outlives each crash of its tab, on whichever view was open", async ({ browser, page }) => {
  const app = await withFiles(page);
  await reject(app, 20);
  await app.kept("tab");
  const tab = await tabOf(browser, page);
  for (let crash = 0; crash < 2; crash++) {
    await tab.crashAndReload();
    await expect.poll(() => tab.value(`document.querySelector(".decide input")?.value`)).toBe("secret-note");
  }
  await tab.value("history.go(2 - history.length)");
  await expect.poll(() => tab.value("location.hash")).toBe("");
  await tab.crashAndReload();
  await expect.poll(() => tab.value(`document.querySelector("main")?.dataset.conversations`)).toBe("1");
});

test("another tab starts empty, unless the work was kept beyond its own", async ({ page, context }) => {
  await context.addInitScript(() => Object.assign(navigator.storage ?? {}, { persist: async () => (globalThis.hasAsked = true) }));
  const inNewTab = async () => {
    const other = new App(await context.newPage());
    await other.open(SINGLE_FILE);
    return other;
  };
  const app = await withFiles(page);
  await reject(app, 20);
  const early = await inNewTab();
  await early.kept("tab");
  await expect(early.main).toHaveAttribute("data-state", "empty");

  await app.button("Keep it").click();
  await app.kept("yes");
  await expect(question(page)).toBeHidden();
  expect(await page.evaluate(() => globalThis.hasAsked)).toBe(true);
  await page.close();
  const later = await inNewTab();
  expect(await rejected(later)).toEqual([20]);
  expect(await early.page.evaluate(everythingStored)).toContain("secret-note");

  await later.button("Save").click();
  await later.page.getByLabel("Keep my work in this browser").uncheck();
  await later.kept("tab");
  await expect.poll(async () => (await early.page.evaluate(everythingStored)).includes("secret-")).toBe(false);
  await later.reload();
  expect(await rejected(later)).toEqual([20]);
});

test("what a tab left behind is swept away after a month, and a tab that is still open stores it again", async ({ page, context }) => {
  const app = await withFiles(page);
  const other = await context.newPage();
  const size = async () => (await other.evaluate(everythingStored)).length;
  for (const [days, remains] of [[29, true], [31, false]]) {
    await other.addInitScript((now) => (Date.now = () => now), Date.now() + days * 24 * 3600e3);
    await other.goto("about:blank");
    await new App(other).open(SINGLE_FILE);
    await new App(other).kept("tab");
    await expect.poll(async () => (await size()) > 2e6).toBe(remains);
  }
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await expect.poll(size).toBeGreaterThan(2e6);
  await app.reload();
  await app.fitted(1);
});
