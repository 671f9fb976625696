// Measurements of the built app in Chromium. Times are taken inside the page.
import { chromium } from "@playwright/test";
import { readFileSync } from "node:fs";

/** @typedef {import("@playwright/test").Page} Page */
/** @typedef {{ ready: number, changed: number, fitted: number, finished: number, longest: number }} Probe */

/** How long a view must stay as it is to count as finished. This wait is not part of any time. */
const STILL_MILLISECONDS = 100;

const VIEWS = ["conversation", "annotators", "groups", "systems", "habits", "consistency", "methods", "intervals", "agreement", "density", "cues", "claims", "files", "export", "overview"];

/**
 * Runs in the page. It notes when the app is up, when files arrive, when "Fitted" has been painted, the longest task, and
 * when the last change to the view was painted, provided that nothing in the view is still on its way.
 */
function installProbe() {
  const probe = { ready: 0, changed: 0, fitted: 0, finished: 0, longest: 0 };
  Object.assign(globalThis, { probe });
  addEventListener("change", () => Object.assign(probe, { changed: performance.now(), fitted: 0, finished: 0 }), true);
  new PerformanceObserver((tasks) => {
    for (const task of tasks.getEntries()) if (probe.changed) probe.longest = Math.max(probe.longest, task.duration);
  }).observe({ type: "longtask" });
  let changes = 0;
  new MutationObserver(() => {
    if (document.querySelector(".brand")) probe.ready ||= performance.now();
    const change = ++changes;
    probe.finished = 0;
    if (!document.querySelector("[role=status]")?.textContent?.startsWith("Fitted")) return;
    const hasFigure = document.querySelector("figure svg");
    const isUnfinished = document.querySelector("main progress, main [aria-busy=true], main[data-computing=true]");
    requestAnimationFrame(() => {
      setTimeout(() => {
        if (hasFigure) probe.fitted ||= performance.now();
        if (!isUnfinished && change === changes) probe.finished = performance.now();
      });
    });
  }).observe(document, { subtree: true, childList: true, characterData: true, attributeFilter: ["aria-busy", "aria-current", "data-computing"] });
}

export class Run {
  /**
   * @param {string} url
   * @param {number} pause Milliseconds before the page is used. By default, about as long as it takes to reach for a file.
   */
  static async start(url, pause = 1000) {
    const browser = await chromium.launch({ executablePath: process.env.CHROMIUM || undefined });
    const page = await browser.newPage();
    page.setDefaultTimeout(600_000);
    await page.addInitScript(installProbe);
    await page.goto(url);
    await page.waitForSelector(".brand");
    await page.waitForTimeout(pause);
    return new Run(browser, page);
  }

  /**
   * @param {import("@playwright/test").Browser} browser
   * @param {Page} page
   */
  constructor(browser, page) {
    this.browser = browser;
    this.page = page;
  }

  /** @returns {Promise<Probe>} */
  probe() {
    return this.page.evaluate("probe");
  }

  /** @param {string} path */
  async choose(path) {
    await this.page.locator("input[type=file]").first().setInputFiles(path);
  }

  /**
   * Milliseconds for the fits alone, and from the file's arrival to the first figures and to the finished view.
   * @param {string} path
   */
  async drop(path) {
    await this.choose(path);
    await this.settle();
    const { changed, fitted, finished } = await this.probe();
    const fit = await this.page.evaluate(() => performance.getEntriesByName("crowdseg:fit").at(-1)?.duration ?? NaN);
    return { fit, figures: fitted - changed, finished: finished - changed };
  }

  /** Waits until the view is finished. */
  async settle() {
    /** @param {number} still */
    const isSettled = (still) => {
      const { finished } = Reflect.get(globalThis, "probe");
      return finished > 0 && performance.now() - finished > still;
    };
    await this.page.waitForFunction(isSettled, STILL_MILLISECONDS, { polling: 25 });
  }

  /**
   * Milliseconds until a view other than the open one is finished.
   * @param {string} fragment
   */
  async visit(fragment) {
    const start = await this.page.evaluate((to) => {
      Reflect.get(globalThis, "probe").finished = 0;
      location.hash = to;
      return performance.now();
    }, fragment);
    await this.settle();
    return (await this.probe()).finished - start;
  }

  /**
   * Opens every view in turn, from the Overview. Returns the milliseconds that each takes, and those of its longest task.
   * @returns {Promise<{ view: string, wait: number, longest: number }[]>}
   */
  async tour() {
    const visits = [];
    for (const view of VIEWS) {
      await this.page.evaluate("probe.longest = 0");
      const wait = await this.visit(`#/${view}`);
      visits.push({ view, wait, longest: (await this.probe()).longest });
    }
    return visits;
  }

  /**
   * Milliseconds from a click under Export to the download.
   * @param {string} button
   */
  async export(button) {
    await this.visit("#/export");
    const start = performance.now();
    await Promise.all([this.page.waitForEvent("download"), this.page.getByRole("button", { name: button }).click()]);
    return performance.now() - start;
  }

  /** Milliseconds from a click on a vote to the frame after its conversation is redrawn. */
  async flip() {
    return this.page.evaluate(async () => {
      const [plot, start] = [/** @type {Element} */ (document.querySelector(".plot")), performance.now()];
      const redrawn = new Promise((done) => new MutationObserver(done).observe(plot, { subtree: true, childList: true }));
      /** @type {HTMLElement} */ (document.querySelector(".votes button")).click();
      await redrawn;
      await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
      return performance.now() - start;
    });
  }

  /** Milliseconds from a click on Cancel, during a fit, to the status line's answer. */
  async cancel() {
    await this.page.waitForSelector("[role=status]:has-text('Fitting')");
    return this.page.evaluate(async () => {
      const start = performance.now();
      /** @type {HTMLElement} */ (document.querySelector(".status-line button")).click();
      while (!document.querySelector("[role=status]")?.textContent?.startsWith("Stopped")) await new Promise(requestAnimationFrame);
      return performance.now() - start;
    });
  }

  /**
   * Megabytes of the process that runs the page and its workers. Linux only.
   * @param {"VmHWM" | "VmRSS"} field The peak, or the present amount.
   */
  async memory(field) {
    await this.page.requestGC();
    const { processInfo } = await (await this.browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
    /** @param {number} id */
    const megabytes = (id) => Number(new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${id}/status`, "utf8"))?.[1]) / 1024;
    return Math.max(...processInfo.filter((process) => process.type === "renderer").map(({ id }) => megabytes(id)));
  }
}
