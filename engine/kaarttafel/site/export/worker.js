// The engine of a static copy: Python in a Web Worker, so that the page never waits for it.
//
// The page sends `{number, call, values}`. The worker sends `{number, answer}`, `{share, isRetry}` while it downloads,
// `{ready}` once Python runs, and `{reason, file}` if it cannot go on. A report sends `{number, lines}` until its answer,
// or until the page sends `{stop: number}`.

import { Download, Meter, mediaType, Trouble } from "./download.js";
import { Helpers } from "./helpers.js";

/** @import { Engine, Python } from "./export.js" */

const ROOT = new URL("..", location.href).href;
const meter = new Meter((share, isRetry) => postMessage({ share, isRetry }));

/**
 * Any file of `engine/`: from this device if it was kept, and else with retries, while the page shows the progress.
 * It rejects with a `Trouble`, for `giveUp`.
 * @param {string} name
 */
const engineFile = async (name) => meter.get(new Download(ROOT, `engine/${name}`));

/** An address for what can only be loaded by address. @param {string} name */
const engineAddress = async (name) =>
  URL.createObjectURL(new Blob([await engineFile(name)], { type: mediaType(name) }));

/** The page says what is wrong, and asks a new worker again when the reader wants that. @param {unknown} error */
function giveUp(error) {
  if (error instanceof Trouble) return postMessage({ reason: error.reason, file: error.file });
  console.error(error);
  // Every file is as it was exported, so a browser that cannot read one lacks something.
  const isTooNew = error instanceof SyntaxError || error instanceof WebAssembly.CompileError;
  postMessage({ reason: isTooNew ? "too_old" : "no_start" });
}

/** Pyodide's own loader waits for ever after a failure, so it gets all of its files from us. */
async function startPython() {
  const [module, { loadPyodide }, { default: createPyodideModule }, stdLibURL, lock] = await Promise.all([
    engineFile("pyodide.asm.wasm").then(WebAssembly.compile),
    engineAddress("pyodide.js").then((address) => import(address)),
    engineAddress("pyodide.asm.js").then((address) => import(address)),
    engineAddress("python_stdlib.zip"),
    engineFile("pyodide-lock.json"),
  ]);
  const indexURL = `${ROOT}engine/`;
  const lockFileContents = new TextDecoder().decode(lock);
  // It has no option for its WebAssembly: it fetches that, and streams the answer.
  const [{ fetch }, { instantiateStreaming }] = [self, WebAssembly];
  try {
    return await new Promise((/** @type {(python: Python) => void} */ resolve, reject) => {
      self.fetch = async (address) => (String(address).endsWith(".wasm") ? new Response() : fetch(address));
      WebAssembly.instantiateStreaming = async (_, imports) => {
        const instance = WebAssembly.instantiate(module, imports);
        instance.catch(reject);
        return { module, instance: await instance };
      };
      const options = { indexURL, packageBaseUrl: indexURL, createPyodideModule, stdLibURL, lockFileContents };
      loadPyodide(options).then(resolve, reject);
    });
  } finally {
    self.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
    URL.revokeObjectURL(stdLibURL);
  }
}

async function start() {
  const [python, archive] = await Promise.all([startPython(), engineFile("kaarttafel.zip")]);
  python.unpackArchive(archive, "zip");
  const helpers = new Helpers((number, answer) => engine.hear(number, answer));
  const engine = python.pyimport("kaarttafel.site.export.answering").start(helpers);
  postMessage({ ready: true });
  return { python, engine };
}

/** @type {Map<string, Promise<void>>} */
const parts = new Map();

/**
 * Python asks for a part by failing. Nothing that it does has a lasting effect, so the work is simply done again.
 * @param {Python} python
 * @param {() => string | Promise<string>} work
 */
async function withParts(python, work) {
  for (const awaited = new Set(); ; ) {
    try {
      return await work();
    } catch (error) {
      const name = /MissingPart: (\w+)/.exec(String(error))?.[1];
      if (!name || awaited.has(name)) throw error;
      awaited.add(name);
      const unpack = (/** @type {ArrayBuffer} */ archive) => python.unpackArchive(archive, "zip");
      if (!parts.has(name)) parts.set(name, engineFile(`${name}.zip`).then(unpack));
      await parts.get(name);
    }
  }
}

/** The reports that the page still wants. @type {Set<number>} */
const wanted = new Set();

/** Between two turns, other calls and the helpers' answers get through. @param {Engine} engine @param {number} number */
async function runReport(engine, number, /** @type {string[]} */ [request, publicUrl]) {
  try {
    engine.start_report(number, request, publicUrl);
    while (wanted.has(number)) {
      const lines = engine.next_lines(number);
      if (!lines) break;
      postMessage({ number, lines });
      await new Promise((resolve) => setTimeout(resolve));
    }
    return "";
  } finally {
    engine.end_report(number);
  }
}

postMessage({ alive: true });
const answering = start().catch(giveUp);

self.onmessage = async ({ data: { number, call, values, stop } }) => {
  if (stop) return wanted.delete(stop);
  wanted.add(number);
  const started = await answering;
  if (!started) return;
  const { python, engine } = started;
  try {
    const work = () => (call === "report" ? runReport(engine, number, values) : engine[call](...values));
    postMessage({ number, answer: await withParts(python, work) });
  } catch (error) {
    if (error instanceof Trouble) return giveUp(error);
    console.error(error);
    postMessage({ number, answer: "{}", failed: true });
  } finally {
    wanted.delete(number);
  }
};
