/* exported shelf */
// Work kept in IndexedDB. Each key has a revision, and a write that has not seen the latest one is refused, so that
// two tabs cannot overwrite each other.
const shelf = (() => {
  const STORE = "work";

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
   * Runs `work` in one transaction. Only a write creates the database; without one, the result is undefined.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => Promise<T>} work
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
      });
      return (await Promise.all([work(transaction.objectStore(STORE)), committed]))[0];
    } finally {
      database.close();
    }
  }

  return {
    /**
     * @param {string} key
     * @param {string[]} parts
     * @returns {Promise<unknown[] | undefined>} The revision, and then each part.
     */
    read: (key, parts) =>
      transact("readonly", (store) => Promise.all(["revision", ...parts].map((part) => done(store.get([key, part]))))),

    /**
     * @param {string} key
     * @param {string | undefined} seen The revision that this tab last read or wrote, "" for none, or undefined to write regardless.
     * @param {Record<string, unknown> | undefined} parts Those to replace; undefined removes them all.
     * @returns {Promise<string | undefined>} The new revision, or undefined if there was a newer one.
     */
    write: (key, seen, parts) =>
      transact("readwrite", async (store) => {
        if (seen !== undefined && seen !== ((await done(store.get([key, "revision"]))) ?? "")) return undefined;
        if (!parts) {
          store.delete(IDBKeyRange.bound([key], [key, []]));
          return "";
        }
        const revision = `${Date.now()} ${Math.random()}`;
        for (const [part, value] of Object.entries({ ...parts, revision })) store.put(value, [key, part]);
        return revision;
      }),
  };
})();
