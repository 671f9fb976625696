// Starts the app from the page's own contents, so that it needs no other file and runs from disk.
(async () => {
  /** @param {string} id */
  const textOf = (id) => document.getElementById(id)?.textContent ?? "";

  /** @param {string} cause */
  function fail(cause) {
    const message = document.createElement("p");
    message.id = "loading";
    message.role = "alert";
    message.textContent = `crowdseg has stopped: ${cause}. Reload the page; work kept in this browser will be back.`;
    document.body.replaceChildren(message);
  }

  /** The page as it was sent, without its project or anything that needs a server. */
  function blankPage() {
    const copy = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));
    copy.querySelectorAll("link[rel=manifest], #project").forEach((element) => element.remove());
    return `<!doctype html>\n${copy.outerHTML}\n`;
  }

  async function compile() {
    const packed = atob(textOf("wasm"));
    const bytes = new Uint8Array(packed.length);
    for (let index = 0; index < bytes.length; index++) bytes[index] = packed.charCodeAt(index);
    const unpacked = new window["xz-decompress"].XzReadableStream(new Blob([bytes]).stream());
    return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
  }

  /** Keeps the hosted app for use offline, and announces a new version once it is kept. */
  async function keepOffline() {
    const workers = navigator.serviceWorker;
    if (!document.querySelector("link[rel=manifest]") || !location.protocol.startsWith("http") || !workers) return;
    if (workers.controller) workers.oncontrollerchange = () => dispatchEvent(new Event("crowdseg:update"));
    const registration = await workers.register("service-worker.js");
    document.onvisibilitychange = () => registration.update().catch(() => undefined);
    await registration.update();
  }

  try {
    const page = blankPage();
    const module = await compile();
    // From disk only a classic worker made from a blob will start. It handles no other message before it is ready.
    const source = `${textOf("glue")};onmessage=({data})=>wasm_bindgen.initSync({module:data})`;
    const address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    const spawnWorker = () => {
      const worker = new Worker(address);
      worker.postMessage(module);
      return worker;
    };
    Object.assign(globalThis, { crowdseg: { fail, spawnWorker, blankPage: () => page, shelf } });
    await wasm_bindgen({ module_or_path: module });
    document.querySelector("#loading:not([role])")?.remove();
    // Offline, or in a private window, the app runs all the same.
    keepOffline().catch(() => undefined);
  } catch (error) {
    fail(`${error}. It needs a browser from 2024 or later`);
  }
})();
