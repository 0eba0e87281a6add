// Runs ENGINE/code.py in the export's own Pyodide, with every part loaded: `node in_pyodide.mjs PACKAGES ENGINE`.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [packages, engine] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(packages, "pyodide/pyodide.mjs")));
const python = await loadPyodide({ stdLibURL: join(engine, "python_stdlib.zip") });
for (const part of ["kaarttafel", "analysis", "numpy", "openpyxl"])
  python.unpackArchive(new Uint8Array(readFileSync(join(engine, `${part}.zip`))), "zip");
try {
  writeFileSync(join(engine, "answer.json"), python.runPython(readFileSync(join(engine, "code.py"), "utf8")));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
