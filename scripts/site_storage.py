"""The files that the site has stored in a browser, read and written from the shell's page."""

from base64 import b64decode, b64encode

_IN_STORAGE = """async ([given, option]) => {
  const shell = document.querySelector("script[src$='shell.js']").src;
  const storage = await import(new URL("stored-files.js", shell));
  const db = await storage.openFiles(location.pathname);
  const stateIn = async (transaction) =>
    await storage.result(transaction.objectStore("meta").get("state")) ?? storage.EMPTY;
  try { %s } finally { db.close(); }
}"""
_READ = """
  const { commit } = await stateIn(db.transaction("meta"));
  if (commit === option) return null;
  const files = await storage.wholeFiles(db, (path) => !given || path === given);
  for (const [path, blob] of Object.entries(files)) {
    const reader = new FileReader();
    await new Promise((onload) => Object.assign(reader, { onload }).readAsDataURL(blob));
    files[path] = reader.result.split(",")[1] ?? "";
  }
  return [commit, files];"""
_WRITE = """
  for (const [path, { text, url }] of Object.entries(given)) {
    given[path] = url ? new Uint8Array(await (await fetch(url)).arrayBuffer())
      : Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  }
  const transaction = db.transaction(["meta", "chunks"], "readwrite");
  const [was, chunks] = [await stateIn(transaction), transaction.objectStore("chunks")];
  const [commit, sizes] = [was.commit + 1, option ? {} : { ...was.sizes }];
  if (option) chunks.clear();
  for (const [path, all] of Object.entries(given)) {
    chunks.delete(storage.chunksOf(path));
    for (let index = 0; index * storage.CHUNK < all.length; index += 1) {
      const bytes = all.slice(index * storage.CHUNK, (index + 1) * storage.CHUNK).buffer;
      chunks.put({ path, index, commit, bytes });
    }
    sizes[path] = all.length;
  }
  transaction.objectStore("meta").put({ commit, sizes }, "state");
  await storage.ended(transaction);
  return commit;"""


def stored(page):
    """Contents by path."""
    return stored_since(page)[1]


def stored_since(page, commit=None, only=None):
    """The latest commit and the files, or `only` one of them. None if it is still that commit."""
    news = page.evaluate(_IN_STORAGE % _READ, [only, commit])
    return news and (news[0], {path: b64decode(text) for path, text in news[1].items()})


def put_stored(page, files, alone=False):
    """Store bytes, or what an address gives, and return the commit. `alone` drops all else.

    Python sees them when it next starts, or after `shell.catchUp()`.
    """
    given = {
        path: {"url": data} if isinstance(data, str) else {"text": b64encode(data).decode()}
        for path, data in files.items()
    }
    return page.evaluate(_IN_STORAGE % _WRITE, [given, alone])
