// The steps of the export that run under Node: `node tools.mjs STEP PACKAGES SOURCE TARGET`, from one folder to another.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [step, packages, source, target] = process.argv.slice(2);
const load = (name) => import(pathToFileURL(join(packages, name)));

// Bytecode belongs to one version of Python, so the Python that will run it compiles it.
const COMPILE = `
import importlib.util, marshal
def bytecode(source, name):
    code = compile(source.to_bytes(), name, "exec", dont_inherit=True)
    # The flags say: never compare with a source.
    return importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8) + marshal.dumps(code)
bytecode`;

const steps = {
  async bytecode() {
    const { loadPyodide } = await load("pyodide/pyodide.mjs");
    const compile = (await loadPyodide({ env: { PYTHONHASHSEED: "0" } })).runPython(COMPILE);
    return (content, name) => {
      const compiled = compile(new Uint8Array(content), decodeURIComponent(name));
      const bytes = compiled.toJs();
      compiled.destroy();
      return bytes;
    };
  },

  async png() {
    const { initWasm, Resvg } = await load("@resvg/resvg-wasm/index.mjs");
    await initWasm(readFileSync(join(packages, "@resvg/resvg-wasm/index_bg.wasm")));
    return (content) => new Resvg(content.toString()).render().asPng();
  },
};

const convert = await steps[step]();
for (const name of readdirSync(source).sort())
  writeFileSync(join(target, name), convert(readFileSync(join(source, name)), name));
