// Starting Python, with the app's code and the player's files.

import { Disk } from "./disk.js";
import { RELEASE } from "./release.js";

export const BASE = new URL("..", import.meta.url);
const PACKAGES = "/packages";
const SCRATCH = "/tmp";

// A bundle is gzip over: four bytes of length, a JSON list of [path, size], then the files.
async function fetchBundle(name) {
  const response = await fetch(new URL(name, BASE));
  if (!response.ok) throw new Error(`${name} could not be loaded.`);
  return new Uint8Array(await new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

function unpack(FS, bundle) {
  let at = 4 + new DataView(bundle.buffer).getUint32(0);
  for (const [path, size] of JSON.parse(new TextDecoder().decode(bundle.subarray(4, at)))) {
    writeFile(FS, `${PACKAGES}/${path}`, bundle.subarray(at, at + size));
    at += size;
  }
}

function writeFile(FS, path, bytes) {
  FS.mkdirTree(path.replace(/\/[^/]*$/, ""));
  FS.writeFile(path, bytes, { canOwn: true });
}

// Where its WebAssembly will not run, Pyodide only logs that, and waits for ever.
const refusedWasm = () => new Promise((_, reject) => {
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = (...what) => {
    const made = instantiateStreaming(...what);
    made.catch(reject);
    return made;
  };
});

export async function startPython(owner) {
  const runtime = new URL(`${RELEASE.runtime}/`, BASE);
  const starting = import(new URL("pyodide.mjs", runtime)).then(({ loadPyodide }) =>
    loadPyodide({ indexURL: runtime.href, env: { PYTHONPATH: PACKAGES, PYTHONDONTWRITEBYTECODE: "1" } }));
  const [pyodide, app] = await Promise.all([Promise.race([starting, refusedWasm()]), fetchBundle(RELEASE.app)]);
  unpack(pyodide.FS, app);
  pyodide.runPython(`import importlib, sys; sys.path.insert(0, "${PACKAGES}"); importlib.invalidate_caches()`);
  const disk = new Disk(pyodide.FS, BASE.pathname, owner);
  await disk.catchUp();
  return { pyodide, disk };
}

export async function addNumPy(pyodide) {
  unpack(pyodide.FS, await fetchBundle(RELEASE.numpy));
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
}

// An export or an import waits in a temporary folder, which goes with the work to the other worker.
export function scratchFiles(FS) {
  const inside = (folder) => FS.readdir(folder).filter((name) => !name.startsWith(".")).map((name) => `${folder}/${name}`);
  const folders = inside(SCRATCH).filter((path) => path.startsWith(`${SCRATCH}/lonegeneral-`));
  return { folders, files: folders.flatMap(inside).map((path) => [path, FS.readFile(path)]) };
}

export function putScratchFiles(FS, { folders, files }) {
  for (const folder of folders) FS.mkdirTree(folder);
  for (const [path, bytes] of files) writeFile(FS, path, bytes);
}

export const buffersOf = ({ files }) => files.map(([, bytes]) => bytes.buffer);
