// The last step of scripts/build, and of Trunk: puts the styles, the scripts and the wasm inside the page.
//
// The hosted app and the single file are then the same page, which can hand out copies of itself.
import { createHash } from "node:crypto";
import { copyFileSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, sep } from "node:path";
import { buffer } from "node:stream/consumers";
import lzma from "lzma-native";

const isRelease = process.env.TRUNK_PROFILE === "release";

/** @param {string} name */
const staged = (name) => join(process.env.TRUNK_STAGING_DIR ?? "dist/.stage", name);
/** @param {string} path */
const read = (path) => readFileSync(path, "utf8").replaceAll("\r\n", "\n");
/** @param {string} text */
const digest = (text) => createHash("sha256").update(text).digest("base64");

function styles() {
  const names = readdirSync("style").filter((name) => name !== "base.css");
  const css = ["base.css", ...names.sort()].map((name) => read(join("style", name))).join("");
  return css.replace(/\/\*.*?\*\//gs, "").replace(/\s*\n\s*/g, " ");
}

/** @param {string[]} scripts */
function policy(scripts) {
  return [
    "default-src 'none'",
    `script-src 'wasm-unsafe-eval' ${scripts.map((script) => `'sha256-${digest(script)}'`).join(" ")}`,
    "style-src 'unsafe-inline'",
    "worker-src 'self' blob:",
    "img-src 'self' blob: data:",
    "media-src blob:",
    "manifest-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

const [wasmPath, gluePath] = [staged("crowdseg-app_bg.wasm"), staged("crowdseg-app.js")];
const module = readFileSync(wasmPath);
const ownPaths = [process.cwd(), join(homedir(), ".cargo"), join(homedir(), ".rustup"), process.env.CARGO_HOME];
const leak = isRelease && ownPaths.find((path) => path && module.includes(path + sep));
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
const body = `<script id="wasm" type="application/octet-stream">${wasm}</script>
<script>${decoder}</script>
<script id="glue">${glue}</script>
<script>${boot}</script>`;

const parts = [head, body];
const page = read(staged("index.html")).replace(/<!--.*?-->/gs, () => parts.shift() ?? "");
writeFileSync(staged("crowdseg.html"), page);
const version = digest(page);
const manifest = `<link rel="manifest" href="manifest.webmanifest" data-version="${version}" />`;
writeFileSync(staged("index.html"), page.replace("</head>", `${manifest}</head>`));
writeFileSync(staged("service-worker.js"), read("web/service-worker.js").replace("{{version}}", version));
for (const name of ["manifest.webmanifest", "icon.svg"]) copyFileSync(join("web", name), staged(name));
for (const path of [wasmPath, gluePath]) rmSync(path);
