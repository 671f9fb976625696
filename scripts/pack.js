// The last step of scripts/build, and of Trunk: puts the styles, the scripts and the wasm inside the page.
//
// The hosted app and the single file are then the same page, which can hand out copies of itself.
import { createHash } from "node:crypto";
import { copyFileSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve, sep } from "node:path";
import { buffer } from "node:stream/consumers";
import lzma from "lzma-native";

const isRelease = process.env.TRUNK_PROFILE === "release";

/** @param {string} name */
const staged = (name) => join(process.env.TRUNK_STAGING_DIR ?? "dist/.stage", name);
/** @param {string} path */
const read = (path) => readFileSync(path, "utf8").replaceAll("\r\n", "\n");
/** @param {string} text */
const digest = (text) => createHash("sha256").update(text).digest("base64");

const template = read(staged("index.html"));
/** Whether this is a debug build under `trunk serve`, which adds a script that reloads the page after each change. */
const reloads = !isRelease && template.includes("__TRUNK_ADDRESS__");

function styles() {
  const names = readdirSync("style").filter((name) => name !== "base.css");
  const css = ["base.css", ...names.sort()].map((name) => read(join("style", name))).join("");
  return css.replace(/\/\*.*?\*\//gs, "").replace(/\s*\n\s*/g, " ");
}

/** @param {string[]} scripts */
function policy(scripts) {
  const hashes = scripts.map((script) => `'sha256-${digest(script)}'`).join(" ");
  return [
    "default-src 'none'",
    // Trunk rewrites its reloading script as it serves it, so no hash can name that.
    `script-src 'wasm-unsafe-eval' ${reloads ? "'unsafe-inline'" : hashes}`,
    ...(reloads ? ["connect-src 'self'"] : []),
    "style-src 'unsafe-inline'",
    "worker-src 'self' blob:",
    "img-src 'self' blob: data:",
    "media-src blob:",
    "manifest-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

/**
 * Panics name their source files, and the app must not tell where on this machine those lie. scripts/build has the compiler
 * rename them. Trunk cannot, so here they are overwritten, which moves no other byte.
 * @param {Buffer} module
 */
function hidePaths(module) {
  const { CARGO_HOME, RUSTUP_HOME, CARGO_TARGET_DIR } = process.env;
  const folders = [CARGO_HOME ?? join(homedir(), ".cargo"), RUSTUP_HOME ?? join(homedir(), ".rustup"), CARGO_TARGET_DIR ?? "target"];
  for (const path of folders.map((folder) => Buffer.from(resolve(folder) + sep))) {
    for (let at = module.indexOf(path); at >= 0; at = module.indexOf(path, at + 1)) module.fill("_", at, at + path.length - 1);
  }
}

const [wasmPath, gluePath] = [staged("crowdseg-app_bg.wasm"), staged("crowdseg-app.js")];
const module = readFileSync(wasmPath);
hidePaths(module);
const leak = isRelease && [process.cwd(), homedir()].find((path) => module.includes(path + sep));
if (leak) throw new Error(`The app holds the path ${leak}. Build it with scripts/build, which replaces such paths.`);
// xz packs the wasm a quarter smaller than gzip does, which more than pays for its decoder.
const packed = await buffer(lzma.createCompressor({ preset: isRelease ? 6 : 0 }).end(module));
const [wasm, decoder] = [packed.toString("base64"), read("node_modules/xz-decompress/dist/package/xz-decompress.min.js")];
const [glue, boot] = [read(gluePath), ["store", "secret", "boot"].map((name) => read(`web/${name}.js`)).join("")];
const guard = read("web/guard.js");
const head = `<meta http-equiv="Content-Security-Policy" content="${policy([guard, decoder, glue, boot])}" />
<script>${guard}</script>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(read("web/icon.svg"))}" />
<style>${styles()}</style>`;
const notices = `crowdseg is under the MIT licence or, at your option, the Apache License 2.0.
Both are below, with the notices of the data and the code that it contains.

${read("LICENSE-MIT")}
${"=".repeat(80)}
${read("NOTICES.txt")}`;
const body = `<script id="notices" type="text/plain">${notices}</script>
<script id="wasm" type="application/octet-stream">${wasm}</script>
<script>${decoder}</script>
<script id="glue">${glue}</script>
<script>${boot}</script>`;

const parts = [head, body];
const page = template.replace(/<!--.*?-->/gs, () => parts.shift() ?? "");
writeFileSync(staged("crowdseg.html"), page);
const version = digest(page);
const manifest = `<link rel="manifest" href="manifest.webmanifest" data-version="${version}" />`;
// The manifest starts the service worker, which would answer each of Trunk's reloads with the page before.
writeFileSync(staged("index.html"), reloads ? page : page.replace("</head>", `${manifest}</head>`));
writeFileSync(staged("service-worker.js"), read("web/service-worker.js").replace("{{version}}", version));
for (const name of ["manifest.webmanifest", "icon.svg"]) copyFileSync(join("web", name), staged(name));
for (const path of [wasmPath, gluePath]) rmSync(path);
