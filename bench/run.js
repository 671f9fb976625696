// Prints the tables of docs/performance.md. Started by scripts/bench, which says what it takes.
import { execFileSync } from "node:child_process";
import { appendFileSync, copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { serve } from "../scripts/static-server.js";
import { Run } from "./browser.js";
import { joined, readAnnotations, repeated, write, writeTranscribed } from "./corpora.js";

const CROWDSEG = "target/release/crowdseg";
const PYTHON = process.env.PEER_PYTHON || ".tools/peer/bin/python";
const isQuick = Boolean(process.env.QUICK);
/** Fresh browsers for each median. */
const REPEATS = isQuick ? 3 : 5;
/** About as long as it takes to read the Overview. */
const READING_MILLISECONDS = 5000;
const second = process.argv[3];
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

/** @param {string[]} words */
function native(...words) {
  const start = performance.now();
  execFileSync(CROWDSEG, words, { stdio: "ignore" });
  return performance.now() - start;
}

/**
 * Milliseconds of processor time, which other work on the machine changes less than it does the wait.
 * @param {string[]} words
 */
function nativeProcessorTime(...words) {
  const script = 'TIMEFORMAT="%3U %3S"; { time "$@" >/dev/null 2>&1; } 2>&1';
  const times = execFileSync("bash", ["-c", script, "bash", CROWDSEG, ...words], { encoding: "utf8", env: { ...process.env, LC_ALL: "C" } });
  return times.split(" ").reduce((total, seconds) => total + 1000 * Number(seconds), 0);
}

/**
 * The median of each of the times that `measure` takes in a fresh browser.
 * @param {number} pause
 * @param {(run: Run) => Promise<Record<string, number>>} measure
 */
async function medians(pause, measure, repeats = REPEATS) {
  /** @type {Record<string, number>[]} */
  const runs = [];
  for (let repeat = 0; repeat < repeats; repeat++) {
    const run = await Run.start(site.url, pause);
    runs.push(await measure(run).finally(() => run.browser.close()));
  }
  return Object.fromEntries(Object.keys(runs[0]).map((name) => [name, median(runs.map((run) => run[name]))]));
}

/**
 * Drops a corpus, stays on the Overview for a while, and then opens each view as soon as the last is finished.
 * @param {string} path
 * @param {number} stay
 * @returns {(run: Run) => Promise<Record<string, number>>}
 */
const dropAndTour = (path, stay) => async (run) => {
  const times = await run.drop(path);
  await run.page.waitForTimeout(stay);
  return { ...times, ...Object.fromEntries((await run.tour()).map(({ view, wait }) => [`#/${view}`, wait])) };
};

async function speed() {
  const peer = 1000 * median([1, 2, 3].map(() => Number(execFileSync(PYTHON, ["bench/peer.py", labels]))));
  const atOnce = await medians(0, async (run) => {
    const times = await run.drop(labels);
    await run.visit("#/conversation/1/20");
    return { ...times, flip: await run.flip(), ready: (await run.probe()).ready };
  });
  const corpora = second ? [labels, second] : [labels];
  /** For each corpus, a tour that starts at once and one that starts after reading. */
  const tours = [];
  for (const path of corpora) {
    tours.push(await medians(1000, dropAndTour(path, 0)), await medians(1000, dropAndTour(path, READING_MILLISECONDS), isQuick ? 1 : REPEATS));
  }

  print(`Median of ${REPEATS}`, "ms", "Times faster");
  print("crowd-kit's DawidSkene", peer, "");
  const lines = {
    "Drop to finished Overview, a second after the page is up": tours[0].finished,
    "Drop to finished Overview, as soon as it is up": atOnce.finished,
    "Drop to first figures, a second after": tours[0].figures,
    "Drop to first figures, as soon as it is up": atOnce.figures,
    "The fits, a second after": tours[0].fit,
    "The fits, as soon as it is up": atOnce.fit,
    "Command line: read and fit": median([1, 2, 3, 4, 5].map(() => native("table", "fits", labels))),
  };
  for (const [name, time] of Object.entries(lines)) print(name, time, (peer / time).toFixed(1));
  print("First flipped vote to redrawn plot", atOnce.flip, "");
  print("Opening the page", atOnce.ready, "");
  print("First load, gzipped (kB)", gzipSync(readFileSync("dist/index.html")).length / 1000, "");
  print("Single file (kB)", readFileSync("dist/crowdseg.html").length / 1000, "");

  console.log();
  print("Wait (ms)", ...corpora.flatMap((path) => [`${basename(path)}, at once`, `After ${READING_MILLISECONDS / 1000} s on the Overview`]));
  print("Drop to finished Overview", ...tours.map((tour) => tour.finished));
  for (const view of Object.keys(tours[0]).filter((name) => name.startsWith("#"))) print(view, ...tours.map((tour) => tour[view]));
  print("`export zip`, processor time", ...corpora.flatMap((path) => [nativeProcessorTime("export", "zip", path, "--out", join(folder, "zip")), ""]));
}

/**
 * @param {string} path
 * @param {number} annotators
 * @param {number} utterances
 */
function simulate(path, annotators, utterances) {
  // The simulator takes at most 5,000 of each kind.
  const spammers = Math.max(0, annotators - 5000);
  const flags = `--conversations 1 --annotators ${annotators - spammers} --spammers ${spammers} --utterances ${utterances}`;
  writeFileSync(path, execFileSync(CROWDSEG, ["simulate", ...flags.split(" ")], { maxBuffer: 1 << 28 }));
}

/** CORPUS=text picks those whose names hold it. */
async function scale() {
  const corpora = {
    "10 times the corpus": () => write(large, repeated(corpus, 10)),
    "100 times": () => write(large, repeated(corpus, 100)),
    "One conversation of 1,000,000 utterances": () => write(large, joined(corpus, 1_000_000)),
    "The same with one enormous segment": () => write(large, joined(corpus, 1_000_000, true)),
    "10,000 annotators on 300 utterances": () => simulate(large, 10_000, 300),
    "2,000,000 transcribed utterances": () => writeTranscribed(large, 2_000_000),
  };
  print("Corpus", "Drop to figures (ms)", "To finished Overview (ms)", "Longest task: drop (ms)", "In any view (ms)", "Peak memory (MB)", "`table fits` (ms)", "`fit` (ms)");
  for (const [name, make] of Object.entries(corpora).filter(([name]) => name.includes(process.env.CORPUS ?? ""))) {
    make();
    const run = await Run.start(site.url);
    const { figures, finished } = await run.drop(large);
    const { longest } = await run.probe();
    const visits = await run.tour();
    const peak = await run.memory("VmHWM");
    await run.browser.close();
    const slowest = visits.toSorted((a, b) => b.longest - a.longest).slice(0, 3).map((visit) => `${visit.view} ${Math.round(visit.longest)}`);
    print(name, figures, finished, longest, slowest.join(", "), peak, native("table", "fits", large), native("fit", large));
  }
}

async function crowds() {
  print("Annotators on 300 utterances", "Zip in the app (ms)", "Zip (ms)", "Workbook (ms)");
  for (const annotators of [200, 1000, 2000]) {
    simulate(large, annotators, 300);
    const run = await Run.start(site.url);
    await run.drop(large);
    const inApp = await run.export("Download zip");
    await run.browser.close();
    print(annotators, inApp, ...["zip", "workbook"].map((format) => native("export", format, large, "--out", join(folder, format))));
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
  for (const part of isQuick ? [speed] : [speed, scale, crowds, steady]) if (process.env.ONLY?.includes(part.name) ?? true) await part();
} finally {
  site.stop();
  rmSync(folder, { recursive: true });
}
