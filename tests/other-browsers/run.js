// Runs each check in a fresh Firefox and a fresh WebKit. scripts/other-browsers starts this.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { serve } from "../../scripts/static-server.js";
import { Browser } from "./browser.js";
import { checkPresses, checkTicks } from "./collecting.js";
import { DRIVERS } from "./drivers.js";
import { checkFromDisk } from "./from-disk.js";
import { checkMainJob } from "./main-job.js";

const site = await serve("dist", 0, "/some/sub-path/");
mkdirSync("test-results", { recursive: true });
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(DRIVERS)) {
  for (const check of [checkMainJob, checkFromDisk, checkTicks, checkPresses]) {
    const folder = mkdtempSync(join(tmpdir(), "crowdseg-"));
    const driver = await DRIVERS[name](folder);
    try {
      await check(new Browser(driver, folder), site.url);
      console.log(`${name} ${(await driver.getCapabilities()).getBrowserVersion()}: ${check.name} passed`);
    } finally {
      writeFileSync(`test-results/${name}.png`, await driver.takeScreenshot(), "base64");
      await driver.quit();
      rmSync(folder, { recursive: true });
    }
  }
}
site.stop();
