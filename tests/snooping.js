// What another page that is opened from disk can read of the browser's storage.

/** Runs in that page, and gives every key and value as text. */
export async function everythingStored() {
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const text = (value) => (value instanceof ArrayBuffer ? new TextDecoder().decode(value) : Array.isArray(value) ? value.map(text).join(" ") : String(value));
  const found = [JSON.stringify([{ ...localStorage }, { ...sessionStorage }, history.state])];
  for (const { name } of await indexedDB.databases()) {
    const database = await done(indexedDB.open(name));
    for (const store of database.objectStoreNames) {
      const objects = database.transaction(store).objectStore(store);
      found.push(text(await Promise.all([done(objects.getAllKeys()), done(objects.getAll())])));
    }
    database.close();
  }
  return found.join(" ");
}
