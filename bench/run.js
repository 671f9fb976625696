// Prints the tables of docs/performance.md. Started by scripts/bench. ONLY=speed,scale,steady picks some of them.
import { execFileSync } from "node:child_process";
import { appendFileSync, copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { serve } from "../scripts/static-server.js";
import { Run } from "./browser.js";
import { joined, readAnnotations, repeated, write } from "./corpora.js";

const CROWDSEG = "target/release/crowdseg";
const folder = mkdtempSync(join(tmpdir(), "crowdseg-bench-"));
const [labels, large] = [join(folder, "labels.csv"), join(folder, "large.csv")];
if (process.argv[2]) copyFileSync(process.argv[2], labels);
else writeFileSync(labels, execFileSync(CROWDSEG, ["simulate"], { maxBuffer: 1 << 28 }));
const corpus = readAnnotations(labels);
const site = await serve("dist");

/** @param {(string | number)[]} cells */
const print = (...cells) => console.log(`| ${cells.map((cell) => (typeof cell === "number" ? Math.round(cell).toLocaleString("en") : cell)).join(" | ")} |`);
/** @param {number[]} values */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** @param {string} path */
function native(path) {
  const start = performance.now();
  execFileSync(CROWDSEG, ["table", "fits", path], { stdio: "ignore" });
  return performance.now() - start;
}

async function speed() {
  const peer = 1000 * Number(execFileSync(".tools/peer/bin/python", ["bench/peer.py", labels]));
  const [fits, wholes, flips] = /** @type {number[][]} */ ([[], [], []]);
  for (let repeat = 0; repeat < 5; repeat++) {
    const run = await Run.start(site.url);
    const { fit, whole } = await run.drop(labels);
    fits.push(fit);
    wholes.push(whole);
    await run.visit("#/conversation/1/20");
    flips.push(await run.flip());
    await run.browser.close();
  }
  print("Median of five", "ms", "Times faster");
  print("crowd-kit's DawidSkene (once)", peer, "");
  /** @type {[string, number[]][]} */
  const lines = [["Browser: the fits", fits], ["Browser: drop to figures", wholes], ["Command line: read and fit", fits.map(() => native(labels))]];
  for (const [name, times] of lines) print(name, median(times), peer / median(times));
  print("Browser: flipped vote to redrawn plot", median(flips), "");
  print("First load, gzipped (kB)", gzipSync(readFileSync("dist/index.html")).length / 1000, "");
  print("Single file (kB)", readFileSync("dist/crowdseg.html").length / 1000, "");
}

async function scale() {
  const corpora = {
    "10 times the corpus": repeated(corpus, 10),
    "100 times": repeated(corpus, 100),
    "100,000 utterances": joined(corpus, 100_000),
    "1,000,000 utterances": joined(corpus, 1_000_000),
    "100,000, one enormous segment": joined(corpus, 100_000, true),
    "1,000,000, one enormous segment": joined(corpus, 1_000_000, true),
    "About 1,000 annotators, 500 conversations": repeated(corpus, 10, 111),
  };
  print("Corpus", "Fits (ms)", "Drop to figures (ms)", "Longest task (ms)", "Peak memory (MB)", "Command line (ms)");
  for (const [name, annotations] of Object.entries(corpora)) {
    write(large, annotations);
    const run = await Run.start(site.url);
    const { fit, whole } = await run.drop(large);
    await run.visit("#/conversation/1");
    await run.settle();
    for (const view of ["overview", "annotators", "intervals", "agreement", "methods", "files", "export"]) await run.visit(`#/${view}`);
    const [{ longest }, peak] = [await run.probe(), await run.memory("VmHWM")];
    await run.browser.close();
    print(name, fit, whole, longest || "under 50", peak, native(large));
  }
}

async function steady() {
  const run = await Run.start(site.url);
  for (let drop = 1; drop <= 50; drop++) {
    // Each drop is another corpus under the same name, so that it is really fitted and replaces the last.
    copyFileSync(labels, large);
    appendFileSync(large, `extra,a,${drop + 1},1\n`);
    await run.drop(large);
    if (drop === 10 || drop === 30 || drop === 50) print(`Memory after ${drop} drops (MB)`, await run.memory("VmRSS"));
  }
  write(large, joined(corpus, 1_000_000));
  await run.choose(large);
  print("Cancel during a fit (ms)", await run.cancel());
  await run.browser.close();
}

console.log(`${cpus().length} cores, ${cpus()[0].model}`);
try {
  for (const part of [speed, scale, steady]) if (process.env.ONLY?.includes(part.name) ?? true) await part();
} finally {
  site.stop();
  rmSync(folder, { recursive: true });
}
