"""The files that the site has stored in a browser, read and written from the shell's page."""

from base64 import b64decode, b64encode

_OPEN = """
  const shell = document.querySelector("script[src$='shell.js']").src;
  const storage = await import(new URL("stored-files.js", shell));
  const db = await storage.openFiles(location.pathname);"""
_READ = """async () => { OPEN
  const files = await storage.wholeFiles(db, () => true);
  for (const [path, blob] of Object.entries(files)) {
    const reader = new FileReader();
    reader.readAsDataURL(blob);
    await new Promise((resolve) => { reader.onloadend = resolve; });
    files[path] = reader.result.split(",")[1];
  }
  return files;
}""".replace("OPEN", _OPEN)
_WRITE = """async (files) => { OPEN
  const { CHUNK, EMPTY, chunksOf, ended, result } = storage;
  const transaction = db.transaction(["meta", "chunks"], "readwrite");
  const [meta, chunks] = ["meta", "chunks"].map((name) => transaction.objectStore(name));
  const was = await result(meta.get("state")) ?? EMPTY;
  const [commit, sizes] = [was.commit + 1, { ...was.sizes }];
  for (const [path, text] of Object.entries(files)) {
    const all = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
    chunks.delete(chunksOf(path));
    for (let index = 0; index * CHUNK < all.length; index += 1) {
      const bytes = all.slice(index * CHUNK, (index + 1) * CHUNK).buffer;
      chunks.put({ path, index, commit, bytes });
    }
    sizes[path] = all.length;
  }
  meta.put({ commit, sizes }, "state");
  await ended(transaction);
}""".replace("OPEN", _OPEN)


def stored(page):
    """Contents by path."""
    return {path: b64decode(text) for path, text in page.evaluate(_READ).items()}


def put_stored(page, files):
    """Python sees them when it next starts, or after `shell.catchUp()`."""
    page.evaluate(_WRITE, {path: b64encode(data).decode() for path, data in files.items()})
