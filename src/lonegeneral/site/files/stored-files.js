// The data folder as the browser keeps it, in IndexedDB.
//
//   chunks   [path, index] -> {path, index, commit, bytes}
//   meta     "owner" -> the one tab that may write;  "state" -> {commit, sizes: {path: bytes}}
//
// Every later release must read this layout.

export const CHUNK = 16_384;
export const EMPTY = { commit: 0, sizes: {} };
export const chunksOf = (path, first = 0) => IDBKeyRange.bound([path, first], [path, Infinity]);

export const result = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

export const ended = (transaction) => new Promise((resolve, reject) => {
  transaction.oncomplete = resolve;
  transaction.onabort = () => reject(transaction.error ?? new DOMException("Storing was stopped.", "AbortError"));
});

// Two sites on one host, such as two GitHub Pages, each have their own.
export function openFiles(base) {
  const request = indexedDB.open(`lonegeneral ${base}`, 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("chunks", { keyPath: ["path", "index"] }).createIndex("commit", "commit");
    request.result.createObjectStore("meta");
  };
  return result(request);
}

// From now on, only this tab's writes are taken.
export async function takeOver(db, owner) {
  const transaction = db.transaction("meta", "readwrite");
  transaction.objectStore("meta").put(owner, "owner");
  await ended(transaction);
}

export const ownerOf = (db) => result(db.transaction("meta").objectStore("meta").get("owner"));

// Each stored file that `wanted` picks, as a Blob. This needs no Python.
export async function wholeFiles(db, wanted) {
  const transaction = db.transaction(["meta", "chunks"]);
  const { sizes } = await result(transaction.objectStore("meta").get("state")) ?? EMPTY;
  const files = {};
  for (const path of Object.keys(sizes).filter(wanted)) {
    const chunks = await result(transaction.objectStore("chunks").getAll(chunksOf(path)));
    files[path] = new Blob(chunks.map((chunk) => chunk.bytes)).slice(0, sizes[path]);
  }
  return files;
}
