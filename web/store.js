/* exported store */
// Work kept in IndexedDB. Each key has a revision, and a write that has not seen the latest one is refused, so that
// two tabs cannot overwrite each other.
const store = (() => {
  const STORE = "work";
  // The page does not answer while the browser copies a record, so no record is much larger than this.
  const PIECE_BYTES = 4e6;
  const TAB_LIFE_MILLISECONDS = 30 * 24 * 3600e3;
  const tabs = new BroadcastChannel("crowdseg");

  /**
   * @template T
   * @param {IDBRequest<T>} request
   * @returns {Promise<T>}
   */
  const done = (request) =>
    new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });

  /**
   * Blobs are stored as their bytes, because WebKit stores no blob in a private window. Those of a large one are added
   * to `pieces`, and their positions there stand in its place.
   * @param {unknown} value
   * @param {ArrayBuffer[]} pieces
   * @returns {Promise<unknown>}
   */
  async function withBytes(value, pieces) {
    if (Array.isArray(value)) return Promise.all(value.map((item) => withBytes(item, pieces)));
    if (!(value instanceof Blob)) return value;
    if (value.size <= PIECE_BYTES) return value.arrayBuffer();
    const positions = [];
    for (let start = 0; start < value.size; start += PIECE_BYTES) {
      const bytes = await value.slice(start, start + PIECE_BYTES).arrayBuffer();
      positions.push(pieces.push(bytes) - 1);
    }
    return { pieces: positions };
  }

  /**
   * @param {unknown} value
   * @param {(position: number) => Promise<ArrayBuffer | undefined>} readPiece
   * @returns {Promise<unknown>}
   */
  async function withBlobs(value, readPiece) {
    if (Array.isArray(value)) return Promise.all(value.map((item) => withBlobs(item, readPiece)));
    if (value instanceof ArrayBuffer) return new Blob([value]);
    if (!(value instanceof Object && "pieces" in value)) return value;
    const blobs = [];
    for (const position of /** @type {number[]} */ (value.pieces)) {
      const bytes = await readPiece(position);
      if (!bytes) throw new Error("a piece of the stored work is missing");
      blobs.push(new Blob([bytes]));
    }
    return new Blob(blobs);
  }

  /**
   * Runs `work` in one transaction. Only a write creates the database; without one, the result is undefined.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(objects: IDBObjectStore) => Promise<T>} work
   */
  async function transact(mode, work) {
    const opening = indexedDB.open("crowdseg", 1);
    let isAbsent = false;
    opening.onupgradeneeded = () => {
      isAbsent = mode === "readonly";
      if (isAbsent) opening.transaction?.abort();
      else opening.result.createObjectStore(STORE);
    };
    const database = await done(opening).catch((error) => (isAbsent ? undefined : Promise.reject(error)));
    if (!database) return undefined;
    try {
      const transaction = database.transaction(STORE, mode);
      const committed = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
        // WebKit may leave a failed transaction open for ever.
        transaction.onerror = (event) => reject(/** @type {IDBRequest} */ (event.target).error);
      });
      const result = work(transaction.objectStore(STORE));
      // Or the parts that were written before a failure would be committed without the rest.
      result.catch(() => transaction.error ?? transaction.abort());
      return (await Promise.all([result, committed]))[0];
    } finally {
      database.close();
    }
  }

  /**
   * Whether a key has work, this tab's own texts, or the choice to keep nothing.
   * @param {string} key
   */
  async function isInUse(key) {
    if (await transact("readonly", (objects) => done(objects.get([key, "revision"])))) return true;
    return sessionStorage.getItem(key) !== null || localStorage.getItem(`crowdseg keep ${key}`) === "false";
  }

  return {
    /**
     * The key to this page's work: its path, and a saved page's id. A hosted folder and its `crowdseg.html` are one app, with
     * one key. Earlier releases gave each its own, so one that is in use stays so, and where both are, each keeps its own.
     */
    async keyOfPage() {
      const id = document.getElementById("project")?.dataset.id ?? "";
      const own = location.pathname.replace(/index\.html$/, "");
      const folder = own.replace(/\/crowdseg\.html$/, "/");
      if (location.protocol === "file:" || !folder.endsWith("/")) return `${own}#${id}`;
      for (const path of new Set([own, folder, `${folder}crowdseg.html`])) {
        // A storage that is denied is reported when the work is read.
        if (await isInUse(`${path}#${id}`).catch(() => false)) return `${path}#${id}`;
      }
      return `${folder}#${id}`;
    },

    /**
     * @param {string} key
     * @param {string[]} parts
     * @returns {Promise<unknown[] | undefined>}
     */
    read: (key, parts) =>
      transact("readonly", (objects) => {
        /** @param {string} part */
        const readPart = async (part) => withBlobs(await done(objects.get([key, part])), (position) => done(objects.get([key, part, position])));
        return Promise.all(parts.map(readPart));
      }),

    /**
     * @param {string} key
     * @param {string} seen The revision that this tab last read or wrote, or "" for none.
     * @param {Record<string, unknown> | undefined} parts Those to replace; undefined removes them all.
     * @returns {Promise<boolean>} False if there was a newer revision.
     */
    async write(key, seen, parts) {
      // A transaction ends when it waits for anything else, so the blobs are read first.
      const records = await Promise.all(
        Object.entries(parts ?? {}).map(async ([part, value]) => {
          /** @type {ArrayBuffer[]} */
          const pieces = [];
          return { part, value: await withBytes(value, pieces), pieces };
        }),
      );
      const isDone = await transact("readwrite", async (objects) => {
        if (seen !== ((await done(objects.get([key, "revision"]))) ?? "")) return false;
        if (!parts) objects.delete(IDBKeyRange.bound([key], [key, []]));
        for (const { part, value, pieces } of records) {
          objects.delete(IDBKeyRange.bound([key, part, 0], [key, part, Infinity]));
          objects.put(value, [key, part]);
          for (const [position, bytes] of pieces.entries()) await done(objects.put(bytes, [key, part, position]));
        }
        return true;
      });
      if (isDone) tabs.postMessage(key);
      return Boolean(isDone);
    },

    /** @param {string} own */
    async sweep(own) {
      /** @param {IDBObjectStore} objects */
      async function stale(objects) {
        const keys = /** @type {string[][]} */ (await done(objects.getAllKeys(IDBKeyRange.bound(["tab "], ["tab!"]))));
        const others = keys.filter(([key, part]) => key !== own && part === "written");
        const times = await Promise.all(others.map((key) => done(objects.get(key))));
        return others.filter((_, at) => Date.now() - times[at] > TAB_LIFE_MILLISECONDS).map(([key]) => key);
      }
      // A storage that is denied is reported when the work is read.
      const keys = await transact("readonly", stale).catch(() => undefined);
      for (const key of keys ?? []) await transact("readwrite", async (objects) => objects.delete(IDBKeyRange.bound([key], [key, []])));
    },

    // A browser may refuse, and the work is then kept as well as it can be.
    persist: () => void navigator.storage?.persist?.().catch(() => undefined),

    /**
     * @param {string[]} keys
     * @param {() => void} listener
     */
    watch(keys, listener) {
      tabs.onmessage = ({ data }) => keys.includes(data) && listener();
      // A tab that was asleep, or was opened from disk, may have missed a message.
      for (const event of ["focus", "storage"]) addEventListener(event, () => listener());
    },
  };
})();
