// Reloads, second tabs and a storage that fails: no work goes without a word.
import { strFromU8, unzipSync } from "fflate";
import { readFileSync } from "node:fs";
import { App, expect, rows, test } from "./app.js";
import { wide } from "./labels.js";

const project = (version) => readFileSync(`crates/analysis/tests/projects/version-${version}.crowdseg`, "utf8");
const account = (version) => readFileSync(`tests/stored/account-${version}.json`, "utf8");

function storedParts(page) {
  return page.evaluate(async () => {
    const parts = ["revision", "project", "overlay", "sources"];
    const values = await globalThis.crowdseg.store.read(`${location.pathname}#`, parts);
    return parts.filter((_, at) => values?.[at] !== undefined);
  });
}

/** Writes straight into the storage, as another version would have. */
function plant(page, stored) {
  return page.evaluate(async ({ revision, project, account, overlay, isBytes }) => {
    const opening = indexedDB.open("crowdseg", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("work");
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const store = opening.result.transaction("work", "readwrite").objectStore("work");
    const held = (text) => (isBytes ? new TextEncoder().encode(text).buffer : new Blob([text]));
    const parts = { revision, project: held(project), sources: [account, held(project), held("")], overlay: overlay && [revision, overlay] };
    for (const [part, value] of Object.entries(parts)) if (value) store.put(value, [`${location.pathname}#`, part]);
    await new Promise((resolve) => (store.transaction.oncomplete = resolve));
  }, stored);
}

async function accept(app, ...sites) {
  for (const site of sites) {
    await app.goTo(`#/conversation/1/${site}`);
    await app.button("Accept").click();
  }
}

async function decided(app) {
  await app.view("Overview");
  const { text } = await app.download("Download boundaries");
  await app.view("Conversation");
  return rows(text).filter((row) => row.decision).map((row) => Number(row.utterance));
}

async function twoTabs(app, context, site, before = async () => {}) {
  await app.add(wide("call.csv"));
  await app.fitted(1);
  const other = new App(await context.newPage());
  await before(other.page);
  await other.open(site.url);
  await other.fitted(1);
  return other;
}

/** Whether closing the tab asks first. It stays open if so. */
async function asksOnLeaving(page) {
  const dialog = page.waitForEvent("dialog").then((dialog) => dialog.dismiss().then(() => true), () => false);
  await page.close({ runBeforeUnload: true });
  return dialog;
}

test("a reload in the middle of a fit loses nothing, and forgetting leaves nothing", async ({ app, page }) => {
  await app.add(wide("first.csv"));
  await app.fitted(1);
  await app.button("Settings").click();
  await page.getByLabel("Random restarts").fill("1000");
  await page.keyboard.press("Enter");
  await app.add(wide("second.csv", { utterances: 20_000 }));
  await expect(app.status).toHaveText("Fitting 2 conversations…");
  await page.reload();
  await expect(app.status).toHaveText("Fitting 2 conversations…");
  await app.button("Settings").click();
  await expect(page.getByLabel("Random restarts")).toHaveValue("1000");
  await app.button("Reset to the defaults").click();
  await app.add(wide("second.csv", { utterances: 30 }));
  await expect(app.page.locator(".sidebar")).toContainText(/second\s*30/);

  await app.button("Save").click();
  await app.button("Forget my work").click();
  await app.kept();
  expect(await storedParts(page)).toEqual([]);
});

test("a setting changed while files are being read stays changed", async ({ app, page }) => {
  await app.button("Settings").click();
  const restarts = page.getByLabel("Random restarts");
  // Holds the reader's job back until the setting has changed.
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (...message) {
      if (!message[0].files?.length) return post.apply(this, message);
      Worker.prototype.postMessage = post;
      globalThis.release = () => post.apply(this, message);
    };
  });
  await app.add(wide("first.csv"));
  await page.waitForFunction(() => globalThis.release);
  await restarts.fill("2");
  await page.keyboard.press("Enter");
  await page.evaluate(() => globalThis.release());
  await app.fitted(1);
  await expect(restarts).toHaveValue("2");
});

for (const [version, revision, first, overlay] of [[1, "1735 0.5", "shop-talk"], [2, "1-abc 2-abc", "walk (coarse)", project(2)]]) {
  test(`storage as version ${version} wrote it opens with its files, and takes further work`, async ({ app, page }) => {
    await plant(page, { revision, project: project(version), account: account(version), overlay, isBytes: version > 1 });
    await app.reload();
    await expect(app.conversations()).toContainText([first]);
    const before = await decided(app);
    await accept(app, 1);
    await app.kept();
    await app.reload();
    await expect(page.getByRole("alert")).toContainText("empty.csv");
    expect(await decided(app)).toEqual([1, ...before]);
  });
}

test("stored work that cannot be opened is left alone and handed out", async ({ app, page }) => {
  const newer = project(1).replace(/"crowdseg_project": ?1/, '"crowdseg_project": 99');
  await plant(page, { revision: "9", project: newer, account: account(1) });
  await app.reload();
  await app.add(wide("call.csv"));
  await app.fitted(1);
  await app.expectInView("cannot be opened");
  await app.reload();
  const files = unzipSync((await app.download("Download that work")).bytes);
  expect(strFromU8(files["project.crowdseg"])).toBe(newer);
  await app.button("Replace it with this tab's").click();
  await app.kept();
  expect(await storedParts(page)).toEqual([]);
});

test("an idle tab follows the other, so that the decisions of both outlive a reload", async ({ app, page, context, site }) => {
  const other = await twoTabs(app, context, site);
  await accept(other, 3);
  await other.kept();
  expect(await asksOnLeaving(other.page)).toBe(false);
  await expect(app.button("Undo another tab's changes")).toBeVisible();
  await accept(app, 4, 5, 6, 7, 8);
  await page.reload();
  await app.fitted(1);
  expect(await decided(app)).toEqual([3, 4, 5, 6, 7, 8]);
});

test("a tab says when another has forgotten the work, and Undo brings it back", async ({ app, context, site }) => {
  const other = await twoTabs(app, context, site);
  await accept(app, 3);
  await app.kept();
  await other.button("Save").click();
  await other.button("Forget my work").click();
  await app.expectInView("You forgot the work in another tab");
  await app.button("Undo another tab's changes").click();
  await other.fitted(1);
  expect(await decided(other)).toEqual([3]);
});

test("tabs that both changed the work ask, and either answer can be undone", async ({ app, context, site }) => {
  const deafen = (page) => page.addInitScript(() => Object.defineProperty(BroadcastChannel.prototype, "onmessage", { set() {} }));
  const other = await twoTabs(app, context, site, deafen);
  await other.page.evaluate(() => addEventListener("focus", (event) => event.stopImmediatePropagation(), true));
  await accept(app, 3);
  await app.kept();
  await accept(other, 4);
  await other.kept("conflict");
  await other.expectInView("not being kept");
  expect(await asksOnLeaving(other.page)).toBe(true);
  await other.button("Open that work here").click();
  expect(await decided(other)).toEqual([3]);
  await other.button("Undo opening the stored work").click();
  expect(await decided(other)).toEqual([4]);
  await expect.poll(() => decided(app)).toEqual([4]);
});

for (const [trouble, owner, method] of [["denied", "IDBFactory", "open"], ["full", "IDBObjectStore", "put"]]) {
  test(`where storage is ${trouble}, the app says so in view and asks on leaving, until the work is saved`, async ({ app, page }) => {
    await page.addInitScript(([owner, method]) => {
      globalThis[owner].prototype[method] = () => {
        throw new DOMException("no room", "QuotaExceededError");
      };
    }, [owner, method]);
    await page.setViewportSize({ width: 390, height: 700 });
    await app.reload();
    await app.add(wide("call.csv"));
    await app.fitted(1);
    await accept(app, 3);
    await app.expectInView("cannot keep your work");
    expect(await asksOnLeaving(page)).toBe(true);
    await app.button("Save it").click();
    await app.download("Save project file");
    expect(await asksOnLeaving(page)).toBe(false);
  });
}

test("the method, presentation mode and not keeping all hold after a reload", async ({ app, page }) => {
  await app.add(wide("call.csv"));
  await app.fitted(1);
  await page.getByRole("combobox", { name: "Method" }).selectOption("Both HMMs");
  await app.button("Settings").click();
  await page.getByLabel("Presentation mode").check();
  await app.button("Save").click();
  await page.getByLabel("Keep my work in this browser").uncheck();
  await app.kept("off");
  await app.reload();
  await app.add(wide("call.csv", { utterances: 3000 }));
  expect((await app.download("Download boundaries")).name).toBe("boundaries-final.csv");
  await app.view("Annotators");
  await expect(app.main).toContainText("Annotator 1");
  await app.expectInView("not being kept");
  expect(await storedParts(page)).toEqual([]);
});

test("an example's decisions outlive a class's answers, and forgetting leaves neither", async ({ app, page }) => {
  await app.example("Stargazer");
  await accept(app, 4);
  await app.expectInView("on an example (Stargazer)");
  await app.view("Learn");
  await page.getByRole("navigation", { name: "Parts of Learn" }).getByRole("link").last().click();
  await app.button("Use an invented story").click();
  await page.getByLabel("Answers").fill("pupil-one: 4, 8\npupil-two: 4, 12");
  await app.button("Analyse the answers").click();
  await expect(app.conversations()).toHaveText(["The bike (invented)"]);
  await app.kept();
  await app.reload();
  await app.example("Stargazer");
  expect(await decided(app)).toEqual([4]);

  await app.button("Save").click();
  await app.button("Forget my work").click();
  await app.kept();
  await app.reload();
  expect(await page.evaluate(() => [sessionStorage.length, localStorage.length])).toEqual([0, 0]);
  expect(await storedParts(page)).toEqual([]);
});

test("a corpus that is stored in several pieces comes back whole", async ({ app }) => {
  await app.add(wide("a.csv", { utterances: 50_000 }), wide("b.csv"), wide("c.csv"));
  await app.fitted(3);
  await app.kept();
  await app.reload();
  await expect(app.conversations()).toHaveText(["a", "b", "c"]);
});

test("work too large for one record comes back byte for byte, and leaves no records behind when it shrinks", async ({ app, page }) => {
  const records = () =>
    page.evaluate(async () => {
      const opened = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await opened(indexedDB.open("crowdseg", 1));
      return opened(database.transaction("work").objectStore("work").count());
    });
  const saved = async () => {
    await app.button("Save").click();
    return (await app.download("Save project file")).bytes;
  };
  const talk = (words) => wide("talk.csv", { utterances: 5000, text: (utterance) => `${utterance} café ☕ `.repeat(words) });
  await app.add(talk(1));
  await app.fitted(1);
  await app.kept();
  const few = await records();

  await app.add(talk(120));
  await expect.poll(records).toBeGreaterThan(few + 3);
  await app.fitted(1);
  const before = await saved();
  await app.reload();
  await app.fitted(1);
  expect(before.length).toBeGreaterThan(8e6);
  expect(Buffer.compare(await saved(), before)).toBe(0);

  await app.add(talk(1));
  await expect.poll(records).toBe(few);
});
