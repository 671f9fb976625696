// What a copy of the app carries, and small things that must hold wherever it is hosted.
import { readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { pathToFileURL } from "node:url";
import { crc32 } from "node:zlib";
import lzma from "lzma-native";
import { App, expect, test } from "./app.js";
import { wide } from "./labels.js";

test("the app and the copies that it hands out have every notice", async ({ app, page }, info) => {
  const notices = () => page.locator("script#notices").textContent();
  const own = await notices();
  for (const name of ["LICENSE-MIT", "NOTICES.txt"]) expect(own).toContain(readFileSync(name, "utf8"));
  for (const holder of ["xz-decompress", "Igalia", "Chris Fournier", "Kazantseva", "leptos"]) expect(own).toContain(holder);

  await app.add(wide("call.csv"));
  await app.fitted(1);
  const copies = [];
  for (const button of ["Save as a page", "Download the app alone"]) {
    if (!(await app.button(button).isVisible())) await app.button("Save").click();
    copies.push(info.outputPath(`${copies.length}.html`));
    writeFileSync(copies.at(-1), (await app.download(button)).bytes);
  }
  for (const copy of copies) {
    await app.open(pathToFileURL(copy).href);
    expect(await notices()).toBe(own);
  }
});

test("the built app allows only its own scripts, and does not name the builder's home", async () => {
  const page = readFileSync("dist/crowdseg.html", "utf8");
  const [, policy] = /"Content-Security-Policy" content="(.*?)"/.exec(page);
  expect(policy).toMatch(/^default-src 'none'; script-src 'wasm-unsafe-eval'( 'sha256-[^']+')+; style-src/);
  expect(policy).not.toContain("connect-src");
  const wasm = await lzma.decompress(Buffer.from(/id="wasm"[^>]*>([^<]*)/.exec(page)[1], "base64"));
  expect(wasm.includes(`${homedir()}/`)).toBe(false);
});

test("a PNG states its resolution, so that a figure for a paper prints at its width", async ({ app, page }) => {
  await app.example("Stargazer");
  const figure = page.getByRole("figure").first();
  await figure.getByRole("button", { name: "For a paper" }).click();
  const title = await figure.getByRole("button", { name: "Download PNG" }).getAttribute("aria-label");
  const { bytes } = await app.download(title);
  const { text } = await app.download(title.replace("PNG", "SVG"));
  const at = bytes.indexOf("pHYs");
  const [pixels, perMetre] = [bytes.readUInt32BE(16), bytes.readUInt32BE(at + 4)];
  expect(perMetre * 0.0254).toBeCloseTo(600, 0);
  expect((1000 * pixels) / perMetre).toBeCloseTo(Number(/width="([\d.]+)mm"/.exec(text)[1]), 0);
  expect(bytes.readUInt32BE(at + 13)).toBe(crc32(bytes.subarray(at, at + 13)));
  expect(await page.evaluate(async (bytes) => (await createImageBitmap(new Blob([new Uint8Array(bytes)]))).width, [...bytes])).toBe(pixels);
});

test("after Cancel the same drop is fitted, and an alert goes once its cause is put right", async ({ app, page }) => {
  await app.button("Settings").click();
  const restarts = page.getByLabel("Random restarts");
  await restarts.fill("1.5");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("1.5");
  await restarts.fill("1000");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.keyboard.press("Escape");

  const long = wide("long.csv", { utterances: 20_000 });
  await app.add(long);
  await expect(app.status).toContainText("Fitting");
  await app.button("Cancel").click();
  await expect(app.status).toContainText("Stopped");
  await app.add(long);
  await expect(app.status).toContainText("Fitting");
});

test.describe("a folder and its crowdseg.html", () => {
  const addresses = ["", "index.html", "crowdseg.html"];

  /** Stores a project as the releases did that gave each address its own key. */
  function plant(page, path, version) {
    const project = readFileSync(`crates/analysis/tests/projects/version-${version}.crowdseg`, "utf8");
    return page.evaluate(([key, project]) => globalThis.crowdseg.store.write(key, "", { revision: "1-a 2-a", project: new Blob([project]) }), [`${path}#`, project]);
  }

  async function opened(context, url) {
    const app = new App(await context.newPage());
    await app.open(url);
    await app.fitted();
    return app;
  }

  test("keep one work", async ({ context, site }) => {
    const first = new App(await context.newPage());
    await first.open(`${site.url}crowdseg.html`);
    await first.add(wide("call.csv"));
    await first.fitted(1);
    for (const address of addresses) await expect((await opened(context, site.url + address)).conversations()).toHaveText(["call"]);
  });

  test("both open what an earlier release kept under one, and each its own where it kept two", async ({ app, context, site }) => {
    const folder = new URL(site.url).pathname;
    await plant(app.page, `${folder}crowdseg.html`, 1);
    for (const address of addresses) await expect((await opened(context, site.url + address)).conversations()).toContainText(["shop-talk"]);
    await plant(app.page, folder, 2);
    await expect((await opened(context, site.url)).conversations()).toContainText(["walk (coarse)"]);
    await expect((await opened(context, `${site.url}crowdseg.html`)).conversations()).toContainText(["shop-talk"]);
  });
});
