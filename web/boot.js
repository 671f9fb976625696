// Starts the app from the page's own contents, so that it needs no other file and runs from disk.
(async () => {
  dispatchEvent(new Event("crowdseg:boot"));
  // The address says which rows to show. A position that the browser restored would show others.
  history.scrollRestoration = "manual";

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

  /**
   * Safari lets a page copy only during a click, so the text is promised then and may come later.
   * @param {Promise<string>} text
   */
  function copy(text) {
    const blob = text.then((text) => new Blob([text], { type: "text/plain" }));
    // The write below fails with it, and tells the caller.
    blob.catch(() => undefined);
    return navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  }

  /** The page as it was sent, without its project or anything that needs a server. */
  function blankPage() {
    const clone = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));
    clone.querySelectorAll("link[rel=manifest], #project").forEach((element) => element.remove());
    return `<!doctype html>\n${clone.outerHTML}\n`;
  }

  /** The app's WebAssembly. Its packing has a checksum, so this fails if any of it has changed. */
  async function unpack() {
    const packed = atob(textOf("wasm"));
    const bytes = new Uint8Array(packed.length);
    for (let index = 0; index < bytes.length; index++) bytes[index] = packed.charCodeAt(index);
    const unpacked = new window["xz-decompress"].XzReadableStream(new Blob([bytes]).stream());
    return new Response(unpacked).arrayBuffer();
  }

  /** Keeps the hosted app for use offline, and announces a new version once it is kept. */
  async function keepOffline() {
    const workers = navigator.serviceWorker;
    const version = document.querySelector("link[rel=manifest]")?.getAttribute("data-version");
    if (!version || !location.protocol.startsWith("http") || !workers) return;
    // A new version can take over before this page runs any script, so versions are compared at the start too.
    const askVersion = () => workers.controller?.postMessage("version");
    workers.onmessage = ({ data }) => data === version || dispatchEvent(new Event("crowdseg:update"));
    workers.oncontrollerchange = askVersion;
    askVersion();
    const registration = await workers.register("service-worker.js");
    document.onvisibilitychange = () => document.hidden || registration.update().catch(() => undefined);
    await registration.update();
  }

  try {
    const page = blankPage();
    // Where storage is denied there is no work to recover.
    if (location.protocol === "file:") await tabSecret.recover().catch(() => undefined);
    const wasm = await unpack().catch(() => undefined);
    // The decoder itself needs WebAssembly. Where that is missing, the browser is at fault.
    if ((!wasm || typeof wasm_bindgen !== "function") && "WebAssembly" in globalThis) return dispatchEvent(new Event("crowdseg:damaged"));
    const module = await WebAssembly.compile(wasm ?? new ArrayBuffer(0));
    // From disk only a classic worker made from a blob will start. It handles no other message before it is ready.
    const source = `${textOf("glue")};onmessage=({data})=>wasm_bindgen.initSync({module:data})`;
    const address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    const spawnWorker = () => {
      const worker = new Worker(address);
      worker.postMessage(module);
      return worker;
    };
    const key = await store.keyOfPage();
    const crowdseg = { fail, spawnWorker, blankPage: () => page, copy, store, storageKey: () => key, tabSecret: tabSecret.get };
    Object.assign(globalThis, { crowdseg });
    await wasm_bindgen({ module_or_path: module });
    document.querySelector("#loading:not([role])")?.remove();
    // Offline, or in a private window, the app runs all the same.
    keepOffline().catch(() => undefined);
  } catch (error) {
    fail(`${error}. It needs a browser from 2024 or later`);
  }
})();
