// Keeps the snapshot of Python's memory, in a database apart from the history. It is only a cache.
// IndexedDB and not the Cache API, from which WebKit sometimes never finished reading it.

const SITE = new URL(".", location.href).href;

async function inStore(mode, use) {
  const opening = indexedDB.open("wonderpad-snapshot");
  opening.onupgradeneeded = () => opening.result.createObjectStore("snapshots");
  await new Promise((resolve, reject) => {
    opening.onsuccess = resolve;
    opening.onerror = () => reject(opening.error);
  });
  const transaction = opening.result.transaction("snapshots", mode);
  const request = use(transaction.objectStore("snapshots"));
  opening.result.close();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

// Any one changed word changes it, and it takes a fraction of SHA-256's time.
function checksum(bytes) {
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
  let sum = bytes.length;
  for (let at = 0; at < words.length; at++) sum = (Math.imul((sum << 5) | (sum >>> 27), 16777619) + words[at]) | 0;
  return bytes.subarray(words.length << 2).reduce((total, byte) => Math.imul(total, 31) + byte, sum);
}

// `parts` is a list of byte arrays. `fits` says for which version, browser and time zone they were made.
// A Blob is read with fewer copies, but Safari refuses to store one in a private window.
export const saveSnapshot = (fits, parts, { asBlobs }) => inStore("readwrite", (store) => {
  parts.forEach((part, at) => store.put(asBlobs ? new Blob([part]) : part, [SITE, at]));
  return store.put({ fits, checksums: parts.map(checksum) }, [SITE]);
});

export const dropSnapshot = () => inStore("readwrite", (store) => store.delete(IDBKeyRange.bound([SITE], [SITE, []])));

// A promise for each part, or nothing where there is no snapshot that fits.
export async function readSnapshot(fits) {
  const about = await inStore("readonly", (store) => store.get([SITE]));
  if (about?.fits !== fits) return void (about && (await dropSnapshot()));
  return about.checksums.map(async (expected, at) => {
    const kept = await inStore("readonly", (store) => store.get([SITE, at]));
    const part = kept instanceof Blob ? new Uint8Array(await kept.arrayBuffer()) : kept;
    if (checksum(part) !== expected) throw new Error("The snapshot is damaged");
    return part;
  });
}
