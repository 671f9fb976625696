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

/** The views of the results, by their names in links. */
export const VIEWS = ["overview", "claims", "conversation", "annotators", "groups", "systems", "habits", "consistency", "methods", "intervals", "agreement", "density", "cues", "export", "files"];

export const rows = (csv) => parse(csv, { columns: true, bom: true });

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
    this.main = page.locator("main");
    this.status = page.locator(".status-line [role=status]");
  }

  async open(url) {
    await this.page.goto(url);
    await expect(this.main).toBeVisible();
  }

  async reload() {
    await this.page.reload();
    await expect(this.page.locator("main:not([data-kept=opening])")).toBeVisible();
  }

  /** Takes paths, or what `file` returns. */
  async add(...files) {
    await this.page.locator("input[type=file]:not([webkitdirectory])").first().setInputFiles(files);
  }

  async fitted(conversations) {
    const count = conversations === undefined ? "" : `[data-conversations="${conversations}"]`;
    await expect(this.page.locator(`main[data-state=fitted]${count}:not([data-kept=storing])`)).toBeAttached();
  }

  /** Waits until nothing on the page is waiting for a result. */
  async settled() {
    await expect(this.page.locator("main[data-computing=false]:not([data-state=busy])")).toBeAttached({ timeout: 100_000 });
  }

  /** Waits until the work is in this state of keeping. */
  async kept(state = "yes") {
    await expect(this.main).toHaveAttribute("data-kept", state);
  }

  async goTo(fragment) {
    await this.page.evaluate((fragment) => new Promise((resolve) => {
      if (location.hash === fragment) return resolve();
      addEventListener("hashchange", () => resolve(), { once: true });
      location.hash = fragment;
    }), fragment);
  }

  /** Asserts that a notice is wholly in view, and uncovered, with the page scrolled to its end. */
  async expectInView(text) {
    const notice = this.page.locator(".notice").filter({ hasText: text }).first();
    await expect(notice).toBeVisible();
    await this.page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    await expect(notice).toBeInViewport({ ratio: 1 });
    const isOnTop = (notice) => {
      const { x, y, width, height } = notice.getBoundingClientRect();
      return notice.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    };
    expect(await notice.evaluate(isOnTop)).toBe(true);
  }

  async example(title) {
    await this.page.getByRole("link", { name: "crowdseg", exact: true }).click();
    await this.page.getByRole("button", { name: title }).click();
    await expect(this.page.getByRole("heading", { name: "Overview" })).toBeAttached();
    await this.fitted();
  }

  /** Clicks a tab, and then any part of it. "Conversation" is the second tab, whatever the user's word for that is. */
  async view(title, part) {
    const tabs = this.page.getByRole("navigation", { name: "Views" });
    await (title === "Conversation" ? tabs.getByRole("link").nth(1) : tabs.getByRole("link", { name: title, exact: true })).click();
    if (part) await this.page.getByRole("navigation", { name: "Parts of this view" }).getByRole("link", { name: part, exact: true }).click();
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
    const folded = this.page.locator("details.fold:not([open]) > summary:visible");
    // A section is filled after its toggle event, and may hold further ones.
    const open = (summary) => new Promise((resolve) => {
      summary.parentElement.addEventListener("toggle", () => setTimeout(resolve), { once: true });
      summary.click();
    });
    while (await folded.count()) await folded.first().evaluate(open);
  }

  /** The conversations in the sidebar. */
  conversations() {
    return this.page.locator(".sidebar li:not(:first-child) span");
  }

  async totals() {
    await this.view("Compare");
    await this.page.getByText("Where the methods differ").click();
    const totals = await this.csv("Totals by method");
    await this.view("Overview");
    return totals;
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
