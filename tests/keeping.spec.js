import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { serve } from "../scripts/static-server.js";
import { App, crowdseg, expect, file, rows, test } from "./app.js";
import { CASE, wide } from "./labels.js";

const SITES = "Places that anyone marked or any method accepted";
const RELOAD = "Reload now, with my work";
const SINGLE_FILE = pathToFileURL(resolve("dist/crowdseg.html")).href;
const VERSION_1 = "crates/analysis/tests/projects/version-1.crowdseg";

async function save(app, button, info, ...options) {
  await app.button("Save").click();
  for (const option of options) await app.page.getByLabel(option).check();
  const { name, bytes, text } = await app.download(button);
  await app.page.keyboard.press("Escape");
  writeFileSync(info.outputPath(name), bytes);
  return { text, path: info.outputPath(name), url: pathToFileURL(info.outputPath(name)).href };
}

async function mainJob(app) {
  await app.add(CASE);
  await app.fitted(3);
  await app.settled();
  expect(await app.totals()).toEqual(rows(crowdseg("table", "methods", CASE)));
}

test("the single file does the main job from disk with no network", async ({ page, context }) => {
  await context.setOffline(true);
  const app = new App(page);
  await app.open(SINGLE_FILE);
  await mainJob(app);
});

test("the hosted app is installable, works with its server stopped, and hands out a copy that runs", async ({ app, page, site, context }, info) => {
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const { errors, data } = await (await context.newCDPSession(page)).send("Page.getAppManifest");
  expect([errors, JSON.parse(data).display]).toEqual([[], "standalone"]);
  site.stop();
  await page.reload();
  await mainJob(app);
  await app.open((await save(app, "Download the app alone", info)).url);
  await app.example("Stargazer");
});

test("the policy stops the page from reaching even its own server", async ({ browser, site }) => {
  const page = await browser.newPage();
  await new App(page).open(site.url);
  await expect(page.evaluate(() => fetch("icon.svg"))).rejects.toThrow("Failed to fetch");
  await page.close();
});

/** Opens a hosted copy of the app. `publish` gives some of its files another version. */
async function hostedCopy(page, info) {
  const folder = info.outputPath("site");
  cpSync("dist", folder, { recursive: true });
  const [site, app] = [await serve(folder), new App(page)];
  await app.open(site.url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  // Any check that is under way ends first, so that it cannot see half a release.
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  const version = await page.locator("link[rel=manifest]").getAttribute("data-version");
  function publish(...names) {
    for (const name of names) writeFileSync(`${folder}/${name}`, readFileSync(`${folder}/${name}`, "utf8").replace(version, "next"));
  }
  return { site, app, publish };
}

test("a new version takes over without losing work", async ({ page }, info) => {
  const { site, app, publish } = await hostedCopy(page, info);
  await app.add(wide("call.csv"));
  await app.fitted(1);
  await expect(app.button(RELOAD)).toBeHidden();
  publish("index.html", "service-worker.js");
  await page.reload();
  await app.button(RELOAD).click();
  await expect(page.locator("link[rel=manifest]")).toHaveAttribute("data-version", "next");
  await expect(app.conversations()).toHaveText(["call"]);
  await expect(app.button(RELOAD)).toBeHidden();
  site.stop();
});

test("a page announces a new version in its first visit, and one that took over before it started", async ({ page }, info) => {
  const { site, app, publish } = await hostedCopy(page, info);
  publish("service-worker.js");
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await expect(app.button(RELOAD)).toBeVisible();
  // The page is still the old one, and this time it sees no change of worker.
  await page.reload();
  await expect(app.button(RELOAD)).toBeVisible();
  site.stop();
});

test("a saved page opens on its view with identical tables, or with no names and no text", async ({ app, page, context }, info) => {
  const text = (utterance) => `secret-words </script><!-- <script> $& ${utterance}`;
  await app.add(wide("secret-file.csv", { text, annotators: ["secret-a", "secret-b", "secret-c</script>"] }));
  await app.fitted(1);
  await page.evaluate(() => (location.hash = "#/conversation/1/20"));
  await app.button("Mark by secret-a").click();
  await expect(app.button("Mark by secret-a")).toHaveAttribute("aria-pressed", "false");
  await page.getByLabel("Note on your decision").fill("secret-note");
  await app.button("Reject").click();
  await page.evaluate(() => (location.hash = "#/conversation/1/20"));
  await app.settled();
  const table = await app.csv(SITES);

  const reviewer = new App(await context.newPage());
  await reviewer.open((await save(app, "Save as a page", info)).url);
  await expect(reviewer.page.locator(".line[aria-current]")).toContainText(text(20));
  await reviewer.settled();
  expect(await reviewer.csv(SITES)).toEqual(table);

  // Saved again from the saved page, which must not pass on the project that it came with.
  const bare = await save(reviewer, "Save as a page", info, "With neutral names", "Without any text");
  expect(bare.text).not.toContain("secret-");
  await reviewer.page.goto("about:blank");
  await reviewer.open(bare.url);
  await reviewer.fitted(1);
  await reviewer.settled();
  const numbers = (row) => [row.utterance, row.dcd_hmm, row.id_hmm, row.graded, row.decision];
  expect((await reviewer.csv(SITES)).map(numbers)).toEqual(table.map(numbers));
});

test("the command line reads a saved project, and a damaged one is refused", async ({ app, page }, info) => {
  await app.add(VERSION_1);
  await app.fitted(1);
  await app.view("Conversation");
  await app.settled();
  const saved = await save(app, "Save project file", info);
  expect(await app.csv(SITES)).toEqual(rows(crowdseg("table", "candidates", saved.path)));
  await app.add(file("cut.crowdseg", saved.text.slice(0, 500)));
  await expect(page.getByRole("alert")).toContainText("cut.crowdseg: this project is damaged");
  await expect(page.getByRole("heading", { level: 1 })).toContainText("shop-talk");
});

test("a saved page that was cut short or changed says that it is damaged", async ({ app, page }, info) => {
  await app.add(wide("call.csv"));
  await app.fitted(1);
  const { text } = await save(app, "Save as a page", info);
  const after = (marker, distance) => text.lastIndexOf(marker) + marker.length + distance;
  const changed = (at) => text.slice(0, at) + "AAAAAAAA" + text.slice(at + 8);
  const places = [after('id="project"', 300), after('id="wasm"', 90_000), after('id="glue"', 500), text.length - 900];
  const reader = await page.context().browser().newPage();
  for (const [number, damaged] of [...places.map((at) => text.slice(0, at)), ...places.map(changed)].entries()) {
    writeFileSync(info.outputPath(`${number}.html`), damaged);
    await reader.goto(pathToFileURL(info.outputPath(`${number}.html`)).href);
    await expect(reader.getByRole("alert"), `damage ${number}`).toContainText("is damaged");
  }
  await reader.close();
});
