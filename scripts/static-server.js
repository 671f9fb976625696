// Serves a folder on this machine alone. Usage: node scripts/static-server.js FOLDER PORT [/PREFIX/]
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".webmanifest": "application/manifest+json",
};

/**
 * @param {string} folder
 * @param {number} port 0 takes any free one.
 * @param {string} prefix The path under which the folder appears.
 * @returns {Promise<{ url: string, stop: () => void }>}
 */
export function serve(folder, port = 0, prefix = "/") {
  const server = createServer(async (request, response) => {
    const path = (request.url ?? "").split("?")[0];
    const name = path.slice(prefix.length) || "index.html";
    const isOurs = path.startsWith(prefix) && /^\w[\w.-]*$/.test(name);
    const content = isOurs ? await readFile(join(folder, name)).catch(() => undefined) : undefined;
    response.writeHead(content ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "text/plain" });
    response.end(content);
  });
  return new Promise((resolve, reject) => {
    server.on("error", reject).listen(port, "127.0.0.1", () => {
      const address = /** @type {import("node:net").AddressInfo} */ (server.address());
      resolve({ url: `http://127.0.0.1:${address.port}${prefix}`, stop: () => server.close().closeAllConnections() });
    });
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [folder, port, prefix] = process.argv.slice(2);
  try {
    console.log(`crowdseg is at ${(await serve(folder, Number(port), prefix)).url}`);
  } catch (error) {
    console.error(`Cannot serve on port ${port} (${error}). Choose another: scripts/serve PORT`);
    process.exitCode = 1;
  }
}
