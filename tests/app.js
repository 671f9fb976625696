// What every browser test starts from: the built app under a sub-path, watched for errors and foreign requests.
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { parse } from "csv-parse/sync";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { serve } from "../scripts/static-server.js";

export { expect };

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern
  site: async ({}, use) => {
    const site = await serve("dist", 0, "/some/sub-path/");
    await use(site);
    site.stop();
  },
  context: async ({ context }, use) => {
    const faults = [];
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
    context.on("request", (request) => {
      const from = request.serviceWorker()?.url() ?? (request.isNavigationRequest() ? request.url() : request.frame().url());
      const isLocal = /^(blob|data):/.test(request.url()) || new URL(request.url()).origin === new URL(from).origin;
      if (!isLocal) faults.push(`a request to ${request.url()}`);
    });
    await use(context);
    expect(faults).toEqual([]);
  },
  app: async ({ page, site }, use) => {
    const app = new App(page);
    await app.open(site.url);
    await use(app);
  },
});

export const rows = (csv) => parse(csv, { columns: true });

/** A file for `App.add`. */
export const file = (name, content) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });

/** What the native command line prints. */
export function crowdseg(...words) {
  const program = join(process.env.CARGO_TARGET_DIR ?? "target", "debug", "crowdseg");
  return execFileSync(program, words, { encoding: "utf8", maxBuffer: 1 << 28, stdio: ["ignore", "pipe", "pipe"] });
}

export class App {
  constructor(page) {
    this.page = page;
    this.status = page.locator(".status-line [role=status]");
  }

  async open(url) {
    await this.page.goto(url);
    await expect(this.page.getByRole("link", { name: "crowdseg", exact: true })).toBeVisible();
  }

  /** Takes paths, or what `file` returns. */
  async add(...files) {
    await this.page.locator("input[type=file]:not([webkitdirectory])").first().setInputFiles(files);
  }

  async fitted(conversations) {
    await expect(this.status).toHaveText(new RegExp(`^Fitted ${conversations} conversations? in [\\d.]+ s$`));
  }

  /** Waits until nothing on the page is waiting for a result. */
  async settled() {
    await expect(this.page.locator("main progress")).toHaveCount(0, { timeout: 100_000 });
    await expect(this.page.getByText("on its way…")).toHaveCount(0, { timeout: 100_000 });
  }

  async example(title) {
    await this.page.getByRole("link", { name: "crowdseg", exact: true }).click();
    await this.page.getByRole("button", { name: title }).click();
    await expect(this.page.getByRole("heading", { name: "Overview" })).toBeVisible();
    await expect(this.status).toHaveText(/^Fitted/);
  }

  async view(title) {
    await this.page.getByRole("navigation", { name: "Views" }).getByRole("link", { name: title, exact: true }).click();
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  figure(title) {
    return this.page.getByRole("figure", { name: title, exact: true });
  }

  table(title) {
    return this.page.getByRole("table", { name: title, exact: true });
  }

  /** Opens every folded section. */
  async unfold() {
    const folded = this.page.locator("details.fold:not([open]) > summary");
    while (await folded.count()) await folded.first().click();
  }

  async download(buttonName) {
    const [download] = await Promise.all([this.page.waitForEvent("download", { timeout: 100_000 }), this.button(buttonName).click()]);
    const bytes = readFileSync(await download.path());
    return { name: download.suggestedFilename(), bytes, text: bytes.toString() };
  }

  async csv(tableTitle) {
    return rows((await this.download(`Download CSV: ${tableTitle}`)).text);
  }

  async expectAccessible() {
    const { violations } = await new AxeBuilder({ page: this.page }).analyze();
    expect(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 160)}`))).toEqual([]);
  }
}
