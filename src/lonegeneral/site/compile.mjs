// node compile.mjs PYODIDE FOLDER [templates]
//
// Bytecode belongs to one version of Python, so Pyodide's own makes it: see precompile.py.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, folder, ...steps] = process.argv.slice(2);
try {
  const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
  const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" } });
  pyodide.mountNodeFS("/packages", folder);
  pyodide.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
  pyodide.globals.get("main")("/packages", steps.includes("templates"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
