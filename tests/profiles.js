// For tests in which several people open files from disk, each in a browser profile of their own and with the network off.
import { mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { App, expect, file, test as base } from "./app.js";

export const test = base.extend({
  /** Opens a file in a new profile. Any page error, or any request but for a file, fails the test. */
  profile: async ({ browser }, use) => {
    const contexts = [];
    const faults = [];
    await use(async (path, options = {}) => {
      const context = await browser.newContext({ offline: true, viewport: { width: 1280, height: 720 }, ...options });
      contexts.push(context);
      context.on("weberror", (error) => faults.push(String(error.error())));
      context.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
      context.on("request", (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()));
      const app = new App(await context.newPage());
      await app.open(pathToFileURL(resolve(path)).href);
      return app;
    });
    for (const context of contexts) await context.close();
    expect(faults).toEqual([]);
  },
});

/** Twelve utterances of two speakers, half a second apart. */
export function transcript(name, first = `This is ${name}`) {
  const said = (at) => (at ? `Utterance ${at + 1} of ${name}` : first).replaceAll('"', '""');
  const lines = Array.from({ length: 12 }, (_, at) => `Voice ${1 + (at % 2)},"${said(at)}",${at / 2},${(at + 1) / 2}`);
  return file(`${name}.csv`, ["speaker,text,start,end", ...lines].join("\n"));
}

/** Presses a button, and returns the path of what it downloads. */
export async function saved(app, button, folder = "") {
  const { name, bytes } = await app.download(button);
  mkdirSync(test.info().outputPath(folder), { recursive: true });
  writeFileSync(test.info().outputPath(folder, name), bytes);
  return test.info().outputPath(folder, name);
}

export async function begin({ page }, name) {
  await page.getByLabel("Your name").fill(name);
  await page.keyboard.press("Enter");
}
