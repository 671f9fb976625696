// From disk, work outlives a reload, and another local page can read none of it.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { By } from "selenium-webdriver";
import { rows } from "../app.js";
import { wide } from "../labels.js";
import { everythingStored } from "../snooping.js";

const atRest = (kept) => By.css(`main[data-state=fitted][data-computing=false][data-kept=${kept}]`);

async function assertRejected(browser) {
  await browser.click("Overview");
  const boundaries = rows(readFileSync(await browser.download("Download boundaries", "boundaries-consensus.csv"), "utf8"));
  assert.deepEqual(boundaries.filter((row) => row.boundary === "0").map((row) => row.utterance), ["20"]);
}

export async function checkFromDisk(browser) {
  const { driver, folder } = browser;
  writeFileSync(join(folder, "secret.csv"), wide("", { annotators: ["secret-a", "secret-b", "secret-c"] }).buffer);
  writeFileSync(join(folder, "other.html"), "<title>Another page</title>");
  await browser.openFile("dist/crowdseg.html");
  await browser.add(join(folder, "secret.csv"));
  await browser.find(atRest("tab"));
  assert.equal((await driver.findElements(By.css(".notice"))).length, 0);
  await driver.executeScript(() => (location.hash = "#/conversation/1/20"));
  await browser.find(By.xpath('//h2[contains(., "utterance 20")]'));
  await browser.type("r");
  await browser.find(By.css(".keep-question"));
  await browser.find(atRest("tab"));
  await driver.navigate().refresh();
  await browser.find(atRest("tab"));
  await assertRejected(browser);

  // Firefox gives each file a storage of its own, so the app's own page is searched too.
  const own = await driver.executeScript(`return (${everythingStored})()`);
  assert.match(own, /overlay/);
  await browser.openFile(join(folder, "other.html"));
  assert.doesNotMatch(own + (await driver.executeScript(`return (${everythingStored})()`)), /secret(-|\.csv)/);
  await driver.navigate().back();
  await browser.find(atRest("tab"));

  await browser.click("Keep it");
  await browser.find(atRest("yes"));
  // A window, since WebKit's driver never finishes a screenshot of a second tab.
  await driver.switchTo().newWindow("window");
  await browser.openFile("dist/crowdseg.html");
  await browser.find(atRest("yes"));
  await assertRejected(browser);
}
