// Starts the Pyodide that Flet bundles, afresh or from a snapshot of its memory, and connects Flet's Python to it.
// Pyodide's snapshots are private, and do not cover compiled extensions by themselves.

export const HOME = "/home/pyodide";
const BLOCK = 4096;

async function get(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} could not be fetched`);
  return response;
}

export const read = async (url) => (await get(url)).arrayBuffer();

// Chromium can keep the machine code of a streamed module for later starts. Not every host sends the type
// that streaming needs.
async function binary(url, stream) {
  const response = await get(url);
  const typed = response.headers.get("Content-Type") === "application/wasm";
  return stream && typed ? response : response.arrayBuffer();
}

const compile = (source) =>
  source instanceof Response ? WebAssembly.compileStreaming(source) : WebAssembly.compile(source);

// Begins all that a start needs, with or without a snapshot. `extensions` has each compiled module's address by
// its path. In WebKit, where nothing is streamed, `arrived` resolves once nothing more has to be fetched.
export function fetchPyodide({ extensions, touchPoints, webkit }) {
  // Pyodide knows an iPad by this, as soon as it is imported, and a worker does not have it.
  Object.defineProperty(navigator, "maxTouchPoints", { value: touchPoints });
  const addresses = ["python/pyodide.asm.wasm", ...Object.values(extensions)];
  const binaries = addresses.map((url) => binary(url, !webkit));
  const scripts = Promise.all([import("./python/pyodide.mjs"), import("./python/pyodide.asm.mjs")]);
  const [runtime, ...modules] = binaries.map((arriving) => arriving.then(compile));
  const libraries = Promise.all(Object.keys(extensions).map(async (path, at) => [`${HOME}/${path}`, await modules[at]]));
  return { runtime, scripts, libraries, arrived: Promise.all([scripts, ...binaries]) };
}

// The runtime compiles hundreds of tiny modules while it starts, and waits for each. Few of them differ,
// and in WebKit one may wait a second for Flutter's to be compiled. So each is compiled once, and a snapshot
// lists them to be compiled ahead.
const TINY_BYTES = 1000;
const tinyModules = new Map();

function reuseTinyModules() {
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct(Module, [bytes]) {
      if (!(bytes.length < TINY_BYTES)) return new Module(bytes);
      const key = bytes.join();
      if (!tinyModules.has(key)) tinyModules.set(key, new Module(bytes));
      return tinyModules.get(key);
    },
  });
}

export const listTinyModules = () => new TextEncoder().encode([...tinyModules.keys()].join(" "));

function compileTinyModules(list) {
  const keep = async (key) => tinyModules.set(key, await compile(Uint8Array.from(key.split(","))));
  return Promise.all(new TextDecoder().decode(list).split(" ").map(keep));
}

// `stdlib` promises the standard library as a zip. From a snapshot, `memory` and `tiny` promise what
// `takeSnapshot` and `listTinyModules` returned.
export async function startPyodide(fetched, { stdlib, memory, tiny, lockFileContents, forSnapshot }) {
  const ahead = tiny?.then(compileTinyModules);
  const [{ loadPyodide }, { default: createModule }] = await fetched.scripts;
  reuseTinyModules();

  // Pyodide would compile its runtime only now. It also only warns if that fails, and then waits for ever.
  const broken = new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = async (_response, imports) => {
      const [module] = await Promise.all([fetched.runtime, ahead]);
      return { module, instance: await WebAssembly.instantiate(module, imports).catch(reject) };
    };
  });

  async function createPyodideModule(settings) {
    let zip, libraries;
    settings.preRun.push(async (module) => {
      module.addRunDependency("files");
      [zip, libraries] = await Promise.all([stdlib, fetched.libraries]);
      module.removeRunDependency("files");
    });
    settings.onRuntimeInitialized = function () {
      this.FS.writeFile(`/lib/python${this.API.pyVersionTuple.slice(0, 2).join("")}.zip`, zip, { canOwn: true });
      // Loaded in the same order before anything else runs, they lie at the same addresses in every start.
      for (const [path, module] of libraries) {
        this.preloadedWasm[path] = this.loadWebAssemblyModule(module, { global: false, nodelete: true }, path, {});
      }
    };
    const module = await createModule(settings);
    const snapshot = await memory;
    module.API.restoreSnapshot = () => restoreMemory(module, snapshot);
    return module;
  }

  const starting = loadPyodide({
    createPyodideModule,
    lockFileContents,
    indexURL: "data:,",
    stdLibURL: "data:,",
    env: { HOME, PYDANTIC_DISABLE_PLUGINS: "__all__" },
    _loadSnapshot: memory && new Uint8Array(),
    _makeSnapshot: forSnapshot,
  });
  const parts = [stdlib, memory, ahead, fetched.runtime, fetched.libraries];
  return (await Promise.all([Promise.race([starting, broken]), ...parts]))[0];
}

// A line of JSON, then the blocks of the memory that are not all zero. Pyodide's own form has the zeros too.
export function takeSnapshot({ _module: module }) {
  const blocks = [];
  for (let at = 0; at < module.HEAPU8.length; at += BLOCK) {
    if (module.HEAP32.subarray(at / 4, (at + BLOCK) / 4).some(Boolean)) blocks.push(at);
  }
  const about = { objects: module.API.serializeHiwireState(), size: module.HEAPU8.length, blocks };
  const head = new TextEncoder().encode(`${JSON.stringify(about)}\n`);
  const snapshot = new Uint8Array(head.length + blocks.length * BLOCK);
  snapshot.set(head);
  blocks.forEach((at, index) => snapshot.set(module.HEAPU8.subarray(at, at + BLOCK), head.length + index * BLOCK));
  return snapshot;
}

function restoreMemory(module, snapshot) {
  let from = snapshot.indexOf(10) + 1;
  const { objects, size, blocks } = JSON.parse(new TextDecoder().decode(snapshot.subarray(0, from)));
  module.HEAPU8.fill(0, 0, module._sbrk(0));
  if (size > module.HEAPU8.length && !module._emscripten_resize_heap(size)) throw new Error("Out of memory");
  for (const at of blocks) module.HEAPU8.set(snapshot.subarray(from, (from += BLOCK)), at);
  return objects;
}

// `start` must call `ft.run`. Returns the function that gives Python a packet.
export async function connectFlet(pyodide, start, onPacket) {
  // A module of Python's own, so that a snapshot can hold it.
  const fresh = pyodide.pyimport("types").ModuleType("flet_js");
  const flet = pyodide.pyimport("sys").modules.setdefault("flet_js", fresh);
  flet.documentUrl = new URL(".", location.href).href;
  start();
  pyodide.pyimport("late_answers").allow();
  pyodide.pyimport("plain_values").skip();
  await flet.start_connection((packet) => onPacket(packet.toJs()));
  return flet.send.copy();
}
