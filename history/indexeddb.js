// The IndexedDB half of indexeddb.py: a function from a database's name to one that runs requests on it.
// Requests and answers are JSON, since one string crosses to Python much faster than many objects do.
// A transaction ends as soon as it is left idle, so each is begun and finished here.
(name) => {
  const VERSION = 1;
  let opened = null;

  const result = (request) => new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

  async function open() {
    const request = indexedDB.open(name, VERSION);
    request.onupgradeneeded = () => {
      const plays = request.result.createObjectStore("plays", { keyPath: "id" });
      plays.createIndex("recent", ["finished", "sort_time", "added"]);
      plays.createIndex("added", "added");
      request.result.createObjectStore("settings", { keyPath: "key" });
    };
    const database = await result(request);
    // Step aside for a newer version in another tab.
    database.onversionchange = () => database.close();
    return database;
  }

  async function begin(mode) {
    const on = (database) => database.transaction(["plays", "settings"], mode, { durability: "strict" });
    try {
      return on(await (opened ??= open()));
    } catch {
      // Browsers close the connections of a page that has slept.
      return on(await (opened = open()));
    }
  }

  const among = (finished) => IDBKeyRange.bound([finished], [finished + 1], false, true);
  const brief = (row) => ({ id: String(row.id), finished: row.finished, play: row.play });

  const REQUESTS = {
    async get({ plays }, { id }) {
      const row = await result(plays.get(id));
      return row ? brief(row) : null;
    },

    count: ({ plays }, { finished }) => result(plays.index("recent").count(among(finished))),

    async stamps({ plays }) {
      const rows = await result(plays.index("recent").getAll(among(1)));
      return rows.reverse().map((row) => [String(row.id), row.modified_at ?? null]);
    },

    async recent({ plays }, { finished, offset, limit }) {
      const index = plays.index("recent");
      if (limit === null) return (await result(index.getAll(among(finished)))).reverse().slice(offset).map(brief);
      const rows = [];
      const walk = index.openCursor(among(finished), "prev");
      let cursor = await result(walk);
      for (let step = offset; cursor && rows.length < limit; step = 1) {
        if (step) {
          cursor.advance(step);
          cursor = await result(walk);
        }
        if (cursor) rows.push(brief(cursor.value));
      }
      return rows;
    },

    settings: ({ settings }) => result(settings.getAll()),

    async write({ plays, settings }, change) {
      const stored = (ids) => Promise.all(ids.map((id) => result(plays.get(id))));
      const found = await stored(change.expect.map(([id]) => id));
      if (change.expect.some(([, modified], at) => (found[at]?.modified_at ?? null) !== modified)) {
        throw new DOMException("Changed elsewhere", "Conflict");
      }
      let last = (await result(plays.index("added").openKeyCursor(null, "prev")))?.key ?? 0;
      for (const id of change.delete) plays.delete(id);
      const replaced = (await stored(change.put.map((row) => row.id))).filter(Boolean);
      const places = new Map(replaced.map((row) => [row.id, row.added]));
      for (const row of change.put) {
        if (!places.has(row.id)) places.set(row.id, ++last);
        plays.put({ ...row, added: places.get(row.id) });
      }
      for (const [key, value] of change.settings) {
        if (value === null) settings.delete(key);
        else settings.put({ key, value });
      }
      return null;
    },
  };

  return async (request, json) => {
    let transaction;
    try {
      transaction = await begin(request === "write" ? "readwrite" : "readonly");
      // A full store shows only here, after every single request has succeeded.
      const committed = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error ?? new DOMException("Aborted", "AbortError"));
      });
      const stores = { plays: transaction.objectStore("plays"), settings: transaction.objectStore("settings") };
      const [value] = await Promise.all([REQUESTS[request](stores, JSON.parse(json)), committed]);
      return JSON.stringify({ value });
    } catch (error) {
      const cause = transaction?.error ?? error;
      try {
        transaction?.abort();
      } catch {
        // It has ended already.
      }
      return JSON.stringify({ error: cause?.name ?? "Error" });
    }
  };
}
