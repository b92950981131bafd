// Python's data folder, which is in memory, kept in step with the stored one.
//
// Storing writes only the chunks that changed, in one transaction, so its cost does not grow with
// the save. It goes through only if this tab still owns the files and nothing else has been stored
// since they were read. If it fails, memory is put back as it is stored.

import { CHUNK, EMPTY, chunksOf, ended, openFiles, result } from "./stored-files.js";

export const HOME = "/data";
export const OVERTAKEN = "Something else was being saved just then, so this was not. Nothing was changed: try again.";
const DISPLACED = "Lone General is now open in another tab, so this was not saved. Nothing was changed.";
const FULL = "The browser’s storage is full, so this was not saved. Nothing was changed. " +
  "Free some space on this device, and try again.";
const refused = (error) => `The browser refused to store this (${error.name}), so it was not saved. Nothing was changed.`;
const EVERY_CHUNK = "all";

// Other files, such as the copy made before an upgrade, are kept but take no memory.
const isInUse = (path) => path === "saves.db" || path.startsWith("content/");

// SQLite may write past the end of its file and leave a gap, which must be stored too.
function* grownBy(from, to) {
  for (let index = Math.floor(from / CHUNK); from < to && index * CHUNK < to; index += 1) yield index;
}

export class Disk {
  #FS;
  #base;
  #owner;
  #db;
  #state = EMPTY;
  #nodes = new Map(); // by path, the file in memory that the stored one is a copy of
  #changed = new Map(); // by node, the numbers of its changed chunks
  #isTouched = false;
  #queue = Promise.resolve();
  #waiting = 0;
  #isBroken = false;
  #lastFault = "";
  mark = 0; // rises whenever changes are thrown away

  constructor(FS, base, owner) {
    [this.#FS, this.#base, this.#owner] = [FS, base, owner];
    FS.mkdirTree(HOME);
    this.#watch(FS.filesystems.MEMFS.ops_table);
  }

  #watch({ file, dir }) {
    const after = (table, name, note) => {
      const original = table[name];
      table[name] = (...args) => {
        const value = original(...args);
        note(...args);
        return value;
      };
    };
    after(file.stream, "write", ({ node }, _buffer, _offset, length, position) => {
      const chunks = this.#changed.get(node) ?? this.#changed.set(node, new Set()).get(node);
      for (let at = Math.floor(position / CHUNK); at * CHUNK < position + length; at += 1) chunks.add(at);
    });
    after(file.node, "setattr", (node, { size }) => size === undefined || this.#changed.set(node, new Set([EVERY_CHUNK])));
    for (const name of ["mknod", "rename", "unlink"]) after(dir.node, name, () => { this.#isTouched = true; });
  }

  #inTurn(work) {
    this.#waiting += 1;
    const done = this.#queue.then(work).finally(() => { this.#waiting -= 1; });
    this.#queue = done.catch(() => {});
    return done;
  }

  get #hasChanges() {
    return this.#isTouched || this.#changed.size > 0;
  }

  // Whether anything done since `mark` may not be stored yet.
  isUnstored(mark) {
    return this.#hasChanges || this.#waiting > 0 || mark !== this.mark;
  }

  // Take in what another worker has stored. Changes made here meanwhile are thrown away.
  catchUp() {
    return this.#inTurn(async () => await this.#load(false) || this.#putBack(OVERTAKEN));
  }

  // "" once all that was done since `mark` is stored, or else why none of it was.
  store(mark) {
    return this.#inTurn(async () => {
      const isTooLate = mark !== this.mark || this.#isBroken;
      const fault = isTooLate ? this.#lastFault : await this.#commit().catch(explain);
      if (fault && (!isTooLate || this.#differs())) await this.#putBack(fault);
      return fault;
    });
  }

  async #putBack(fault) {
    this.#lastFault = fault;
    this.#isBroken = await this.#load(true).then(() => false, () => true);
    this.mark += 1;
  }

  // Memory holds changes that were refused, and could not be put back. Only a restart will do.
  get isBroken() {
    return this.#isBroken;
  }

  // Safari closes the connection of a page that has slept.
  async #begin(mode) {
    const begin = () => this.#db.transaction(["meta", "chunks"], mode, { durability: "strict" });
    try {
      return begin();
    } catch {
      this.#db = await openFiles(this.#base);
      return begin();
    }
  }

  #files(folder = HOME, found = new Map()) {
    for (const [name, node] of Object.entries(this.#FS.lookupPath(folder).node.contents)) {
      if (this.#FS.isDir(node.mode)) this.#files(`${folder}/${name}`, found);
      else found.set(`${folder}/${name}`.slice(HOME.length + 1), node);
    }
    return found;
  }

  // What differs from the stored files, copied out so that Python can go on.
  #takeChanges() {
    const [files, sizes, commit] = [this.#files(), { ...this.#state.sizes }, this.#state.commit + 1];
    const [chunks, cuts] = [[], []];
    for (const path of this.#nodes.keys()) {
      if (files.has(path)) continue;
      delete sizes[path];
      cuts.push(chunksOf(path));
    }
    for (const [path, node] of files) {
      const count = Math.ceil(node.usedBytes / CHUNK);
      let indexes = this.#changed.get(node) ?? new Set();
      if (this.#nodes.get(path) !== node || indexes.has(EVERY_CHUNK)) {
        indexes = Array(count).keys();
        cuts.push(chunksOf(path, count));
      }
      for (const index of new Set([...indexes, ...grownBy(sizes[path] ?? 0, node.usedBytes)])) {
        const end = Math.min((index + 1) * CHUNK, node.usedBytes);
        chunks.push({ path, index, commit, bytes: node.contents.slice(index * CHUNK, end).buffer });
      }
      sizes[path] = node.usedBytes;
    }
    this.#forgetChanges();
    return { files, chunks, cuts, state: { commit, sizes } };
  }

  #forgetChanges() {
    this.#changed.clear();
    this.#isTouched = false;
  }

  async #commit() {
    const { files, chunks, cuts, state } = this.#takeChanges();
    if (!chunks.length && !cuts.length) return "";
    const transaction = await this.#begin("readwrite");
    const [meta, stored] = [transaction.objectStore("meta"), transaction.objectStore("chunks")];
    const done = ended(transaction);
    done.catch(() => {}); // it is awaited below, unless a read has failed first
    const [owner, now = EMPTY] = await Promise.all([result(meta.get("owner")), result(meta.get("state"))]);
    if (owner !== this.#owner) return DISPLACED;
    if (now.commit !== this.#state.commit) return OVERTAKEN;
    try {
      for (const range of cuts) stored.delete(range);
      for (const chunk of chunks) stored.put(chunk);
      meta.put(state, "state");
    } catch (error) {
      transaction.abort();
      throw error;
    }
    await done;
    [this.#state, this.#nodes] = [state, files];
    return "";
  }

  // False if that would mix what is stored with changes in memory, which only `afresh` drops.
  async #load(afresh) {
    const transaction = await this.#begin("readonly");
    const stored = transaction.objectStore("chunks");
    const state = await result(transaction.objectStore("meta").get("state")) ?? EMPTY;
    const paths = Object.keys(state.sizes).filter(isInUse);
    const since = afresh ? 0 : this.#state.commit;
    const asked = since ? [stored.index("commit").getAll(IDBKeyRange.lowerBound(since, true))] : paths.map((path) => stored.getAll(chunksOf(path)));
    const chunks = (await Promise.all(asked.map(result))).flat();
    await ended(transaction); // or slow work that starts now would hold it open, and every tap would wait
    if (!afresh && state.commit === since) return true;
    if (!afresh && this.#differs()) return false;
    const FS = this.#FS;
    for (const path of this.#files().keys()) if (afresh || !paths.includes(path)) FS.unlink(`${HOME}/${path}`);
    for (const path of paths) {
      FS.mkdirTree(`${HOME}/${path}`.replace(/\/[^/]*$/, ""));
      const stream = FS.open(`${HOME}/${path}`, FS.analyzePath(`${HOME}/${path}`).exists ? "r+" : "w+");
      const size = state.sizes[path];
      if (stream.node.usedBytes > size || !stream.node.usedBytes) FS.ftruncate(stream.fd, size);
      for (const { index, bytes } of chunks.filter((chunk) => chunk.path === path)) {
        FS.write(stream, new Uint8Array(bytes), 0, Math.min(bytes.byteLength, size - index * CHUNK), index * CHUNK);
      }
      FS.close(stream);
    }
    [this.#state, this.#nodes] = [state, this.#files()];
    this.#forgetChanges();
    return true;
  }

  // Whether the data folder itself has changed, and not only some other file.
  #differs() {
    const files = this.#files();
    return files.size !== this.#nodes.size || [...files].some(([path, node]) => this.#nodes.get(path) !== node || this.#changed.has(node));
  }
}

const explain = (error) => (error.name === "QuotaExceededError" ? FULL : refused(error));
