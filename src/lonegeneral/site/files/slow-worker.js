// A worker for slow work, with a Python of its own. `site/slow.py` does the work.

import { OVERTAKEN } from "./disk.js";
import { addNumPy, buffersOf, putScratchFiles, scratchFiles, startPython } from "./python.js";

const TRIES = 3;
const PROGRESS_MS = 150;
let started;
let wantsNumPy = true;
let told = 0;

function tell(progress) {
  if (Date.now() - told < PROGRESS_MS) return;
  told = Date.now();
  postMessage({ progress });
}

// Without it, whatever needs none still works, and the rest says what is missing.
async function tryNumPy(pyodide) {
  wantsNumPy &&= await addNumPy(pyodide).then(() => false, () => true);
}

async function start({ owner, module }) {
  const { pyodide, disk } = await startPython(owner);
  wantsNumPy = !module;
  if (module) pyodide.pyimport(module).destroy();
  await tryNumPy(pyodide);
  return { pyodide, disk, slow: pyodide.pyimport("lonegeneral.site.slow") };
}

// If play stored something while an import was being made, the import is made again on top of it.
async function work({ work: pickled, scratch = { folders: [], files: [] }, isJob }) {
  const { pyodide, disk, slow } = await started;
  const { FS } = pyodide;
  await tryNumPy(pyodide);
  putScratchFiles(FS, scratch);
  let answer = { fault: OVERTAKEN };
  for (let tries = 0; tries < TRIES && answer.fault === OVERTAKEN; tries += 1) {
    await disk.catchUp();
    const outcome = isJob ? slow.run(pickled, tell) : slow.run(pickled);
    answer = { pickled: outcome.toJs(), fault: await disk.store(disk.mark) };
    outcome.destroy();
  }
  const sent = new Set(scratch.files.map(([path]) => path));
  const { folders, files } = scratchFiles(FS);
  for (const [path] of files) FS.unlink(path);
  for (const folder of folders) FS.rmdir(folder);
  const made = { folders: [], files: files.filter(([path]) => !sent.has(path)) };
  postMessage({ ...answer, scratch: made }, buffersOf(made));
  if (disk.isBroken) throw new Error("The browser’s storage has stopped answering.");
}

function die(error) {
  console.error(error);
  postMessage({ died: true });
}

onmessage = ({ data }) => {
  if (data.owner) (started = start(data)).catch(die);
  else work(data).catch(die);
};
