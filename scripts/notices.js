// Writes NOTICES.txt, which goes out in the app and in the wheels: notices-head.txt, and then the licence of every crate.
// Run it from the project's root when a dependency changes. It needs: cargo install cargo-about --features cli
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";

/** @typedef {{ name: string, version: string, authors: string[] }} Crate */

const words = ["about", "generate", "--workspace", "--frozen", "--fail", "--config=scripts/about.toml", "--format=json"];
execFileSync("cargo", ["fetch", "--locked"], { stdio: "inherit" });
/** @type {{ licenses: { id: string, text: string, used_by: { crate: Crate }[] }[] }} */
const { licenses } = JSON.parse(execFileSync("cargo", words, { encoding: "utf8", maxBuffer: 1 << 28, stdio: ["ignore", "pipe", "inherit"] }));

/** @type {Map<string, { text: string, crates: Set<string> }>} */
const groups = new Map();
for (const { id, text: found, used_by } of licenses) {
  for (const { crate } of used_by) {
    // A crate that comes without a licence file gets the standard text, with a blank for its authors.
    const authors = crate.authors.map((author) => author.replace(/ *<.*/, "")).join(", ") || `the authors of ${crate.name}`;
    // Copies of the Apache licence differ in their layout, and in the holders that their appendix names. Those go in the list.
    const isApache = id === "Apache-2.0";
    const holders = (isApache && found.match(/(?<=^ *)Copyright (?!.yyyy).*/gm)) || [];
    const text = isApache ? readFileSync("LICENSE-APACHE", "utf8") : found.replace("<year> <copyright holders>", authors);
    const key = text.replace(/\s/g, "");
    const group = groups.get(key) ?? { text, crates: new Set() };
    group.crates.add(`${[`* ${crate.name} v${crate.version}`, ...holders].join("\n    ")}\n`);
    groups.set(key, group);
  }
}

const sections = [...groups.values()].map(({ text, crates }) => `${[...crates].sort().join("")}\n${text.replace(/^\s*\n/, "").trimEnd()}\n`);
const all = [readFileSync("scripts/notices-head.txt", "utf8"), ...sections].join(`\n${"=".repeat(80)}\n`);
writeFileSync("NOTICES.txt", all.replaceAll("\r\n", "\n"));
