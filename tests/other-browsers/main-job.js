// The main job, a reload and the downloads, checked against the command line.
import { unzipSync } from "fflate";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { By } from "selenium-webdriver";
import { crowdseg, rows } from "../app.js";
import { CASE } from "../labels.js";

const FITTED = By.css('main[data-state=fitted][data-conversations="3"][data-computing=false]:not([data-kept=storing])');
const places = (csv) => rows(csv).map((row) => [row.conversation, row.utterance, row.repeat]);
const decided = (csv) => rows(csv).filter((row) => row.decision).map((row) => [row.utterance, row.decision, row.note]);

async function boundaries(browser) {
  await browser.click("Overview");
  return readFileSync(await browser.download("Download boundaries", "boundaries-consensus.csv"), "utf8");
}

async function fitCase(browser) {
  await browser.add(resolve(CASE));
  await browser.find(FITTED);
  assert.deepEqual(places(await boundaries(browser)), places(crowdseg("table", "consensus", CASE)));
}

export async function checkMainJob(browser, url) {
  const { driver } = browser;
  await driver.get(url);
  await fitCase(browser);
  for (const view of ["Intervals", "Annotators", "Conversation"]) {
    await browser.click(view);
    await browser.find(By.xpath(`//h1[contains(., "${view}")] | //nav//a[@aria-current and .="${view}"]`));
    await browser.find(By.css("figure svg"));
  }

  await driver.executeScript(() => (location.hash = "#/conversation/1/3"));
  await browser.find(By.xpath('//*[self::h2 or self::h3][contains(., "utterance 3")]'));
  // By key, because the page is still scrolling to the site.
  await browser.type("a");
  await browser.find(By.css('button[aria-label^="Undo a decision"]'));
  await browser.find(FITTED);
  await driver.navigate().refresh();
  await browser.find(FITTED);
  const reviewed = await boundaries(browser);
  assert.deepEqual(rows(reviewed).filter((row) => row.decision).map((row) => row.utterance), ["3"]);

  await browser.click("Export");
  const zip = unzipSync(readFileSync(await browser.download("Download zip", "crowdseg-results.zip")));
  await browser.click("Save");
  const project = await browser.download("Save project file", "project.crowdseg");
  assert.deepEqual(places(Buffer.from(zip["tables/consensus.csv"]).toString()), places(crowdseg("table", "consensus", project)));
  assert.deepEqual(decided(crowdseg("table", "sites", project)), decided(reviewed));
  await browser.openFile(await browser.download("Save as a page", "crowdseg-results.html"));
  await browser.find(FITTED);
  assert.equal(await boundaries(browser), reviewed);

  await browser.openFile("dist/crowdseg.html");
  await fitCase(browser);
}
