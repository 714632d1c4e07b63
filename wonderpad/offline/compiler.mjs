// Runs compiler.py in the bundled Pyodide: node compiler.mjs PYODIDE_FOLDER SOURCE_ZIP TARGET_ZIP
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, source, target] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
const { PYTHONHASHSEED, PYTHONNODEBUGRANGES } = process.env;
const python = await loadPyodide({ indexURL: folder, env: { PYTHONHASHSEED, PYTHONNODEBUGRANGES } });
python.FS.writeFile("compiler.py", readFileSync(new URL("compiler.py", import.meta.url)));
python.FS.writeFile("source.zip", readFileSync(source));
python.runPython("import compiler; compiler.compile_archive('source.zip', 'target.zip')");
writeFileSync(target, python.FS.readFile("target.zip"));
